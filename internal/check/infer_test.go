package check

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/engine/nexas"
	"github.com/vnkit/vnkit/internal/typeset"
)

// sourcesLike returns n texts of one size, which differ in the letter that "#" stands for.
func sourcesLike(n int, pattern string) Sources {
	sources := Sources{}
	for i := range n {
		sources[Source{nexas.Engine.Markup, strings.ReplaceAll(pattern, "#", string(rune('一'+i)))}] = true
	}
	return sources
}

func TestInferredSizes(t *testing.T) {
	runOn := sourcesLike(20, "#####@n##")
	runOn[Source{nexas.Engine.Markup, strings.Repeat("あ", 15)}] = true

	for name, c := range map[string]struct {
		sources      Sources
		gameWraps    bool
		width, lines int
	}{
		"too few":              {sourcesLike(7, "#####"), false, 0, 0},
		"few, never broken":    {sourcesLike(8, "#####"), false, 15, 1},
		"many, never broken":   {sourcesLike(100, "#####"), false, 10, 1},
		"broken":               {sourcesLike(8, "##@n#####@k"), false, 10, 2},
		"one runs on":          {runOn, false, 30, 2},
		"the game breaks that": {runOn, true, 10, 3},
	} {
		if width, lines := c.sources.Infer(typeset.Box{}, c.gameWraps); width != c.width || lines != c.lines {
			t.Errorf("%s: got %d by %d, want %d by %d", name, width, lines, c.width, c.lines)
		}
	}
}

func TestEverySourceFitsItsInferredBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"あ", "いう。", "word ", "unbreakableword", "@n", "@k", "@r漢@かん@", " "}
	for range 300 {
		sources := Sources{}
		for range 30 {
			var text strings.Builder
			for range 1 + random.IntN(25) {
				text.WriteString(parts[random.IntN(len(parts))])
			}
			sources[Source{nexas.Engine.Markup, text.String()}] = true
		}

		var box typeset.Box
		gameWraps := random.IntN(2) == 0
		box.Width, box.Lines = sources.Infer(box, gameWraps)
		box.Unbroken = !gameWraps
		for s := range sources {
			widths := box.Widths(s.Syntax, box.Wrap(s.Syntax, s.Text))
			if slices.Max(widths) > box.Width || len(widths) > box.Lines {
				t.Fatalf("%q has rows of %v, in a box of %d by %d", s.Text, widths, box.Width, box.Lines)
			}
		}
	}
}
