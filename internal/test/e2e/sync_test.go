package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (tm team) update(scripts sample.Files) project.Synced {
	tm.Helper()
	testkit.Must(tm, sample.Game{"Update.pac": skyPAC(scripts)}.Write(tm.game))
	return decode[project.Synced](tm, tm.run("sync", "--json").stdout)
}

// numberAll translates each line as its number.
func (tm team) numberAll() {
	rows := tm.rows()
	for i := range rows {
		rows[i].Target = fmt.Sprintf("t%d.", i)
	}
	tm.run("import", catalogOf(tm, "a.json", rows))
}

func TestSyncKeepsEveryTranslation(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("start", "yes", "The key is gone.", "middle", "yes", "cut", "end", "goes elsewhere"))
	tm.numberAll()
	tm.edit("text/fr/a.bin.po", "#. kind", "# our remark\n#. kind")
	n := tm.update(sample.Files{
		"a.bin": narration("new", "yes", "start", "yes", "The brass key is gone.", "middle", "yes", "end"),
		"b.bin": narration("goes elsewhere"),
	})

	wantEqual(t, n, project.Synced{Moved: 6, Fuzzy: 1, Obsolete: 1, New: 2, Files: 3})
	wantEqual(t, tm.targets(), []string{"start=t0.", "yes=t1.", "The brass key is gone.=t2.?", "middle=t3.", "yes=t4.", "end=t6.", "goes elsewhere=t7."})
	testkit.WantText(t, tm.read("text/fr/a.bin.po"), "# our remark", `#| msgid "The key is gone."`, `#~ msgstr "t5."`)
	wantEqual(t, tm.update(sample.Files{"a.bin": narration("cut")}).Moved, 1)
	testkit.WantText(t, tm.read("text/fr/b.bin.po"), `#~ msgstr "t7."`)
	wantEqual(t, tm.targets(), []string{"cut=t5."})
}

func TestSyncWithNoChangeWritesNothing(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Danganronpa())
	tm.translate(map[string]string{"Brass Key": "Clé"})
	for name, content := range tm.shared() { // as git checks files out on Windows
		tm.write(name, strings.ReplaceAll(content, "\n", "\r\n"))
	}
	before := tm.shared()
	testkit.WantText(t, tm.run("sync").stdout, "1 kept", "wrote 0 files")
	wantEqual(t, tm.shared(), before)
}

func TestSyncMendsAnEditedSource(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "un"})
	tm.edit("text/fr/a.bin.po", `"one"`, `"won"`)
	tm.run("sync")
	wantEqual(t, tm.targets(), []string{"one=un?"})
	wantEqual(t, tm.findings(0), nil)
}

func TestSyncLosesNothingOverRandomUpdates(t *testing.T) {
	t.Parallel()
	msgfmt, random := testkit.Program(t, "msgfmt"), rand.New(rand.NewPCG(7, 7))
	lines := func() (lines []string) {
		for range 1 + random.IntN(12) {
			lines = append(lines, fmt.Sprint("line ", random.IntN(10)))
		}
		return lines
	}

	tm := newTeam(t, sample.Game{"Script.pac": skyPAC(sample.Files{"a.bin": narration(lines()...), "b.bin": narration(lines()...)})})
	tm.numberAll()
	count := len(tm.rows())
	for range 15 {
		a, b := lines(), lines()
		tm.update(sample.Files{"a.bin": narration(a...), "b.bin": narration(b...)})
		all := tm.read("text/fr/a.bin.po") + tm.read("text/fr/b.bin.po")
		for i := range count {
			wantEqual(t, strings.Count(all, fmt.Sprintf(`"t%d."`, i)), 1)
		}

		wantEqual(t, len(tm.rows()), len(slices.Concat(a, b)))
		if out, err := exec.Command(msgfmt, "-c", "-o", os.DevNull, tm.path("text/fr/a.bin.po")).CombinedOutput(); err != nil {
			t.Fatalf("%s", out)
		}
	}
}

func TestObsoleteTranslationFindsItsLineInAnotherScript(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.update(sample.Files{"b.bin": narration("two")})
	tm.translate(map[string]string{"two": "deux"})
	tm.update(sample.Files{})
	tm.update(sample.Files{"c.bin": narration("two")})
	wantEqual(t, tm.targets(), []string{"two=deux"})
	wantAbsent(t, tm.path("text/fr/b.bin.po"))
}
