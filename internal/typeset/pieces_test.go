package typeset

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/engine/nexas"
)

func TestSignsStayWithTheirWords(t *testing.T) {
	for text, want := range map[string]string{
		"some 12345 %":   "some@n12345 %",
		"some 12345 €":   "some@n12345 €",
		"Alors Quoi ?":   "Alors@nQuoi ?",
		"dit « Oui »":    "dit@n« Oui »",
		"il dit « Oui »": "il dit@n« Oui »",
		"er sagte »Ja«":  "er sagte@n»Ja«",
		"it is all %d":   "it is all@n%d",
	} {
		if got := (Box{Width: 10}).Wrap(nexas.Engine.Markup, text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestPiecesWrapAsTheirWholeDoes(t *testing.T) {
	syntax, box := nexas.Engine.Markup, Box{Width: 10}
	parts := []string{"one", "three", " ", " ", "あ", "。", "@k", "@n"}
	bare := strings.NewReplacer("@n", "", " ", "")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		pieces := make([]string, 1+random.IntN(4))
		for i := range pieces {
			for range random.IntN(6) {
				pieces[i] += parts[random.IntN(len(parts))]
			}
		}

		wrapped := box.WrapPieces(syntax, pieces)
		if syntax.Plain(strings.Join(wrapped, "")) != syntax.Plain(box.Wrap(syntax, strings.Join(pieces, ""))) {
			t.Fatalf("%q gives %q, whose rows are not those of the whole", pieces, wrapped)
		}
		for i := range pieces {
			if bare.Replace(wrapped[i]) != bare.Replace(pieces[i]) {
				t.Fatalf("%q gives %q, in which words have changed pieces", pieces, wrapped)
			}
		}
	}
}
