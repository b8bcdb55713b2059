// Package preview draws a message as its game's text box would lay it out.
package preview

import (
	"bytes"
	"image"
	"image/png"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/typeset"
	"github.com/vnkit/vnkit/internal/typeset/font"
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
	// or its image, is nil when the font's pictures are not at hand.
	Glyph func(rune) (image *image.NRGBA, shift int, ok bool)
	// Has reports whether the game can show a character. Nil allows all.
	Has func(rune) bool
	// Outline, if set, is tried first for characters with no Glyph image.
	Outline *font.Outline

	fonts outlines
}

// A Line is one message.
type Line struct {
	// Text is as shipped: wrapped, with its markup.
	Speaker, Text string
	// Box, if it is set, takes the place of the stage's.
	Box *typeset.Box
	// Boxed says that the box's bounds apply.
	Boxed bool
	// Markup names the syntax of Text, as for Engine.Syntax.
	Markup string
}

// Draw returns an opaque picture of a line.
func (s *Stage) Draw(line Line) *image.RGBA {
	s.fonts.once.Do(func() { s.fonts.open(s.Outline, systemFonts()) })
	return s.layOut(line).paint()
}

// PNG returns the picture of a line as a PNG file.
func (s *Stage) PNG(line Line) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&out, s.Draw(line)) // Only an empty picture could fail.
	return out.Bytes()
}
