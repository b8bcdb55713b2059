package e2e

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestImportIsAThreeWayMerge(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("stale", "edited", "both", "agreed", "emptied"))
	tm.translate(map[string]string{"stale": "s0", "edited": "e0", "both": "b0", "emptied": "m0"})
	rows := translated(t, tm.rows(), map[string]string{"edited": "e1", "both": "b1", "agreed": "a", "emptied": ""})
	slices.Reverse(rows)
	sheet := catalogOf(t, "back.xlsx", rows)
	tm.translate(map[string]string{"stale": "s2", "both": "b2", "agreed": "a"})

	testkit.WantText(t, tm.fails("import", sheet), `is "b1" here, but "b2" in the project`, "imported 1 line; 2 unchanged", "emptied in 1 row")
	wantEqual(t, tm.targets(), []string{"stale=s2", "edited=e1", "both=b2", "agreed=a", "emptied=m0"})
	testkit.WantText(t, tm.read("text/fr/a.bin.po"), `# conflict: "b1"`)
	wantEqual(t, tm.findings(0), []string{"warning conflict"})

	tm.run("import", sheet, "--overwrite")
	wantEqual(t, tm.targets(), []string{"stale=s2", "edited=e1", "both=b1", "agreed=a", "emptied=m0"})
	wantEqual(t, tm.findings(0), nil)
}

func TestRowWithNoBaseCannotReplaceATranslation(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "un"})
	rows := translated(t, export(t, tm.game), map[string]string{"one": "une", "two": "deux"})
	result := decode[project.Imported](t, exits(t, 1, tm.in("import", "--json", catalogOf(t, "a.po", rows))...).stdout)
	wantEqual(t, []int{result.Changed, len(result.Conflicts)}, []int{1, 1})
}

func TestStaleSheetKeepsAReviewersDoubt(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.translate(map[string]string{"one": "un"})
	sheet := catalogOf(t, "old.csv", tm.rows())
	tm.edit("text/fr/a.bin.po", "msgctxt", "#, fuzzy\nmsgctxt")
	tm.run("import", sheet)
	wantEqual(t, tm.targets(), []string{"one=un?"})
	rows := tm.rows("--untranslated")
	rows[0].State = catalog.Translated
	tm.run("import", catalogOf(t, "reviewed.csv", rows))
	wantEqual(t, tm.targets(), []string{"one=un"})
}

func TestFailedImportChangesNoFile(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("一つ目の行", "二つ目の行", "三つ目の行"))
	rows := translated(t, tm.rows(), map[string]string{"一つ目の行": "un", "二つ目の行": "deux", "三つ目の行": "??? ????? ??????"})
	rows[1].Source = "?????"
	rows = append(rows, catalog.Row{ID: "b.bin#1", Source: "x", Target: "y"})
	sheet, before := catalogOf(t, "a.csv", rows), tm.shared()
	testkit.WantText(t, tm.fails("import", sheet), "a.csv:3:", "a.csv:4:", "a.csv:5:", "nothing was imported")
	tm.run("import", sheet, "--keep-going", "--dry-run")
	wantEqual(t, tm.shared(), before)
	tm.run("import", sheet, "--keep-going")
	wantEqual(t, tm.targets(), []string{"一つ目の行=un"})
}

func TestImportKeepsAllElseInAPOFile(t *testing.T) {
	t.Parallel()
	const name = "text/fr/a.bin.po"
	tm := newTeam(t, skyGame("one", "two"))
	tm.edit(name, "#. kind", "# mind the pun\n#\n#. kind")
	tm.write(name, strings.ReplaceAll(tm.read(name)+"\n#~ msgid \"gone\"\n#~ msgstr \"parti\"\n", "\n", "\r\n"))
	want := strings.Replace(tm.read(name), "\"two\"\r\nmsgstr \"\"", "\"two\"\r\nmsgstr \"deux\"", 1)
	tm.translate(map[string]string{"two": "deux"})
	wantEqual(t, tm.read(name), want)
}

func TestImportsAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	var lines []string
	for i := range 6 {
		lines = append(lines, fmt.Sprint("line ", i))
	}

	tm := newTeam(t, skyGame(lines...))
	var imports []*exec.Cmd
	for _, row := range tm.rows() {
		row.Target = "ligne"
		imports = append(imports, process(t, tm.in("import", catalogOf(t, "a.json", []catalog.Row{row}))...))
	}

	for _, command := range imports {
		testkit.Must(t, command.Start())
	}

	for _, command := range imports {
		testkit.Must(t, command.Wait())
	}
	wantEqual(t, len(tm.targets()), len(lines))
}

func TestOtherToolsFilesComeAlong(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.NeXAS())
	sheet := tempFile(t, "theirs.csv", "Japanese;French\n港で待つ;Attendre\n無い行;Absente\n")
	testkit.WantText(t, tm.run("import", sheet, "--source-column", "Japanese", "--target-column", "B").stdout, "theirs.csv:3: not matched", "imported 1 line")
	dir := temp(t, "json")
	tm.run("export", "--format", "name-message", "-o", dir, "harbour.bin")
	file := dir + "/" + fileNames(t, dir)[0]
	testkit.WriteFile(t, file, strings.Replace(string(testkit.ReadFile(t, file)), "階段をのぼる", "Monter", 1))
	testkit.WantText(t, tm.fails("export", "--format", "name-message", "-o", dir), "--force")
	tm.run("import", dir)
	wantEqual(t, tm.targets(), []string{"階段をのぼる=Monter", "港で待つ=Attendre"})
}

func TestExportFillsAProjectMadeAnew(t *testing.T) {
	t.Parallel()
	old, fresh := newTeam(t, skyGame("one", "two")), newTeam(t, skyGame("one", "changed"))
	old.translate(map[string]string{"one": "un", "two": "deux"})
	fresh.run("import", catalogOf(t, "all.xlsx", old.rows()))
	wantEqual(t, fresh.targets(), []string{"one=un"})
}

func TestImportTakesAFolderOfCatalogs(t *testing.T) {
	t.Parallel()
	other, tm := newTeam(t, skyGame("one")), newTeam(t, skyGame("one"))
	other.translate(map[string]string{"one": "un"})
	tm.run("import", other.path("text/fr"))
	wantEqual(t, tm.targets(), []string{"one=un"})
}

func TestImportRefusesAnotherLanguage(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	rows := translated(t, tm.rows(), map[string]string{"one": "eins"})
	in := func(tag string) string {
		data, err := catalog.Encode("a.po", rows, tag)
		testkit.Must(t, err)
		return tempFile(t, "a.po", data)
	}

	testkit.WantText(t, tm.fails("import", in("de_DE")), `"de_DE"`, `"fr"`)
	wantEqual(t, tm.targets(), nil)
	for _, tag := range []string{"fr_CA", "FR", "und", "LANGUAGE"} {
		tm.run("import", in(tag))
	}
}

func TestMistypedStateIsToldOf(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	rows := translated(t, tm.rows(), map[string]string{"one": "un", "two": "deux"})
	rows[0].State, rows[1].State = "fuzy", "Needs work"
	testkit.WantText(t, tm.run("import", catalogOf(t, "a.csv", rows)).stderr, `a.csv:2: the state "fuzy" counts as translated`)
	wantEqual(t, tm.targets(), []string{"one=un", "two=deux?"})
}
