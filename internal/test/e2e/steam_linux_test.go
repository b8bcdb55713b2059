package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestEveryPatchCommandFindsTheGameInSteam(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", "")
	game := filepath.Join(os.Getenv("HOME"), ".local/share/Steam/steamapps/common/Game")
	testkit.Must(t, skyGame("Hello").Write(game))
	file := temp(t, "french.vnpatch")
	run(t, "patch", "make", "--from", game, "--to", folder(t, skyGame("Bonjour")), "-o", file)

	run(t, "patch", "install", file)
	testkit.WantText(t, run(t, "patch", "status").stdout, game, "french 1.0: patched")
	testkit.WantText(t, run(t, "patch", "uninstall").stdout, game, "uninstalled french")
	testkit.WantText(t, fails(t, "patch", "uninstall"), "give its folder")
}
