package e2e

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// windowsProgram builds an empty program that has vnkit's module path. It is
// never run, and the real one would take a minute to build.
func windowsProgram(t *testing.T) string {
	build := exec.Command(testkit.Program(t, "go"), "build", "-o", "vnkit.exe")
	build.Dir = testkit.WriteTree(t, map[string]string{"go.mod": "module github.com/vnkit/vnkit\n", "main.go": "package main\nfunc main() {}\n"})
	build.Env, build.Stderr = append(os.Environ(), "GOOS=windows", "GOARCH=amd64"), os.Stderr
	testkit.Must(t, build.Run())
	return filepath.Join(build.Dir, "vnkit.exe")
}

func TestShipAZipForAnotherSystem(t *testing.T) {
	t.Parallel()
	tm, program := newTeam(t, skyGame("One")), windowsProgram(t)
	tm.translate(map[string]string{"One": "Un"})
	page := serve(t, tm.dir).open("#ship")
	page.fillIn("[name=name]", "Essai")
	page.sees("[name=system]", "like this computer")
	page.tabTo("[name=system]", "")
	page.keys(kb.Home)
	page.click(".ship button", "Make the zip")
	page.sees(".job .notice.error", "needs vnkit's program")

	page.do(chromedp.SetUploadFiles("[name=program]", []string{program}))
	page.sees(".ship .notice.good", "is at hand")
	page.click(".ship button", "Make the zip")
	page.sees(".job li", "Install Essai.exe: the installer, for Windows")

	zipped, err := zip.OpenReader(tm.path("release/" + eval[string](page, "document.querySelector('.job a[download]').download")))
	testkit.Must(t, err)
	defer zipped.Close()

	installer, err := fs.ReadFile(zipped, "Install Essai.exe")
	testkit.Must(t, err)
	wantSameFile(t, tempFile(t, "installer", installer), program)
}

func TestShipMakesNoZipUntilItsSystemIsKnown(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "One")
	d.holdRequests("api/systems")
	d.click("nav a", "Ship")
	d.sees(".game-state", "Original")
	d.sees(".ship button:disabled", "Make the zip")

	d.releaseRequests()
	d.sees(".ship button:enabled", "Make the zip")
}
