package danganronpa

import (
	"bytes"
	"errors"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var (
	fullPuzzle = testkit.Hex("b400 0200 d007 0000 0100  0100 0200 0300 0400 0500 0600  0100 0000  0000 0100  0000 0000")
	demoPuzzle = testkit.Hex("2c01 0200 d007 0000 0100  0100 0200 0300 0400  0100 0000  0000 0000")
)

func TestAPuzzleMustFitToTheLastByte(t *testing.T) {
	for want, data := range map[string][]byte{"(1) (2) ()": fullPuzzle, "(1) ()": demoPuzzle} {
		p, err := parsePuzzle(data)
		if err != nil || p.hints.String() != want {
			t.Errorf("got %v, %v; want %s", p.hints, err, want)
		}

		cut := data[: len(data)-2 : len(data)-2]
		for _, other := range [][]byte{cut, append(cut, 2, 0), append(cut, 0, 0, 0)} {
			if _, err := parsePuzzle(other); !errors.Is(err, format.ErrUnrecognized) {
				t.Errorf("% x gives %v", other, err)
			}
		}
	}
}

func TestHintsFollowAnAnswerOfAnyLength(t *testing.T) {
	original := hints{{1, 3, 5}, {2}, nil}
	for letters, want := range map[int]string{1: "() () ()", 2: "(1) (1) ()", 5: "(1 3 5) (2) ()", 9: "(1 5 9) (3) ()"} {
		if got := original.stretched(5, letters).String(); got != want {
			t.Errorf("%d letters get %s, want %s", letters, got, want)
		}
	}
}

func TestHintsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"(1 4) () (2)", "(4, 1),( ),(2 2) "} {
		if got, err := parseHints(text, 3); err != nil || got.String() != "(1 4) () (2)" {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}

	for _, text := range []string{"(1) (2)", "(0) () ()", "(a) () ()", "1 () () ()", "(99999999999999999999) () ()"} {
		if got, err := parseHints(text, 3); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func fuzzLossless(f *testing.F, kind *engine.Format) {
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := kind.Parse(data)
		if errors.Is(err, format.ErrUnrecognized) {
			return
		}

		testkit.Must(t, err)
		if written, err := text.MarshalBinary(); err != nil || !bytes.Equal(written, data) {
			t.Fatalf("it comes back as % x, %v", written, err)
		}
	})
}

func FuzzPuzzle(f *testing.F) {
	f.Add(fullPuzzle)
	f.Add(demoPuzzle)
	fuzzLossless(f, puzzleFormat)
}

func FuzzHints(f *testing.F) {
	f.Add("(1 4) (1) ()")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parseHints(text, 3)
		if err != nil {
			return
		}
		if again, err := parseHints(first.String(), 3); err != nil || again.String() != first.String() {
			t.Fatalf("%v is read back as %v, %v", first, again, err)
		}
	})
}

func FuzzLocalization(f *testing.F) {
	f.Add(testkit.ReadFile(f, "testdata", "game", "dr_localization.bin"))
	fuzzLossless(f, localizationFormat)
}
