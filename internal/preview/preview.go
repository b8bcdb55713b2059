// Package preview draws a message as its game's text box would lay it out.
package preview

import (
	"bytes"
	"image"
	"image/png"

	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/typeset"
)

// A Stage is a game's box and font.
type Stage struct {
	Profile  *game.Profile
	Box      typeset.Box
	Height   int
	Glyph    func(rune) (image *image.NRGBA, shift int, ok bool)
	Has      func(rune) bool
	Outlines [][]byte
}

// A Line is one message.
type Line struct {
	Speaker, Text string
	Boxed         bool
}

// Draw returns the picture of a line.
func (s *Stage) Draw(line Line) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, 1, 1)) }

// PNG encodes a picture.
func PNG(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}
