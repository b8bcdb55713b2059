//go:build linux && amd64

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// randomShim is the one function of bcryptprimitives.dll, which Go needs and Wine 8 lacks.
const randomShim = `
unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) { return SystemFunction036(buffer, size); }
`

// A windows is a Wine prefix of the test's own.
type windows struct {
	*testing.T
	prefix string
}

func newWindows(t *testing.T) windows {
	compiler, server := testkit.Program(t, "x86_64-w64-mingw32-gcc"), testkit.Program(t, "wineserver")
	w := windows{t, t.TempDir()}
	t.Cleanup(func() {
		for _, flag := range []string{"-k", "-w"} { // end this prefix's server, and wait for that
			command := exec.Command(server, flag)
			command.Env = w.environment()
			_ = command.Run() // it may have ended already
		}
	})

	// A server that ends with its last program may drop the next one as it connects.
	w.host("", server, "-p600")
	w.run("", "wineboot", "--init")
	w.host("", compiler, "-shared", "-o", w.onC("windows/system32/bcryptprimitives.dll"), tempFile(t, "shim.c", randomShim), "-ladvapi32")
	return w
}

func (w windows) environment() []string {
	// The overrides keep Wine from fetching Mono and Gecko, and from writing menu entries.
	return append(os.Environ(), "WINEPREFIX="+w.prefix, "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG=-all",
		"DISPLAY=", "WAYLAND_DISPLAY=", "LC_ALL=C.UTF-8", "GOOS=windows", "CGO_ENABLED=0")
}

func (w windows) onC(path string) string { return filepath.Join(w.prefix, "drive_c", path) }

// host runs a Linux program that must succeed. Its output goes to a file, as
// Wine's services would hold a pipe open.
func (w windows) host(input, program string, args ...string) string {
	w.Helper()
	log, err := os.Create(temp(w, "output"))
	testkit.Must(w, err)
	defer log.Close()

	ctx, cancel := context.WithTimeout(w.Context(), 8*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = testkit.Root(), w.environment()
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), log, log
	err = command.Run()
	out := string(testkit.ReadFile(w, log.Name()))
	if err != nil {
		w.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return out
}

func (w windows) run(input string, args ...string) string {
	w.Helper()
	return w.host(input, testkit.Program(w, "wine"), args...)
}

func TestWindowsBuildUnderWine(t *testing.T) {
	if testing.Short() {
		t.Skip("Wine is slow to start")
	}
	w := newWindows(t)
	vnkit := w.onC("vnkit.exe")
	w.host("", "go", "build", "-o", vnkit, "./cmd/vnkit")
	testkit.WantText(t, w.run("", vnkit, "demo", `C:\体験 版`), "with the same hashes")

	const gameOnC = `C:\ゲーム 置き場\steamapps\common\ダンガン ロンパ`
	game := w.onC(strings.ReplaceAll(gameOnC[3:], `\`, "/"))
	testkit.Must(t, os.CopyFS(game, os.DirFS(w.onC("体験 版/games/danganronpa"))))
	before := testkit.ReadTree(t, game)
	wantOriginal := func() {
		t.Helper()
		wantEqual(t, testkit.ReadTree(t, game), before)
		wantAbsent(t, filepath.Join(game, patch.StateDir))
	}

	w.run("", vnkit, "patch", "make", "-C", `C:\体験 版\projects\danganronpa`, "-o", `C:\仏語 パッチ-1.0.vnpatch`, "--bundle", `C:\vnkit.exe`)
	w.run("", vnkit, "patch", "install", `C:\仏語 パッチ-1.0.vnpatch`, gameOnC)
	testkit.WantText(t, run(t, "grep", "laiton", game).stdout, "clé en laiton")
	testkit.WantText(t, w.run("", vnkit, "patch", "status", gameOnC), "仏語 パッチ 1.0: patched")
	w.run("", vnkit, "patch", "uninstall", gameOnC)
	wantOriginal()

	// The bundle's installer finds Steam through the registry.
	w.run("", "reg", "add", `HKCU\Software\Valve\Steam`, "/v", "SteamPath", "/d", "c:/my steam", "/f")
	testkit.WriteFile(t, w.onC("my steam/config/libraryfolders.vdf"), fmt.Sprintf(`"libraryfolders" { "1" { "path" %q } }`, `C:\ゲーム 置き場`))
	unpack(t, w.onC("仏語 パッチ-1.0.zip"), w.onC("ダウンロード/新しい フォルダー"))
	const installer = `C:\ダウンロード\新しい フォルダー\Install 仏語 パッチ.exe`
	testkit.WantText(t, w.run("i\r\n\r\n", installer), gameOnC, "is installed")
	testkit.WantText(t, run(t, "grep", "laiton", game).stdout, "clé en laiton")
	w.run("u\r\n\r\n", installer)
	wantOriginal()
}
