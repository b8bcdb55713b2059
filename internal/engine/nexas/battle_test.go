package nexas

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// withTexts gives each string of a file new text, and parses the result.
func withTexts(t testing.TB, kind *engine.Format, text engine.Text, texts []string) engine.Text {
	var edits []engine.Edit
	for i, use := range text.Uses(nil) {
		edits = append(edits, engine.Edit{Use: use, Boxes: texts[i : i+1]})
	}

	model, err := text.Rewrite(nil, nil, edits)
	testkit.Must(t, err)
	data, err := model.MarshalBinary()
	testkit.Must(t, err)
	after, err := kind.Parse(data)
	testkit.Must(t, err)
	return after
}

func textsOf(text engine.Text) (texts []string) {
	for _, use := range text.Uses(nil) {
		texts = append(texts, use.Raw)
	}
	return texts
}

// thereAndBack changes the length of every string, and then restores the file.
func thereAndBack(t testing.TB, kind *engine.Format, text engine.Text, data []byte) {
	var texts []string
	for i := range text.Uses(nil) {
		texts = append(texts, strings.Repeat("x", i*37%90))
	}

	changed := withTexts(t, kind, text, texts)
	if !slices.Equal(textsOf(changed), texts) {
		t.Fatalf("the strings are read back as %q", textsOf(changed))
	}
	if restored, _ := withTexts(t, kind, changed, textsOf(text)).MarshalBinary(); !bytes.Equal(restored, data) {
		t.Fatal("restoring the strings does not restore the file")
	}
}

func TestRealBattleData(t *testing.T) {
	counts := map[string]int{}
	for _, path := range testkit.CorpusFiles(t, "nexas-data", "") {
		data := testkit.ReadFile(t, path)
		for _, kind := range []*engine.Format{mechFormat, arenasFormat} {
			text, err := kind.Parse(data)
			if named, _ := filepath.Match(kind.Names, strings.ToLower(filepath.Base(path))); !named {
				if !errors.Is(err, format.ErrUnrecognized) {
					t.Errorf("%s as %s: %v", path, kind.Name, err)
				}
				continue
			}

			testkit.Must(t, err)
			if text.Info().Variant != filepath.Base(filepath.Dir(path)) {
				t.Errorf("%s is taken for a file of %s", path, text.Info().Variant)
			}
			if all := charset.ShiftJIS.Decode(strings.Join(textsOf(text), " ")); strings.ContainsAny(all, "\uFFFD\x01\n@") {
				t.Errorf("%s offers what is no plain text: %q", path, all)
			}

			thereAndBack(t, kind, text, data)
			counts[filepath.Base(path)] = text.Facts().Counts["weapons"] + text.Facts().Counts["arenas"]
		}
	}

	// These were counted by searching the files for identifiers.
	for name, want := range map[string]int{"sou.mek": 226, "MapGroup.grp": 372, "mapgroup.grp": 142} {
		if counts[name] != want {
			t.Errorf("%s has %d records, want %d", name, counts[name], want)
		}
	}
}

func TestAMechThatIsCutShortIsDamaged(t *testing.T) {
	data := testkit.ReadFile(t, testkit.Corpus(t, "nexas-data", "divex", "Aki.mek"))
	if _, err := parseMech(data[:1000]); !errors.Is(err, format.ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}

func fuzzBattleData(f *testing.F, kind *engine.Format) {
	archive := testkit.ReadFile(f, "testdata", "game", "Battle.pac")
	r, err := pac.NewReader(bytes.NewReader(archive), int64(len(archive)))
	testkit.Must(f, err)
	for _, entry := range r.Files() {
		data, err := binio.ReadFile(entry)
		testkit.Must(f, err)
		f.Add(data)
	}

	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := kind.Parse(data)
		if err == nil {
			thereAndBack(t, kind, text, data)
		} else if _, typed := errors.AsType[*format.Error](err); !typed {
			t.Fatal(err)
		}
	})
}

func FuzzMech(f *testing.F)   { fuzzBattleData(f, mechFormat) }
func FuzzArenas(f *testing.F) { fuzzBattleData(f, arenasFormat) }
