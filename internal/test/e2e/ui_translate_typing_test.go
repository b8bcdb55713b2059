package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
)

// compose shows text as an input method does before it is confirmed.
func (d desk) compose(text string) {
	d.Helper()
	end := int64(len([]rune(text)))
	call(d.tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

func (d desk) confirm(text string) {
	d.Helper()
	call(d.tab, input.InsertText, input.InsertTextParams{Text: text})
}

func (d desk) isOn(source string) {
	d.Helper()
	d.sees(".line[aria-current]", source)
}

func TestUITranslateKeysWaitForASlowPage(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame(numberedLines(230)...))
	tm.translate(map[string]string{"第102行。": "Old", "第199行。": "Kept"})
	d := deskOf(t, tm)
	d.click(".line", "第99行")

	d.holdRequests("")
	d.keys("Last" + kb.Enter)
	d.chord(kb.ModifierCtrl, "d")
	d.keys("!")
	d.chord(kb.ModifierCtrl, "Enter")
	d.keys(kb.Enter + "Next" + kb.Enter)
	d.chord(kb.ModifierCtrl, "a")
	d.keys("New")
	d.screenshot("translate-waiting")
	d.releaseRequests()
	d.isOn("第102行")
	d.saved(99, "Last")
	d.saved(100, "第100行。!")
	d.saved(101, "Next")
	d.saved(102, "New")
	wantEqual(t, d.team.rows()[100].State, catalog.Fuzzy)

	// What is typed for a page that never comes goes into no line.
	d.click(".line", "第198行")
	d.eval("const real = fetch; window.fetch = (...a) => a[0].includes('api/lines') ? Promise.reject() : real(...a)")
	d.holdRequests("api/lines")
	d.keys(kb.Enter + "Astray")
	d.releaseRequests()
	d.sees(".stray", "Astray")
	d.saved(198, "")
	d.saved(199, "Kept")
}

func TestUITranslateComposesAcrossASlowPageTurn(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame(numberedLines(230)...))
	tm.translate(map[string]string{"第100行。": "前"})
	d := deskOf(t, tm)
	d.click(".line", "第99行")

	// One word is confirmed before the page comes, and the next is still being composed.
	d.holdRequests("")
	d.keys("Last" + kb.Enter)
	d.compose("あさ")
	d.confirm("朝")
	d.compose("ひ")
	d.releaseRequests()
	d.isOn("第100行")
	d.compose("ひる")
	d.confirm("昼")
	d.editorReads("前朝昼")
	d.saved(99, "Last")
	d.saved(100, "前朝昼")

	d.holdRequests("")
	d.chord(kb.ModifierAlt, "PageDown")
	d.compose("よる")
	d.confirm("夜")
	d.releaseRequests()
	d.isOn("第0行")
	d.saved(0, "夜")
	d.saved(100, "前朝昼")
}

func TestUITranslateSaysThatAScriptIsDone(t *testing.T) {
	t.Parallel()
	d := deskOf(t, newTeam(t, sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": narration("朝だ。"), "b.bin": narration("夜だ。")})}))
	d.click(".script", "a.bin")
	d.until("location.hash.includes('script=') && location.hash.includes('id=')")
	d.keys("Morning" + kb.Enter + "and on")
	d.sees(".ending", "This script is done")
	d.sees(".ending button", "b.bin")
	d.screenshot("translate-ending")

	d.keys(kb.Enter + "Night")
	d.isOn("夜だ。")
	d.saved(0, "Morning")
	d.saved(1, "Night")
}

func TestUITranslateInsertsWithoutDeleting(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Danganronpa())
	tm.write("glossary/fr.csv", "source,target,note\nbrass,,A metal\n")
	d := deskOf(t, tm)
	d.click(".line", "brass key")
	d.keys("La clef")
	d.eval("getSelection().modify('extend', 'backward', 'word')")
	d.click(".term", "A metal")
	d.chord(kb.ModifierCtrl, "i")
	d.editorReads("La <CLT 3>clef<CLT>")

	tm.write("glossary/fr.csv", "source,target,note\nbrass,laiton|cuivre,A metal\n")
	d.eval("dispatchEvent(new Event('focus'))")
	d.keys(" de ")
	d.sees(".findings", "laiton")
	d.click(".term button", "cuivre")
	d.editorReads("La <CLT 3>clef<CLT> de cuivre")
	d.screenshot("translate-glossary")
}

func TestUITranslateHintsDoNotMoveUnderThePointer(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "朝だ。", "朝だ。")
	d.holdRequests("api/review")
	d.keys("Morning" + kb.Enter)
	d.saved(0, "Morning")

	// Time for the hints to come, if they did not wait for the preview above them.
	d.eval("setTimeout(() => window.waited = true, 500)")
	d.until("window.waited")
	wantEqual(t, eval[int](d.tab, "document.querySelectorAll('.match').length"), 0)

	// The key for a match need not wait until it is on show.
	d.chord(kb.ModifierCtrl, "1")
	d.keys("!" + kb.Enter)
	d.releaseRequests()
	d.saved(1, "Morning!")
	d.click(".match", "Morning!")
	d.saved(2, "Morning!")
}

func TestUITranslateKeepsWhatTheFileHoldsNow(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。")
	name := d.catalogName()
	d.keys("One")
	d.saved(0, "One")

	for _, round := range []struct{ from, first, second, choice string }{
		{"One", "Two", "Three", "Keep theirs"},
		{"Three", "Four", "Five", "Keep theirs, note mine"},
	} {
		d.team.edit(name, `"`+round.from+`"`, `"`+round.first+`"`)
		d.keys("?")
		d.sees(".conflict", round.first)
		d.team.edit(name, `"`+round.first+`"`, `"`+round.second+`"`)
		d.click("button", round.choice)
		d.saved(0, round.second)
		d.editorReads(round.second)
	}

	d.sees(".notes", "Three?")
	d.sees(".line .badge", "warning")
	d.sees(".findings", "conflict")
}
