package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (d desk) targetCounts() map[string]int {
	counts := map[string]int{}
	for _, row := range d.team.rows() {
		counts[row.Target]++
	}
	return counts
}

func TestUITranslateReplacesAllLinesInOnePass(t *testing.T) {
	t.Parallel()
	sources := numberedLines(1106)
	targets := map[string]string{}
	for _, source := range sources {
		targets[source] = "Ann"
	}
	targets[sources[2]] = "Annals"

	tm := newTeam(t, skyGame(sources...))
	tm.translate(targets)
	d := deskOf(t, tm)
	d.chord(kb.ModifierCtrl, "h")
	d.keys("Ann" + kb.Tab + "Anne")
	d.sees(".change ins", "Anne")
	d.sees(".replace button", "106 lines")
	d.click(".replace button", "Untick all")
	d.sees(".replace button", "in 0 lines")
	d.click(".replace button", "Tick all")
	d.click(".change", d.rows[1].ID)

	// The choice outlives new previews, and each starts at its top.
	d.eval("document.querySelector('.changes').scrollTop = 900; document.querySelectorAll('.replace input')[1].focus()")
	d.keys(kb.End + kb.Backspace + "a")
	d.click(".replace label", "Whole word")
	d.sees(".replace button", "104 lines")
	wantEqual(t, eval[int](d.tab, "document.querySelector('.changes').scrollTop"), 0)
	d.screenshot("translate-replace-all")
	d.click(".replace button", "104 lines")
	d.editorReads("Anna")
	wantEqual(t, d.targetCounts(), map[string]int{"Anna": 1104, "Ann": 1, "Annals": 1})
	d.saved(1, "Ann")

	d.click(".editor", "Anna")
	d.keys(kb.End + "!")
	d.screenshot("translate-undo")
	d.click(".footer button", "Undo replace")
	d.sees("#toasts", "1 line edited since")
	wantEqual(t, d.targetCounts(), map[string]int{"Anna!": 1, "Ann": 1104, "Annals": 1})
}

func TestUITranslateNamesWhatHidesLines(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "夜だ。")
	d.keys("Morning")
	d.saved(0, "Morning")
	d.click(".filters button", "Untranslated")
	d.isOn("夜だ。")
	d.chord(kb.ModifierCtrl, "f")
	d.keys("morn")
	d.sees(".remarks", "“Untranslated” hides 1 line")
	d.screenshot("translate-hidden")
	d.click(".remarks button", "Remove the filter")
	d.isOn("朝だ。")

	d.team.write(d.catalogName(), "<<<<<<< HEAD\n")
	d.chord(kb.ModifierCtrl, "f")
	d.keys("morning")
	d.sees(".remarks", "a.bin.po")
	d.chord(kb.ModifierCtrl, "h")
	d.sees(".changes", "a.bin.po")
}

func TestUITranslateReviewsByKeys(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "朝だ。", "夜だ。")
	d.keys("Morning")
	d.chord(kb.ModifierCtrl|kb.ModifierShift, "Enter")
	d.isOn("夜だ。")
	d.keys("Night")
	d.saved(1, "Night")
	rows := d.team.rows()
	wantEqual(t, []bool{rows[0].Reviewed, rows[1].Reviewed}, []bool{true, false})

	d.chord(kb.ModifierShift, "F4")
	d.chord(kb.ModifierShift, "F4")
	d.sees(".filters [aria-pressed=true]", "Reviewed")
	d.isOn("朝だ。")
	d.screenshot("translate-reviewed")

	d.team.run("replace", "Night", "Dark")
	wantEqual(t, d.team.rows()[1].Target, "Dark")
	d.team.run("history", rows[1].ID, "--restore", "1")
	wantEqual(t, d.team.rows()[1].Target, "Night")
}
