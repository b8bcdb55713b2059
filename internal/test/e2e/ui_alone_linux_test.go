package e2e

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// TestWorkbenchAlone does a whole translation with nothing but the page.
// The command line only looks at what came of it.
func TestWorkbenchAlone(t *testing.T) {
	t.Parallel()
	t.Run("Danganronpa", func(t *testing.T) {
		t.Parallel()
		translateAlone(t, sample.DanganronpaWithPictures())
	})
	t.Run("NeXAS", func(t *testing.T) {
		t.Parallel()
		translateAlone(t, skyGame("Brass Key", "The library is colder.", "Good night."))
	})
}

// translateAlone gives one line a letter that the game lacks, and another more text than its box holds.
func translateAlone(t *testing.T, files sample.Files) {
	const accented = "Clé de Győr"
	home, name := t.TempDir(), filepath.Base(t.Name())
	game := filepath.Join(home, "Game")
	testkit.Must(t, files.Write(game))
	original := testkit.ReadTree(t, game)

	page := doubleClick(t, home).open("")
	page.fillIn("[name=game]", "~/Game")
	page.fillIn("[name=language]", "fr"+kb.Enter)
	page.sees("a", "Start translating")
	page.screenshot(name + "-started")
	page.click("a", "Start translating")

	page.translate("Brass Key", accented)
	page.sees(".findings .notice", "ő")
	page.screenshot(name + "-accented")
	page.click(".findings a", "Choose a font")
	page.addFont(tempFile(t, "Go.ttf", goregular.TTF))
	page.sees(".by-rule tr", "1 → 0")
	page.screenshot(name + "-font")
	page.saveSettings()
	page.click("a", "Go on translating")
	page.review(accented)

	page.translate("The library is colder", overlong)
	page.sees(".findings button", "Split this line")
	page.screenshot(name + "-overlong")
	page.click(".findings button", "Split this line")
	page.sees(".chip[data-kind=box]", "{box}")
	page.review("Voici la fin.")
	page.screenshot(name + "-reviewed")

	page.click("nav a", "Ship")
	page.fillIn("[name=name]", "Essai")
	page.click(".ship button", "Make the zip")
	page.sees(".job li", "Translated: 2 of")
	page.sees(".job li", "Reviewed: 2 of")
	page.sees(".job li", "letters that were added to the font")
	page.screenshot(name + "-zip")
	patch := patchInZip(t, page.download(".job a[download]"), "Essai")

	page.click(".ship button", "Install")
	page.sees(".game-state", "Patched Essai 1.0")
	page.screenshot(name + "-installed")
	installed := testkit.ReadTree(t, game)
	wantTranslated(t, game)

	page.click(".ship button", "Uninstall")
	page.sees(".game-state", "Original")
	wantEqual(t, testkit.ReadTree(t, game), original)

	// A player gets from the zip what the translator has tried.
	run(t, "patch", "install", patch, game)
	for path, content := range testkit.ReadTree(t, game) {
		if !strings.HasPrefix(path, ".") && content != installed[path] {
			t.Errorf("the zip and the page install %s differently", path)
		}
	}
	wantTranslated(t, game)
}

// wantTranslated requires both lines to be in the game, the long one whole and in two boxes.
func wantTranslated(t *testing.T, game string) {
	t.Helper()
	text := strings.Join(sourcesAt(t, game), "|")
	wantEqual(t, strings.Count(text, "phrase"), strings.Count(overlong, "phrase"))
	if !regexp.MustCompile(`phrase[^|]*\|[^|]*Voici`).MatchString(text) {
		t.Errorf("the long line is not split: %q", text)
	}

	// A game whose encoding lacks a letter has it under a spare code.
	if !regexp.MustCompile(`Cl[^ -~] de Gy[^ -~]r`).MatchString(text) {
		t.Errorf("the accented line is missing: %q", text)
	}
}

// review marks the line that holds text as reviewed, once it has no fault.
func (p tab) review(text string) {
	p.Helper()
	p.sees(".findings", "No problems found")
	p.click(".line button", "Reviewed")
	p.until(shown(".line", text) + ".textContent.includes('reviewed')")
	p.sees(".save-state", "Saved")
}

// download clicks a link, and returns the file that the browser saves.
func (p tab) download(selector string) string {
	p.Helper()
	dir := p.TempDir()
	call(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID})
	p.click(selector, "")

	path := filepath.Join(dir, eval[string](p, shown(selector, "")+".download"))
	awaitFile(p, path)
	return path
}

// patchInZip requires the three files of a players' zip, and takes out the patch.
func patchInZip(t *testing.T, path, name string) string {
	t.Helper()
	zipped, err := zip.OpenReader(path)
	testkit.Must(t, err)
	defer zipped.Close()

	members, err := fs.Glob(zipped, "*")
	testkit.Must(t, err)
	wantEqual(t, members, []string{name + ".vnpatch", "Install " + name, "Readme " + name + ".txt"})

	patch, err := fs.ReadFile(zipped, members[0])
	testkit.Must(t, err)
	return tempFile(t, members[0], patch)
}
