package project

import (
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestStatusCountsLinesAndWords(t *testing.T) {
	const marked = "A <CLT 3>brass key<CLT>"
	f := newFixture(t, scenes{"a": {marked, "Two words"}, "b": {"図書室 - now"}})
	unsure := f.edit("Two words", "Deux mots")
	unsure.Fuzzy = true
	f.save(unsure, f.edit(marked, "Une <CLT 3>clef<CLT>"))

	status, err := f.open().Status(f.task, "fr")
	testkit.Must(t, err)

	want := Progress{Lines: 3, Translated: 1, Untranslated: 1, Fuzzy: 1, Words: 9, TranslatedWords: 3}
	if status.Progress != want || len(status.Archives) != 1 || len(status.Archives[0].Scripts) != 2 {
		t.Errorf("got %+v, want %+v in two scripts of one archive", status, want)
	}
}
