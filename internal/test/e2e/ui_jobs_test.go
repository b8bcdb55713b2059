package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestShipUsesTheFolderOnScreen(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.translate(map[string]string{"one": "un"})
	original := testkit.ReadTree(t, tm.game)
	page := serve(t, tm.dir).open("#ship")

	page.fillIn("[name=game_dir]", folder(t, sample.NeXAS()))
	page.click(".ship button", "Install")
	page.sees(".job .notice.error", "another game")
	page.click(".job button", "Say where the game is")

	second := folder(t, skyGame("one"))
	page.keys(second)
	page.click(".ship button", "Install")
	page.sees(".job .notice.good", "1.0 in "+second)
	page.sees(".game-state", "Patched")
	wantEqual(t, testkit.ReadTree(t, tm.game), original)

	moved := temp(t, "moved")
	testkit.Must(t, os.Rename(second, moved))
	page.do(chromedp.Reload())
	page.sees(".game-state", "no longer at "+second)
	page.screenshot("moved")
	page.fillIn("[name=game_dir]", moved+kb.Enter)
	page.sees(".game-state", "Patched")

	// Uninstall needs no settings, and the rest comes back once they are mended.
	settings := tm.read("vnkit.toml")
	tm.set("é = e")
	page.do(chromedp.Reload())
	page.sees(".ship .notice.error", "vnkit.toml:1:1: U+00E9 'é'")
	page.click(".ship button", "Uninstall")
	page.sees(".job .notice.good", "from "+moved)
	page.screenshot("unreadable")
	wantEqual(t, testkit.ReadTree(t, moved), original)

	page.click("nav a", "Translate")
	page.sees(".empty", "cannot be read")
	tm.write("vnkit.toml", settings)
	page.click(".empty button", "Try again")
	page.sees(".line", "un")
}

func TestShipAsksFirst(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "un"})
	s := serve(t, tm.dir)
	page := s.open("#ship")

	page.fillIn("[name=name]", "french")
	page.fillIn("[name=version]", "2.1")
	page.click(".ship button", "Make patch")
	page.sees(".job a[download]", "french-2.1.vnpatch")
	tm.write("release/french-2.1.vnpatch", "released")

	page.do(chromedp.Reload())
	page.click(".ship button", "Make patch")
	page.sees(".job .notice.error", "french-2.1.vnpatch was made before")
	wantEqual(t, tm.read("release/french-2.1.vnpatch"), "released")
	page.click(".job button", "Replace it")
	page.sees(".job a[download]", "french-2.1.vnpatch")

	page.click("label", "pseudo-translation")
	page.click(".ship button", "Make patch")
	page.sees(".job a[download]", "french-2.1-pseudo.vnpatch")
	page.sees(".job .notice.warning", "not for players")

	// A script cannot be asked, and is told.
	testkit.WantText(t, s.ok("POST", "api/jobs/patch", `{"name": "french", "version": "2.1"}`), `{"warning":`, "was made before", `{"result":`)
	testkit.WantText(t, tm.run("patch", "make", "--pseudo", "-o", temp(t, "a.vnpatch")).stdout, "a pseudo-translation")

	testkit.Must(t, sample.Game{"Update2.pac": skyPAC(sample.Files{"a.bin": narration("two")})}.Write(tm.game))
	page.do(chromedp.Reload())
	page.sees(".game-state", "can hide the translation of 1 script")
	page.click(".game-state button", "Sync")
	page.sees(".job .notice.error", "takes 1 of 1 translation out")
	page.screenshot("updated")
	wantEqual(t, tm.targets(), []string{"one=un"})
	page.click(".job button", "Sync all the same")
	page.sees(".job .notice.warning", "1 now obsolete")
	page.sees(".game-state", "Original")
}

func TestEveryTabFollowsTheProjectAndItsJobs(t *testing.T) {
	t.Parallel()
	whole := narration("one", "two")
	game := sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": whole, "cut.bin": whole[:len(whole)/2]})}
	tm := team{t, folder(t, game), filepath.Join(t.TempDir(), "french")}
	s := serve(t, tm.game)
	second := s.open("#translate")
	second.sees(".empty", "No project is open")

	page := second.another(s.url + "#ship")
	page.sees("[name=source]", "Japanese")
	page.fillIn("[name=project]", tm.dir)
	page.fillIn("[name=language]", "fr"+kb.Enter)
	page.click(".job button", "Go on without")
	page.sees(".job .notice.warning", "cut.bin")
	page.screenshot("started")
	second.sees(".line", "two")

	tm.translate(map[string]string{"one": "un"})
	second.click("nav a", "Ship")
	second.sees(".game-state", "Original")
	page.sees(".game-state", "Original")

	// While the project is held, a job is sure to be still running.
	hold := func(meanwhile func()) {
		testkit.Must(t, project.Use(task.Task{Context: t.Context()}.Quiet(), tm.dir, project.Write, func(*project.Project) error {
			meanwhile()
			return nil
		}))
	}
	hold(func() {
		page.click(".ship button", "Build")
		second.sees(".job", "Building")
		second.click(".job button", "Cancel")
		page.until("fetch('api/job').then((r) => r.json()).then((job) => { window.ended = !job.running; }) && window.ended")
	})
	page.sees(".job", "Cancelled")
	second.sees(".job", "Cancelled")

	hold(func() {
		page.click(".ship button", "Install")
		second.sees(".job", "Installing")
		page.do(chromedp.Reload())
	})
	for _, each := range []tab{page, second} {
		each.sees(".job .notice.good", "Installed french 1.0")
		each.sees(".game-state", "Patched")
	}
}
