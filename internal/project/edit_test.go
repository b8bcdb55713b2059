package project

import (
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSaveWritesNothingOnAConflict(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}, "b": {"Two"}})
	sound, late := f.edit("One", "Un"), f.edit("Two", "mine")
	f.translate("Two", "theirs")

	if got := f.save(sound, late); !slices.Equal(got, []string{late.ID}) {
		t.Errorf("the conflicts are %q, want %s", got, late.ID)
	}
	f.want("One", "", catalog.Untranslated)
	f.want("Two", "theirs", catalog.Translated)

	late.Target = "theirs"
	if got := f.save(sound, late); len(got) > 0 {
		t.Errorf("the same translation twice is a conflict in %q", got)
	}
	f.want("One", "Un", catalog.Translated)
}

func TestDismissRemovesOnlyAConflict(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	edit := f.edit("One", "Un")
	edit.Aside = "Une"
	f.save(edit)
	f.replace(CatalogName("fr", edit.Script), "# conflict", "# a note\n# conflict")

	for _, comment := range []string{"a note", `conflict: "Une"`} {
		testkit.Must(t, f.open().Dismiss(f.task, "fr", edit.Script, edit.ID, comment))
	}
	if c, i := f.line("One"); !slices.Equal(c.Comments(i), []string{"a note"}) {
		t.Errorf("the comments are %q", c.Comments(i))
	}
}
