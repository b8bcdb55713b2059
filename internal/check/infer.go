package check

import (
	"slices"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/typeset"
)

// enoughSources is how many different texts it takes to say anything of a box.
const enoughSources = 8

// A Source is a text of the game, as the player sees it at one time.
type Source struct {
	Syntax *markup.Syntax
	Text   string
}

// Sources holds the different texts that share a box.
type Sources map[Source]bool

// Add takes in the whole message that a row is part of.
func (s Sources) Add(e *engine.Engine, row catalog.Row) {
	s[Source{e.Syntax(row.Markup), wholeSource(row)}] = true
}

// Infer returns a box that holds every source, measured as ruler measures. It has
// no bounds if the sources are too few. Where the game wraps this text itself, a
// source counts as it is once wrapped.
func (s Sources) Infer(ruler typeset.Box, gameWraps bool) (width, lines int) {
	var count int
	var brokenAt []int // the widest row that ends in a break, of each source with one
	for source := range s {
		widths := ruler.Widths(source.Syntax, source.Text)
		if slices.Max(widths) == 0 {
			continue
		}

		count++
		width, lines = max(width, slices.Max(widths)), max(lines, len(widths))
		if len(widths) > 1 {
			brokenAt = append(brokenAt, slices.Max(widths[:len(widths)-1]))
		}
	}

	switch {
	case count < enoughSources:
		return 0, 0
	case lines == 1:
		// Nothing shows that a text reaches the edge. The fewer there are, the
		// more room is likely to be left: half as much again for the fewest.
		return width + width*enoughSources/2/count, 1
	case gameWraps && len(brokenAt) >= enoughSources:
		// A writer breaks a row before the edge. The few rows that are much wider
		// were left for the game to break.
		slices.Sort(brokenAt)
		ruler.Width = brokenAt[len(brokenAt)*9/10]
		return s.wrappedSize(ruler)
	}
	return width, lines
}

// wrappedSize returns what the sources need if they are wrapped to about that box.
func (s Sources) wrappedSize(box typeset.Box) (width, lines int) {
	width = box.Width
	for source := range s {
		widths := box.Widths(source.Syntax, box.Wrap(source.Syntax, source.Text))
		width, lines = max(width, slices.Max(widths)), max(lines, len(widths))
	}
	return width, lines
}
