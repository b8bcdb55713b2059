package project

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// exportAndEdit returns the path of an export with new targets, given by source.
func (f *fixture) exportAndEdit(targets map[string]string) string {
	f.Helper()
	path := filepath.Join(f.TempDir(), "out.json")
	_, err := f.open().Export(f.task, "fr", path, ExportOptions{})
	testkit.Must(f, err)
	rows, err := catalog.Read(path)
	testkit.Must(f, err)

	for i, row := range rows {
		if target, ok := targets[row.Source]; ok {
			rows[i].Target = target
		}
	}

	data, err := catalog.Encode(path, rows, "fr")
	testkit.Must(f, err)
	return testkit.WriteFile(f, path, data)
}

func TestImportIsThreeWay(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Theirs", "Ours", "Both", "Emptied"}})
	f.save(f.edit("Theirs", "old"), f.edit("Ours", "old"), f.edit("Both", "old"), f.edit("Emptied", "old"))
	paths := []string{f.exportAndEdit(map[string]string{"Theirs": "file", "Both": "file", "Emptied": ""})}
	f.save(f.edit("Ours", "project"), f.edit("Both", "project"))

	got, err := f.open().Import(f.task, "fr", paths, ImportOptions{})
	testkit.Must(t, err)
	if got.Changed != 1 || got.Unchanged != 1 || len(got.Conflicts) != 1 {
		t.Errorf("got %+v, want one each of changed, unchanged and in conflict", got)
	}

	f.want("Theirs", "file", catalog.Translated)
	f.want("Ours", "project", catalog.Translated)
	f.want("Both", "project", catalog.Translated)
	f.want("Emptied", "old", catalog.Translated)
	if c, i := f.line("Both"); !slices.Equal(c.Comments(i), []string{`conflict: "file"`}) {
		t.Errorf("the comments are %q", c.Comments(i))
	}

	_, err = f.open().Import(f.task, "fr", paths, ImportOptions{Overwrite: true})
	testkit.Must(t, err)
	f.want("Both", "file", catalog.Translated)
	if c, i := f.line("Both"); len(c.Comments(i)) > 0 {
		t.Errorf("the settled conflict left %q", c.Comments(i))
	}
}

func TestImportTakesAllRowsOrNone(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}})
	paths := []string{f.exportAndEdit(map[string]string{"One": "Un", "Two": "De\x04ux"})}

	_, err := f.open().Import(f.task, "fr", paths, ImportOptions{})
	testkit.WantError(t, err, "U+0004", "nothing was imported")
	f.want("One", "", catalog.Untranslated)

	_, err = f.open().Import(f.task, "fr", paths, ImportOptions{KeepGoing: true})
	testkit.Must(t, err)
	f.want("One", "Un", catalog.Translated)
}

func TestExportChoosesScripts(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}, "b": {"Three"}})
	out := filepath.Join(t.TempDir(), "out.json")

	count, err := f.open().Export(f.task, "fr", out, ExportOptions{Scripts: []string{"A.*", "a.lin"}})
	if err != nil || count != 2 {
		t.Errorf("exported %d lines (%v), want 2", count, err)
	}

	_, err = f.open().Export(f.task, "fr", out, ExportOptions{Scripts: []string{"a.lin", "c.*"}})
	testkit.WantError(t, err, `no script matches "c.*"`)
}
