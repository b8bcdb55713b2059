package font

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/text/unicode/norm"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

const (
	sheetWidth  = 1200
	sheetMargin = 16
	cellGap     = 3
)

var (
	sheetGround = image.NewUniform(color.NRGBA{24, 24, 32, 255})
	cellGround  = image.NewUniform(color.NRGBA{44, 44, 60, 255})
)

// A sheet is a specimen that is being laid out.
type sheet struct {
	glyphs   []placedGlyph
	height   int
	fallback rune
}

type placedGlyph struct {
	picture *image.NRGBA
	at      image.Point
	onCell  bool
}

// Sheet returns a PNG specimen of each font: text as the game would set it, and
// then every glyph on its cell. The game draws fallback for a character that it lacks.
func Sheet(fonts []*Font, text string, fallback rune) ([]byte, error) {
	s := &sheet{height: sheetMargin, fallback: fallback}
	for _, f := range fonts {
		if f.NoPictures != nil {
			return nil, fmt.Errorf("there is nothing to draw: %w", f.NoPictures)
		}

		if text != "" {
			s.set(f, []rune(norm.NFC.String(text)), 0)
		}
		s.set(f, f.Chars(), cellGap)
	}

	if s.height > limits.Specimen {
		return nil, fault.Unsupported("the sheet would be %d pixels high, over the limit of %d", s.height, limits.Specimen)
	}

	var out bytes.Buffer
	err := png.Encode(&out, s.paint())
	return out.Bytes(), err
}

// set adds a paragraph. With a gap between the glyphs, each shows its cell.
func (s *sheet) set(f *Font, chars []rune, gap int) {
	pen := image.Pt(sheetMargin, s.height)
	pitch := f.Height + gap
	for _, r := range chars {
		g, ok := f.Glyphs[r]
		if !ok {
			g, ok = f.Glyphs[s.fallback]
		}

		if r == '\n' || pen.X+g.Width > sheetWidth-sheetMargin {
			pen = image.Pt(sheetMargin, pen.Y+pitch)
		}
		if ok && r != '\n' && r != '\r' {
			s.glyphs = append(s.glyphs, placedGlyph{g.Image, pen, gap > 0})
			pen.X += g.Width + gap
		}
	}
	s.height = pen.Y + pitch + sheetMargin
}

func (s *sheet) paint() image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, sheetWidth, s.height))
	draw.Draw(picture, picture.Rect, sheetGround, image.Point{}, draw.Src)

	for _, g := range s.glyphs {
		where := g.picture.Rect.Add(g.at)
		if g.onCell {
			draw.Draw(picture, where, cellGround, image.Point{}, draw.Src)
		}
		draw.Draw(picture, where, g.picture, image.Point{}, draw.Over)
	}
	return picture
}
