package project

import (
	"slices"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// The fixture is frozen: it pins the file's place, its fields and how it names a line.
func TestHistoryOfTheFirstFormatStillOpens(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Good morning.", "Good night."}})
	p := f.open()
	catalogs, err := p.Catalogs(f.task, "fr")
	testkit.Must(t, err)

	c := catalogs[slices.IndexFunc(catalogs, func(c *Catalog) bool { return c.Path == scriptPath("a") })]
	frozen := testkit.ReadFile(t, "testdata/history-1.json")
	testkit.WriteFile(t, p.Path(".vnkit/history/fr/Dr1/data/us/script/a.lin.po.json"), frozen)

	versions, err := p.EarlierVersions(c, 0)
	testkit.Must(t, err)
	want := []EarlierVersion{
		{"Bonjour à tous.", time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC)},
		{"Salut.", time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)},
	}
	if !slices.Equal(versions, want) {
		t.Errorf("the versions are %v", versions)
	}
}
