// Package preview draws a message as its game's text box would lay it out.
package preview

import (
	"image"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/typeset"
)

// A Stage is a game's box and font. It is safe for concurrent use if its
// functions are. Do not copy or change one after its first Draw.
type Stage struct {
	Profile *engine.Profile
	// Box counts "pixels" or "columns". Its Measure alone decides widths.
	Box typeset.Box
	// Height is that of a glyph's cell, when Box counts pixels.
	Height int
	// Glyph returns the game's own glyph, white with alpha, and how far to the
	// right of the pen it goes; ok is false if the font lacks it. The function,
	// or its image, is nil when the atlas is not at hand.
	Glyph func(rune) (image *image.NRGBA, shift int, ok bool)
	// Has reports whether the game can show a character. Nil allows all.
	Has func(rune) bool
	// Outlines are TTF or OTF files, tried first for characters with no Glyph image.
	Outlines [][]byte

	fonts outlines
}

// A Line is one message.
type Line struct {
	// Text is as shipped: wrapped, with its markup.
	Speaker, Text string
	// Boxed says that the box's bounds apply, as they do to dialogue.
	Boxed bool
}

// Draw returns an opaque picture of a line.
func (s *Stage) Draw(line Line) *image.NRGBA {
	s.fonts.once.Do(func() { s.fonts.open(s.Outlines, systemFonts()) })
	return s.layOut(line).paint()
}
