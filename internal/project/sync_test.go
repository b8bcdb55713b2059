package project

import (
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (f *fixture) syncTo(game scenes) Synced {
	f.Helper()
	f.installGame(game)
	counts, err := f.open().Sync(f.task, SyncOptions{})
	testkit.Must(f, err)
	return counts
}

func TestSyncWithTheSameGameWritesNothing(t *testing.T) {
	game := scenes{"a": {"One", "Two"}}
	f := newFixture(t, game)
	f.translate("One", "Un")

	if got := f.syncTo(game); got != (Synced{Kept: 1}) {
		t.Errorf("got %+v, want one kept line and no more", got)
	}
}

func TestSyncFollowsMovedLines(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}, "b": {"Three"}})
	f.save(f.edit("One", "Un"), f.edit("Two", "Deux"))

	if got := f.syncTo(scenes{"a": {"Zero", "One"}, "b": {"Three", "Two"}}); got.Moved != 2 || got.New != 1 || got.Obsolete != 0 {
		t.Errorf("got %+v, want 2 moved and 1 new", got)
	}
	f.want("Zero", "", catalog.Untranslated)
	f.want("One", "Un", catalog.Translated)
	f.want("Two", "Deux", catalog.Translated)
}

func TestSyncMarksAnEditedLineFuzzy(t *testing.T) {
	const before, after = "The door is locked.", "The door is locked!"
	f := newFixture(t, scenes{"a": {"One", before}})
	f.translate(before, "La porte est close.")

	f.syncTo(scenes{"a": {"One", after}})
	f.want(after, "La porte est close.", catalog.Fuzzy)
	if c, i := f.line(after); c.PreviousSource(i) != before {
		t.Errorf("the previous source is %q", c.PreviousSource(i))
	}
}

func TestSyncKeepsADroppedLineUntilItReturns(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two"}})
	f.translate("Two", "Deux")

	if got := f.syncTo(scenes{"a": {"One"}}); got.Obsolete != 1 {
		t.Errorf("got %+v, want 1 obsolete", got)
	}
	testkit.WantText(t, f.read(CatalogName("fr", scriptPath("a"))), `#~ msgstr "Deux"`)

	f.syncTo(scenes{"a": {"One"}, "b": {"Two"}})
	f.want("Two", "Deux", catalog.Translated)
}

func TestSyncRefusesTheProjectsOwnTranslation(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Seven"}})
	f.translate("Seven", "Sept")
	f.installGame(scenes{"a": {"Sept"}})

	_, err := f.open().Sync(f.task, SyncOptions{})
	testkit.WantError(t, err, "own build")
	f.want("Seven", "Sept", catalog.Translated)
}

func TestSyncAfterAKilledOneKeepsLaterEdits(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}, "b": {"Two"}})
	a, b := CatalogName("fr", scriptPath("a")), CatalogName("fr", scriptPath("b"))
	old := f.read(a)

	// A sync writes one of its two files, and then somebody translates in the other.
	p := f.open()
	testkit.Must(t, p.beginJournal(map[string][]byte{a: []byte("# new\n" + old), b: []byte("# new\n")}, nil, nil))
	testkit.WriteFile(t, p.Path(a), "# new\n"+old)
	f.translate("Two", "Deux")

	f.syncTo(scenes{"a": {"One"}, "b": {"Two"}})
	f.want("Two", "Deux", catalog.Translated)
	if got := f.read(a); got != old {
		t.Errorf("the file of the killed sync stays: %q", got)
	}
}
