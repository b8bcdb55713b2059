package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// states counts the lines that are untranslated, drafts, translated and reviewed.
func (tm team) states() [4]int {
	tm.Helper()
	s := decode[[]project.Status](tm, tm.run("status", "--json").stdout)[0]
	return [4]int{s.Untranslated, s.Fuzzy, s.Translated - s.Reviewed, s.Reviewed}
}

func TestFillAndReview(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("はい。", "いいえ。", "はい。", "さあ。"))
	rows := tm.rows()
	rows[0].Target, rows[1].Target = "Oui.", "Non."
	tm.run("import", catalogOf(t, "work.json", rows))

	testkit.WantText(t, tm.run("fill", "-n").stdout, "would fill 1 line")
	wantEqual(t, tm.states(), [4]int{2, 0, 2, 0})
	tm.run("fill")
	wantEqual(t, tm.targets(), []string{"はい。=Oui.", "いいえ。=Non.", "はい。=Oui.?"})

	testkit.WantText(t, tm.fails("review", "a.bin", "a.bin#99", "b*"), `"a.bin#99"`, `"b*"`)
	testkit.WantText(t, tm.run("review", "a.bin").stdout, "marked 2 lines", "1 draft passed over")
	tm.run("review", "--undo", rows[1].ID)
	wantEqual(t, tm.states(), [4]int{1, 1, 1, 1})

	tm.run("review", "--drafts", "*")
	wantEqual(t, tm.states(), [4]int{1, 0, 0, 3})
}

func TestReviewSurvivesGettext(t *testing.T) {
	t.Parallel()
	const name = "text/fr/a.bin.po"
	tm := newTeam(t, skyGame("はい。", "いいえ。"))
	template := testkit.WriteFile(t, temp(t, "a.pot"), tm.read(name))
	tm.translate(map[string]string{"はい。": strings.Repeat("Oui, oui. ", 9), "いいえ。": "Non."})
	tm.run("review", "a.bin")

	for _, args := range [][]string{{"msgcat", "--width=30", tm.path(name)}, {"msgmerge", "-q", tm.path(name), template}} {
		out, err := exec.Command(testkit.Program(t, args[0]), args[1:]...).Output()
		testkit.Must(t, err)
		tm.write(name, string(out))
		wantEqual(t, tm.states(), [4]int{0, 0, 0, 2})
	}
}

func TestDraftsShipOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("はい。", "いいえ。", "さあ。"))
	tm.translate(map[string]string{"さあ。": "Allons."})
	tm.run("import", "--draft", catalogOf(t, "machine.json", translated(t, tm.rows(), map[string]string{"はい。": "Oui.", "いいえ。": "아니"})))

	// The second draft cannot be encoded. The builds alternate, so that a cache of one would show in the next.
	for range 2 {
		wantEqual(t, sourcesAt(t, tm.build(), "--game", "baldr-sky-divex"), []string{"はい。", "いいえ。", "Allons."})
		wantEqual(t, sourcesAt(t, tm.build("--drafts"), "--game", "baldr-sky-divex"), []string{"Oui.", "いいえ。", "Allons."})
	}

	patch := temp(t, "french-1.2.vnpatch")
	testkit.WantText(t, tm.run("patch", "make", "--drafts", "-o", patch).stderr, "holds 1 draft", "left out for errors: 1 draft")
	testkit.WantText(t, run(t, "patch", "install", patch, tm.game).stdout, "french 1.2-drafts")
}

func TestDraftsDoNotSpoilAMessage(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, gameOf(new(sample.Unit).Say("", "あ").Call(moreCall, "い")))
	tm.translate(map[string]string{"あ": "a@nb@n"})
	tm.run("import", "--draft", catalogOf(t, "machine.json", translated(t, tm.rows(), map[string]string{"い": "c@nd"})))

	testkit.WantText(t, tm.run("build", "--drafts", "-o", temp(t, "out"), "--json").stdout, `"lines": 1`, `"fuzzy": 1`, `"drafts": 0`)
}

func TestDraftsThatCannotGrowStayOut(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Game{"Script.pac": sample.PAC("baldr-force", sample.Files{"a.bin": jumpingScript("Hi", 3)})}, "--game", "baldr-force")
	tm.edit("vnkit.toml", "grow = false", "grow = true")
	tm.translate(map[string]string{"Line!": "Mot"})
	tm.run("import", "--draft", catalogOf(t, "machine.json", translated(t, tm.rows(), map[string]string{"Hi": longGreeting})))

	built := tm.run("build", "--drafts", "-o", temp(t, "out"))
	testkit.WantText(t, built.stderr, "drafts of a.bin were left out", "cannot grow")
	testkit.WantText(t, built.stdout, "changed 1 line")
}

func TestImportNameList(t *testing.T) {
	t.Parallel()
	script := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0)
	script.Say("灯台守", "はい。")
	tm := newTeam(t, sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": script.If(0x3F, func() {}).Bytes()})})

	const list = "<?xml version=\"1.0\" encoding=\"utf-16\"?>\n<names>\n<n><o>灯台守</o><tl>Tom &amp; Co</tl></n>\n<n><o>誰</o><tl>Qui</tl></n>\n</names>"
	broken := testkit.WriteFile(t, temp(t, "names.xml"), strings.Replace(list, "&amp;", "&", 1))
	testkit.WantText(t, tm.fails("import", broken), "names.xml:3: this is not valid XML")

	dir := testkit.WriteTree(t, map[string]string{"names.xml": list, "a.json": `[{"message": "Oui."}]`})
	testkit.WantText(t, tm.run("import", dir).stdout, "names.xml:4: not matched")
	wantEqual(t, tm.targets(), []string{"灯台守=Tom & Co", "はい。=Oui.?"})
}
