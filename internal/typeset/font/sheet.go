package font

import (
	"bytes"
	"errors"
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
)

var (
	sheetGround = image.NewUniform(color.NRGBA{24, 24, 32, 255})
	cellGround  = image.NewUniform(color.NRGBA{44, 44, 60, 255})
)

// Sheet returns a PNG specimen of each font: text as the game would set it, and
// then every glyph on its cell.
func Sheet(fonts []*Font, text string) ([]byte, error) {
	type placed struct {
		glyph  *image.NRGBA
		at     image.Point
		onCell bool
	}

	var all []placed
	y := sheetMargin
	set := func(f *Font, chars []rune, gap int) {
		x, height := sheetMargin, f.height()+gap
		for _, r := range chars {
			g, ok := f.Glyph(r)
			if !ok {
				g, ok = f.Glyph(Fallback)
			}
			if r == '\n' || x+g.Width > sheetWidth-sheetMargin {
				x, y = sheetMargin, y+height
			}

			if ok && r != '\n' && r != '\r' {
				all = append(all, placed{g.Image, image.Pt(x, y), gap > 0})
				x += g.Width + gap
			}
		}
		y += height + sheetMargin
	}

	for _, f := range fonts {
		if f.atlas == nil {
			return nil, errors.New("there is nothing to draw: a sheet takes a font.pak with TGA atlases, which a bare table and the PSP's fonts lack")
		}
		if text != "" {
			set(f, []rune(norm.NFC.String(text)), 0)
		}
		set(f, f.Chars(), 3)
	}

	if y > limits.Specimen {
		return nil, fault.Unsupported("the sheet would be %d pixels high, over the limit of %d", y, limits.Specimen)
	}

	sheet := image.NewRGBA(image.Rect(0, 0, sheetWidth, y))
	draw.Draw(sheet, sheet.Rect, sheetGround, image.Point{}, draw.Src)
	for _, p := range all {
		where := p.glyph.Rect.Add(p.at)
		if p.onCell {
			draw.Draw(sheet, where, cellGround, image.Point{}, draw.Src)
		}
		draw.Draw(sheet, where, p.glyph, image.Point{}, draw.Over)
	}

	var out bytes.Buffer
	err := png.Encode(&out, sheet)
	return out.Bytes(), err
}
