package project

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestInitMakesACatalogForEachScript(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}, "b": {"Three"}})
	if f.found.Scripts != 2 || f.found.Lines != 3 {
		t.Errorf("found %+v, want 2 scripts and 3 lines", f.found)
	}

	testkit.WantText(t, f.read(CatalogName("fr", scriptPath("b"))), `msgid "Three"`)
	f.want("Two", "", catalog.Untranslated)
}

func TestInitRefuses(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	for _, c := range []struct{ dir, tag, want string }{
		{f.dir, "fr", "is a project already"},
		{filepath.Join(f.gameDir, "fr"), "fr", "lies in the game's folder"},
		{t.TempDir(), "French!", "not a language tag"},
		{testkit.WriteTree(t, map[string]string{"text/fr/mine.po": ""}), "fr", "is in the way"},
	} {
		_, err := Init(f.task, f.gameDir, c.dir, InitOptions{Language: c.tag})
		testkit.WantError(t, err, c.want)
	}
}

func TestBadConfigOrLockIsNamed(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	for _, c := range []struct{ file, old, new, want string }{
		{configName, "version = 1", "version = 2\nnovelty = true", "use a newer vnkit"},
		{configName, "rebuild =", "rebuilt =", "rebuilt"},
		{configName, `["fr"]`, `[]`, "name the translation's language"},
		{configName, `["fr"]`, `["fr", "FR"]`, "is there twice"},
		{configName, "[wrap]", "[language.de]\n[wrap]", "for none of the languages"},
		{lockName, `"version": 1`, `"version": 3`, "use a newer vnkit"},
		{lockName, `"version": 1`, `"version": 0`, "has no version"},
		{lockName, `"files"`, `<<<<<<< "files"`, "is damaged"},
		{lockName, `"scripts"`, `"other"`, "lists no script"},
		{lockName, scriptPath("a"), "../a.lin", "outside the project"},
	} {
		good := f.read(c.file)
		f.replace(c.file, c.old, c.new)
		err := Use(f.task, f.dir, Read, func(*Project) error { return nil })
		testkit.WantError(t, err, c.file, c.want)
		testkit.WriteFile(t, filepath.Join(f.dir, c.file), good)
	}
}

func TestLanguageOverridesOnlyWhatItSets(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	f.replace(configName, "[wrap]", "[language.fr.wrap]\nwidth = 20\n[wrap]\nwidth = 30\nlines = 5")

	rules, err := f.open().Rules("fr")
	testkit.Must(t, err)
	if rules.Box.Width != 20 || rules.Box.Lines != 5 {
		t.Errorf("the box is %d by %d, want 20 by 5", rules.Box.Width, rules.Box.Lines)
	}
}
