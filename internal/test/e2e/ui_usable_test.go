package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// auditScript gives the page audit(), which leaves a list of faults in window.audited.
// Only colours differ between the themes, so the second gets only that rule.
const auditScript = `
window.audit = async () => {
	window.audited = undefined;
	const faults = [];
	for (const [theme, runOnly] of [['dark', ['color-contrast']], ['light', undefined]]) {
		document.documentElement.dataset.theme = theme;
		document.getAnimations().filter((a) => a instanceof CSSTransition).forEach((a) => a.finish());
		const { violations } = await axe.run({ runOnly, resultTypes: ['violations'], preload: false });
		for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))) {
			faults.push(...nodes.slice(0, 3).map((n) => [theme, id, n.html.slice(0, 200), n.failureSummary].join(': ')));
		}
	}
	window.audited = faults;
};

window.tooWide = () => [...document.querySelectorAll('html, body, body *')]
	.filter((e) => e.checkVisibility() && e.scrollWidth > e.clientWidth + 1)
	.filter((e) => e.matches('html, main, .view') || ['auto', 'scroll'].includes(getComputedStyle(e).overflowX))
	.map((e) => e.localName + '.' + e.className + ' is ' + e.scrollWidth + ' wide in ' + e.clientWidth);
true`

// An audited tab has axe-core in its page.
type audited struct{ tab }

func openAudited(t *testing.T, path, fragment string) audited {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(testkit.Root(), "node_modules/axe-core/axe.min.js"))
	if err != nil {
		testkit.Missing(t, "axe-core, which npm ci installs")
	}

	page := serve(t, path).open(fragment)
	eval[bool](page, string(axe)+";"+auditScript)
	return audited{page}
}

// usable waits for an element that holds text. It then requires that axe-core finds
// nothing serious, that nothing scrolls sideways, and that no text needs a terminal.
func (p audited) usable(name, selector, text string) {
	p.Helper()
	p.sees(selector, text)
	eval[bool](p.tab, "(audit(), true)")
	p.until("window.audited")
	for _, fault := range eval[[]string](p.tab, "audited") {
		p.Errorf("%s: %s", name, fault)
	}

	if found := beyondThePage(eval[string](p.tab, "document.body.innerText")); found != "" {
		p.Errorf("%s names %q", name, found)
	}

	// These are half of a laptop's screen, and 1280 by 720 at 200% zoom.
	for _, size := range [][2]int64{{683, 768}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		for _, fault := range eval[[]string](p.tab, "tooWide()") {
			p.Errorf("%s, at %d pixels: %s", name, size[0], fault)
		}
	}
	if eval[bool](p.tab, shown(".translate .lines", "")+"?.clientHeight < 120") {
		p.Errorf("%s has no room for its lines at 200%% zoom", name)
	}
	p.screenshot("zoomed-" + name)
	p.do(chromedp.EmulateViewport(1280, 720))
}

// tabTo presses Tab until an element that holds text has the focus, and shows that it has.
func (p tab) tabTo(selector, text string) {
	p.Helper()
	const mostPresses = 100
	p.sees(selector+":not(:disabled)", text)
	for range mostPresses {
		if eval[bool](p, fmt.Sprintf("document.activeElement.matches(%q) && document.activeElement.textContent.includes(%q)", selector+":focus-visible", text)) {
			return
		}
		p.keys(kb.Tab)
	}
	p.Fatalf("Tab never reaches %s %q", selector, text)
}

// press works a control by the keyboard alone.
func (p tab) press(selector, text string) {
	p.Helper()
	p.tabTo(selector, text)
	p.keys(kb.Enter)
}

// translate picks a line by its source, and types its translation.
func (p tab) translate(source, target string) {
	p.Helper()
	p.click(".line", source)
	p.until(shown(".line", source) + ".contains(document.activeElement)")
	call(p, input.InsertText, input.InsertTextParams{Text: target})
}

func TestUsableByKeyboardFromGameToPatch(t *testing.T) {
	t.Parallel()
	page := openAudited(t, folder(t, skyGame("One", "Two")), "#start")
	page.usable("start", "button", "Start the project")
	page.press("button", "Choose")
	page.usable("picker", ".picker button", "Use this folder")
	page.keys(kb.Escape)

	page.tabTo("[name=language]", "")
	page.keys("fr")
	page.tabTo("[name=project]", "")
	page.keys(temp(t, "french") + kb.Enter)
	page.usable("started", "a", "Start translating")
	page.press("a", "Start translating")

	page.until("document.activeElement.matches('.editor')")
	page.keys("Győr")
	page.usable("translate", ".findings a", "Choose a font")
	page.press(".findings a", "Choose a font")
	page.tabTo(".settings button", "Add a font")
	page.addFont(tempFile(t, "Go.ttf", goregular.TTF))
	page.usable("settings", ".by-rule tr", "1 → 0")
	page.press(".effect button", "Save")
	page.sees(".outcome", "Saved.")

	page.press("nav a", "Ship")
	page.tabTo(".ship button", "Make the zip")
	page.press(".ship button", "Make patch")
	page.usable("ship", ".job a[download]", "vnpatch")
	page.press(".ship button", "Install")
	page.sees(".game-state", "Patched")
	page.press(".ship button", "Uninstall")
	page.sees(".game-state", "Original")

	page.press("nav a", "Start")
	page.press("button", "Quit vnkit")
	page.usable("question", "dialog button", "Quit")
}

func TestUsableInTranslateAndItsDialogs(t *testing.T) {
	t.Parallel()
	game := skyGame("Brass Key", "The library")
	game["notes.txt"] = []byte("This is a sentence that the player can read in the game.\n")
	tm := newTeam(t, game)
	tm.translate(map[string]string{"Brass Key": "Clé ő"})
	page := openAudited(t, tm.dir, "#translate")

	page.translate("The library", overlong)
	page.usable("faults", ".findings button", "Split this line")
	page.keys(kb.F1)
	page.usable("keys", "dialog", "Save and go to the next line")
	page.keys(kb.Escape)
	page.press("button", "Replace…")
	call(page.tab, input.InsertText, input.InsertTextParams{Text: "Clé"})
	page.usable("replace", "dialog", "Clé ő")
	page.keys(kb.Escape)

	for _, label := range []string{"Add term", "Fill", "Coverage", "Sheets"} {
		page.click(".toolbar button", label)
		page.usable(label, "dialog[open] button", "")
		page.keys(kb.Escape)
	}
}

func TestUsableInSettingsShipAndBrowse(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	tm.translate(map[string]string{"Brass Key": "Clé ő"})
	page := openAudited(t, tm.dir, "#settings")
	visit := func(fragment string) { eval[string](page.tab, fmt.Sprintf("location.hash = %q", fragment)) }

	page.click(".settings button", "Add a term")
	page.usable("glossary", ".settings button", "Add a term")

	visit("#ship")
	page.click(".ship button", "Check")
	page.usable("checked", ".ship .findings", "ő")

	visit("#browse?path=dr1_data_us.wad/" + filepath.ToSlash(filepath.Dir(sample.TexturePath)))
	page.usable("tiles", ".tile", "0000")
	page.click(".tile", "0000")
	page.usable("picture", ".tools", "256 × 64")

	// The audit must be able to fail.
	eval[bool](page.tab, "(document.querySelector('#bar').append(document.createElement('button')), audit(), true)")
	page.until("window.audited?.some((fault) => fault.includes('button-name'))")
}
