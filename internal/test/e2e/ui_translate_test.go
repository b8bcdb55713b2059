package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/catalog"
)

// A desk is the Translate view on a project.
type desk struct {
	tab
	team team
	rows []catalog.Row
}

func newDesk(t *testing.T, sources ...string) desk {
	return deskOf(t, newTeam(t, skyGame(sources...)))
}

func deskOf(t *testing.T, tm team) desk {
	s := serve(t, tm.dir)
	d := desk{s.open("#translate"), tm, tm.rows()}
	d.until("document.activeElement.matches('.editor')")
	return d
}

func numberedLines(count int) (sources []string) {
	for i := range count {
		sources = append(sources, fmt.Sprintf("第%d行。", i))
	}
	return sources
}

// chord presses a key with a modifier, which types nothing.
func (p tab) chord(modifier kb.Modifier, key string) {
	p.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: key, Modifiers: int64(modifier)})
}

func (p tab) editorReads(text string) {
	p.Helper()
	p.until(fmt.Sprintf("document.querySelector('.editor')?.textContent === %q", text))
}

func (d desk) saved(row int, target string) {
	d.Helper()
	d.sees(".save-state", "Saved")
	wantEqual(d, d.team.rows()[row].Target, target)
}

func (d desk) catalogName() string {
	for name := range d.team.shared() {
		if strings.HasSuffix(name, ".bin.po") {
			return name
		}
	}
	d.Fatal("the project has no PO file for its script")
	return ""
}

func TestUITranslateSaves(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "夜だ。", "朝だ。")
	d.keys("Morning.")
	d.keys(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift))
	d.keys("Up!" + kb.Enter)
	d.saved(0, "Morning.@nUp!")
	call(d.tab, input.InsertText, input.InsertTextParams{Text: strings.Repeat("It is a very long night. ", 30)})
	d.sees(".findings .notice:is(.warning, .error)", "and the box has 3")
	d.until("document.querySelector('.inspector canvas').height > 0")
	d.keys(kb.Enter)
	d.click(".match", "100%")
	d.chord(kb.ModifierCtrl, "Enter")
	d.saved(2, "Morning.@nUp!")
	wantEqual(t, d.team.rows()[2].State, catalog.Fuzzy)
	d.do(chromedp.Reload())
	d.editorReads("Morning.\nUp!")

	d.eval("location.hash = '#translate?filter=failing'")
	d.sees(".editor", "long night")
	d.chord(kb.ModifierCtrl, "h")
	d.keys("morning" + kb.Tab + "Dawn")
	d.sees(".change ins", "Dawn")
	d.click(".change", d.rows[2].ID)
	d.screenshot("translate-replace")
	d.click(".replace button", "Replace in 1 line")
	d.sees("#toasts", "Replaced")
	d.saved(0, "Dawn.@nUp!")
	d.saved(2, "Morning.@nUp!")

	// Build comes before the pause that would save the line.
	d.click(".editor", "long night")
	d.eval("getSelection().selectAllChildren(document.activeElement)")
	d.keys("Night.")
	d.eval("location.hash = '#ship'")
	d.click(".ship button", "Build")
	d.sees(".ship .notice.good", "changes 2 lines")
	wantEqual(t, sourcesAt(t, d.team.path("build/fr")), []string{"Dawn.@nUp!", "Night.", "朝だ。"})
}

func (d desk) eval(statement string) { eval[bool](d.tab, "(() => {"+statement+"; return true; })()") }

func TestUITranslateLosesNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "夜だ。")
	name := d.catalogName()
	d.keys("One")
	d.saved(0, "One")
	d.team.edit(name, `"One"`, `"Two"`)
	d.eval("dispatchEvent(new Event('focus'))")
	d.editorReads("Two")

	d.team.edit(name, `"Two"`, `"Theirs"`)
	d.keys(" more")
	d.sees(".conflict", "Theirs")
	d.sees(".conflict", "Two more")
	d.screenshot("translate-conflict")
	d.click("button", "Keep mine, note theirs")
	d.saved(0, "Two more")
	d.sees(".notes", "Theirs")
	d.click(".notes button", "Dismiss")
	d.until("!document.querySelector('.notes button')")
	wantEqual(t, d.team.findings(0), nil)

	d.team.edit(name, `"Two more"`, `"Three"`)
	d.keys("?")
	d.click("nav a", "Ship")
	d.click(".ship button", "Build")
	d.sees(".ship .notice.error", "a line is not saved")
	d.click("nav a", "Translate")
	d.click("button", "Keep theirs, note mine")
	d.saved(0, "Three")
	d.sees(".notes", "Two more?")

	good := d.team.read(name)
	d.team.write(name, "<<<<<<< HEAD\n"+good)
	d.keys("!")
	d.sees(".save-state", "1 line not saved")
	d.click(".script", ".bin")
	d.sees(".lines", "cannot be shown")
	d.sees(".failed", "Three!")
	d.screenshot("translate-failed")
	wantEqual(t, eval[bool](d.tab, "dispatchEvent(new Event('beforeunload', {cancelable: true}))"), false)
	d.team.write(name, good)
	d.saved(0, "Three!")
}

func TestUITranslateChipsAndComposition(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝@t0100だ。", "@r夜@よる@だ。", "昼だ。")
	d.keys("A")
	d.chord(kb.ModifierCtrl, "i")
	d.keys("B" + kb.ArrowLeft + kb.Backspace)
	d.editorReads("AB")
	d.chord(kb.ModifierCtrl, "z")
	d.keys(kb.End + "@w0200")
	d.sees(".editor .chip", "@w0200")
	d.keys(" C")
	d.saved(0, "A@t0100B@w0200 C")
	d.eval(`const e = document.activeElement, clipboardData = new DataTransfer();
		getSelection().selectAllChildren(e);
		e.dispatchEvent(new ClipboardEvent('copy', {clipboardData}));
		getSelection().collapseToEnd();
		e.dispatchEvent(new ClipboardEvent('paste', {clipboardData}))`)
	d.until("document.querySelectorAll('.editor .chip').length === 4")

	d.keys(kb.Enter)
	call(d.tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "в", Code: "KeyD", Modifiers: int64(kb.ModifierCtrl)})
	d.keys(strings.Repeat(kb.ArrowLeft, 3) + "x")
	d.saved(1, "@r夜@よるx@だ。")
	d.keys(kb.Delete)
	d.saved(1, "夜よるxだ。")

	d.keys(kb.Enter + "@t0100")
	call(d.tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "ひる", SelectionStart: 2, SelectionEnd: 2})
	call(d.tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", WindowsVirtualKeyCode: 229})
	d.saved(2, "@t0100")
	call(d.tab, input.InsertText, input.InsertTextParams{Text: "昼"})
	d.sees(".editor .chip", "@t0100")
	d.saved(2, "@t0100昼")

	d.chord(kb.ModifierAlt, "ArrowUp")
	d.chord(kb.ModifierCtrl, "z")
	d.saved(1, "@r夜@よるx@だ。")
}

func TestUITranslatePagesThroughAShrinkingFilter(t *testing.T) {
	t.Parallel()
	d := newDesk(t, numberedLines(230)...)
	d.click(".filters button", "Untranslated")
	d.until("location.hash.includes('untranslated') && location.hash.includes('id=')")
	d.keys("First")
	d.click(".line", "第99行")

	// The next page is kept waiting, as a fast typist would find it.
	d.holdRequests("")
	d.keys("Last" + kb.Enter + "Nexx" + kb.Backspace + "t")
	d.releaseRequests()
	d.sees(".line[aria-current]", "第100行")
	d.saved(99, "Last")
	d.saved(100, "Next")
	d.chord(kb.ModifierAlt, "ArrowUp")
	d.sees(".line[aria-current]", "第98行")
	id := d.rows[222].ID
	script, _, _ := strings.Cut(id, "#")
	d.eval(fmt.Sprintf("location.hash = %q", "#translate?"+url.Values{"script": {script}, "id": {id}}.Encode()))
	d.sees(".line[aria-current]", "第222行")
	d.chord(kb.ModifierCtrl, "f")
	d.keys("last")
	d.sees(".line[aria-current]", "第99行")
}

func TestUITranslateKeepsTypingForTheScriptOnItsWay(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "夜だ。")
	d.sees(".script", "All scripts")
	d.keys(kb.Enter + "Night")
	d.saved(1, "Night")
	d.holdRequests("")
	d.chord(kb.ModifierAlt, "PageDown")
	d.keys("Morning")
	d.releaseRequests()
	d.sees(".line[aria-current]", "朝だ。")
	d.editorReads("Morning")
	d.saved(0, "Morning")
	d.saved(1, "Night")
}

func TestUITranslateKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const markup = "<script>document.title='run'</script>"
	tm := newTeam(t, skyGame("朝だ。"+markup))
	page := serve(t, tm.dir).open("#translate")
	page.sees(".source", markup)

	// The speaker is put into the answer: the page must not rely on what a game allows in a name.
	eval[bool](page, fmt.Sprintf(`(() => { const json = Response.prototype.json;
		Response.prototype.json = async function () { const v = await json.call(this); v.lines?.forEach((l) => l.speaker = %q); return v; };
		return true; })()`, markup))

	page.keys(markup)
	page.sees(".who", markup)
	page.editorReads(markup)
	wantEqual(t, eval[int](page, "document.querySelectorAll('main script').length"), 0)
}
