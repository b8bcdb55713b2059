package install

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestWhatSteamLeavesOfAGameIsNoGame(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", "")
	file := patchFile(t, "french", original, version1)
	p, err := patch.Open(file)
	testkit.Must(t, err)
	defer p.Close()

	patchedInSteam := func(name string) string {
		dir := filepath.Join(os.Getenv("HOME"), ".local/share/Steam/steamapps/common", name)
		testkit.Must(t, os.CopyFS(dir, os.DirFS(testkit.WriteTree(t, original))))
		testkit.Must(t, tryInstall(t, dir, file))
		return dir
	}

	gone := patchedInSteam("Old")
	for name := range original {
		testkit.Must(t, os.Remove(filepath.Join(gone, name)))
	}
	_, err = Find(p.Manifest)
	testkit.WantError(t, err, "not found")
	_, err = FindPatched("")
	testkit.WantError(t, err, "not found")

	game := patchedInSteam("New")
	found, err := Find(p.Manifest)
	testkit.Must(t, err)
	want(t, found, game)
	found, err = FindPatched("French")
	testkit.Must(t, err)
	want(t, found, game)
	_, err = FindPatched("german")
	testkit.WantError(t, err, "not found")

	patchedInSteam("Copy")
	_, err = FindPatched("")
	testkit.WantError(t, err, "more than one place", game)
}
