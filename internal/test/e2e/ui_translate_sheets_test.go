package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestUITranslateTakesASheetBack(t *testing.T) {
	t.Parallel()
	game := skyGame("朝だ。", "夜だ。", "昼だ。", "朝だ。")
	game["notes.txt"] = []byte("This is a sentence that the player can read in the game.\n")
	tm := newTeam(t, game)
	tm.translate(map[string]string{"夜だ。": "old night", "昼だ。": "old noon"})

	s := serve(t, tm.dir)
	d := desk{s.open("#translate"), tm, tm.rows()}
	d.do(chromedp.EmulateViewport(683, 720))
	d.until("document.activeElement.matches('.editor')")

	// The download is caught on its way out of the page.
	d.eval(`URL.createObjectURL = (blob) => (blob.text().then((text) => window.sheet = text), '');
		HTMLAnchorElement.prototype.click = () => {}`)
	d.click(".toolbar button", "Sheets")
	d.keys("C")
	d.click(".task button", "Download")
	d.until("window.sheet")
	sheet := strings.ReplaceAll(eval[string](d.tab, "window.sheet"), "old n", "<b>their n")
	tm.run("replace", "old", "our")

	d.do(chromedp.SetUploadFiles(".task [type=file]", []string{tempFile(t, "back.csv", sheet)}))
	d.sees(".task", "has 2 conflicts")
	d.click(".task button", "Keep the project’s in all")
	d.click(".option", "<b>their night")
	d.screenshot("translate-sheets")
	d.click(".task button", "Import")
	d.sees(".task", "Changed 1 line")
	d.saved(1, "<b>their night")
	d.saved(2, "our noon")
	if strings.Contains(tm.read(d.catalogName()), "conflict:") {
		t.Error("a settled conflict left a comment")
	}
	d.keys(kb.Escape)

	d.click(".line", "夜だ。")
	d.sees(".versions", "old night")
	d.screenshot("translate-versions")
	d.chord(0, "F2")
	d.keys(kb.Enter)
	d.editorReads("our night")
	d.saved(1, "our night")
	d.sees(".versions", "their night")

	d.eval("const text = document.activeElement.firstChild; getSelection().setBaseAndExtent(text, 4, text, 9)")
	d.chord(kb.ModifierCtrl, "g")
	d.keys("夜" + kb.Enter)
	d.sees(".term button", "night")
	testkit.WantText(t, tm.read("glossary/fr.csv"), `"夜","night"`)

	d.click(".line", "朝だ。")
	d.keys("Morning")
	d.click(".toolbar button", "Fill")
	d.sees(".task", "would fill 1 line")
	d.click(".task button", "Fill")
	d.sees(".line:last-child", "draft")
	d.saved(3, "Morning")

	d.click(".toolbar button", "Coverage")
	d.sees(".task .option", "the player can read")
	d.screenshot("translate-coverage")

	for _, bad := range [][3]string{
		{"GET", "api/sheet?name=a.doc"},
		{"GET", "api/sheet?name=sub/a.csv"},
		{"POST", "api/sheet", "no form"},
		{"POST", "api/glossary", `{"source": " "}`},
		{"POST", "api/typed?lang=fr", `{"editor": "a/b"}`},
	} {
		if response, text := s.request(bad[0], bad[1], bad[2]); response.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: %s: %s", bad, response.Status, text)
		}
	}
}
