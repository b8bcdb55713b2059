// Package preview draws a message as its game's text box would lay it out.
package preview

import (
	"bytes"
	"image"
	"image/draw"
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

// A Line is what one text box shows.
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

// Draw returns an opaque picture of a message's boxes, one below the other.
func (s *Stage) Draw(lines ...Line) *image.RGBA {
	s.fonts.once.Do(func() { s.fonts.open(s.Outline, systemFonts()) })

	var pictures []*image.RGBA
	var size image.Point
	for i, line := range lines[:min(len(lines), maxBoxes)] {
		c := s.layOut(line)
		c.number, c.boxes = i+1, len(lines)
		c.cut = c.cut || c.number == maxBoxes && c.boxes > maxBoxes

		picture := c.paint()
		pictures = append(pictures, picture)
		size = image.Pt(max(size.X, picture.Rect.Dx()), size.Y+picture.Rect.Dy())
	}
	if len(pictures) == 1 {
		return pictures[0]
	}

	all := canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size})}
	all.fill(all.Rect, backdrop)

	top := 0
	for _, picture := range pictures {
		draw.Draw(all.RGBA, picture.Rect.Add(image.Pt(0, top)), picture, image.Point{}, draw.Src)
		top += picture.Rect.Dy()
	}
	return all.RGBA
}

// PNG returns the picture that Draw makes as a PNG file.
func (s *Stage) PNG(lines ...Line) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&out, s.Draw(lines...)) // Only an empty picture could fail.
	return out.Bytes()
}
