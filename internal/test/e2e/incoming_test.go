package e2e

import (
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSheetFromBeforeAnUpdateFollowsItsLines(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "yes", "yes"))
	rows := tm.rows()
	for i, target := range []string{"un", "oui", "si"} {
		rows[i].Target = target
	}
	sheet := catalogOf(t, "a.csv", rows)

	messages := temp(t, "messages")
	tm.run("export", "--format", "name-message", "-o", messages)
	edited := strings.Replace(string(testkit.ReadFile(t, messages, "a.json")), `"message": "one"`, `"message": "un"`, 1)

	tm.update(sample.Files{"a.bin": narration("zero", "one", "yes", "yes")})
	testkit.WantText(t, tm.run("import", "-n", tempFile(t, "a.json", edited)).stdout, "import 1 line", "1 row followed")
	testkit.WantText(t, tm.run("import", sheet).stdout, "3 rows followed")
	wantEqual(t, tm.targets(), []string{"one=un", "yes=oui", "yes=si"})

	out := temp(t, "out")
	testkit.WantText(t, run(t, "text", "import", tm.game, sheet, "-o", out).stdout, "3 rows followed")
	wantEqual(t, sourcesAt(t, out), []string{"zero", "un", "oui", "si"})
}

func TestSecondTextImportLeavesARepeatAlone(t *testing.T) {
	t.Parallel()
	script := tempFile(t, "a.bin", narration("yes", "yes"))
	rows := export(t, script)[:1]
	rows[0].Target = "oui"
	wantEqual(t, sourcesAt(t, imported(t, imported(t, script, rows), rows)), []string{"oui", "yes"})
}

func TestWhiteSpaceDoesNotUnsettleASource(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one  two ", "a b"))
	rows := tm.rows()
	rows[0].Source, rows[0].Target = "one two", "un deux"
	rows[1].Source, rows[1].Target = "a\u00a0b\r\n", "c d"

	tm.run("import", catalogOf(t, "a.csv", rows))
	wantEqual(t, tm.targets(), []string{"one  two =un deux", "a b=c d"})
	wantEqual(t, sourcesAt(t, imported(t, tm.game+"/Script.pac", rows)), []string{"un deux", "c d"})
}

func TestSourceMapGoesOutAndComesBack(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("yes", "Records", "yes", "message"))
	tm.run("import", tempFile(t, "a.json", `{"yes": "oui", "Records": "Archives", "message": ""}`))
	wantEqual(t, tm.targets(), []string{"yes=oui", "Records=Archives", "yes=oui"})

	out := temp(t, "map.json")
	tm.run("export", "--format", "source-map", "-o", out)
	wantEqual(t, decode[map[string]string](t, string(testkit.ReadFile(t, out))), map[string]string{"yes": "oui", "Records": "Archives", "message": ""})
	testkit.WantText(t, tm.run("import", out).stdout, "imported 0 lines; 3 unchanged")
}

func TestNameMessageFilesRecordTheirLanguage(t *testing.T) {
	t.Parallel()
	french := newTeam(t, skyGame("one"))
	out, german := temp(t, "out"), temp(t, "german")
	french.run("export", "--format", "name-message", "-o", out)
	run(t, "init", french.game, german, "--lang", "de")
	testkit.WantText(t, fails(t, "-C", german, "import", out), `in the language "fr"`)
}

func TestNoOutputReplacesAProjectsOwnFile(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.translate(map[string]string{"one": "un"})
	script := tempFile(t, "a.bin", narration("one"))
	before := tm.shared()

	for _, args := range [][]string{
		{"text", "export", tm.game, "-o", tm.path("text/fr/a.bin.po")},
		{"text", "export", tm.game, "-o", tm.path("glossary/fr.csv")},
		{"disasm", script, "-o", tm.path("vnkit.toml")},
		tm.in("patch", "make", "-o", tm.path("vnkit.lock")),
	} {
		testkit.WantText(t, exits(t, 2, args...).stderr, "the project's own files")
	}
	wantEqual(t, tm.shared(), before)
	run(t, "disasm", script, "-o", tm.path("assets/fr/a.bin.vnasm"))
}

func TestOneLineHasALimit(t *testing.T) {
	t.Parallel()
	const limit = "the limit for one line is 256 KiB"
	long := strings.Repeat("word ", 60_000)
	tm := newTeam(t, skyGame("one"))
	id := tm.rows()[0].ID
	sheet := tempFile(t, "a.csv", "id,source,target\n"+id+",one,"+long)

	testkit.WantText(t, tm.fails("import", sheet), limit)
	testkit.WantText(t, tm.fails("import", tempFile(t, "a.json", `{"one": "`+long+`"}`)), limit)
	testkit.WantText(t, fails(t, "text", "import", tm.game, sheet, "-o", temp(t, "out")), limit)

	tm.translate(map[string]string{"one": "un"})
	tm.edit("text/fr/a.bin.po", `"un"`, `"`+long+`"`)
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), limit)
}

func TestImportOfNothingSaysSo(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	testkit.WantText(t, tm.run("import", tempFile(t, "a.po", "")).stderr, "no translation")
}
