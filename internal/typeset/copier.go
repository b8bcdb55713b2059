package typeset

import "strings"

// A copier writes out a text that is made of pieces. Its user may skip parts and
// add others, and it keeps track of where each piece ends.
type copier struct {
	strings.Builder
	text string
	done int // how much of text is copied or skipped
	// ends has the ends in text of the pieces that are not finished, and newEnds
	// has the ends in the copy of those that are.
	ends, newEnds []int
}

func newCopier(text string, pieces []string) *copier {
	c := &copier{text: text}
	c.Grow(len(text) + 8)

	end := 0
	for _, piece := range pieces {
		end += len(piece)
		c.ends = append(c.ends, end)
	}
	return c
}

// copyTo copies the text up to an offset.
func (c *copier) copyTo(offset int) {
	for len(c.ends) > 0 && c.ends[0] <= offset {
		c.newEnds = append(c.newEnds, c.Len()+max(c.ends[0]-c.done, 0))
		c.ends = c.ends[1:]
	}

	c.WriteString(c.text[c.done:offset])
	c.done = offset
}

// finishPiecesBefore copies the rest of each piece that ends by an offset.
func (c *copier) finishPiecesBefore(offset int) {
	for len(c.ends) > 0 && c.ends[0] <= offset {
		c.copyTo(c.ends[0])
	}
}

// pieces returns those of the finished copy.
func (c *copier) pieces() []string {
	pieces := make([]string, len(c.newEnds))
	start := 0
	for i, end := range c.newEnds {
		pieces[i] = c.String()[start:end]
		start = end
	}
	return pieces
}
