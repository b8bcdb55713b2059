package fnt

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/vnkit/vnkit/format/nexasfnt"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// Add draws characters into a font, and lists those that it drew. A letter of codes
// replaces the glyph at its code. Any other is drawn only if its own glyph is empty
// and the outline has it. A font keeps its number of glyphs, so a short one passes
// over the codes beyond its end, and one with no letters to match stays as it is.
func Add(file []byte, from *font.Outline, chars []rune, codes font.Codes) (out []byte, added [][]rune, err error) {
	stored, err := nexasfnt.Parse(file)
	if err != nil {
		return nil, nil, err
	}

	at := places(codes)
	wanted, err := toDraw(stored, from, chars, at)
	if err != nil {
		return nil, nil, err
	}

	models := decode(stored, modelPlaces())
	maker := font.NewCellMaker(models, from)
	if maker == nil || wanted == nil {
		return file, [][]rune{nil}, nil
	}

	half, full, proportional := cellWidths(stored, models)
	glyphs := make([]nexasfnt.Glyph, len(wanted))
	err = parallel.Each(len(wanted), func(i int) error {
		width, narrow := full, len(nexasfnt.Code(at[wanted[i]])) == 1
		if narrow {
			width = half
		}

		g, ok := maker.Glyph(wanted[i], width, narrow && proportional)
		if !ok {
			return fmt.Errorf("%s cannot be drawn to match this font", font.Spell(wanted[i:i+1]))
		}
		glyphs[i] = encodeGlyph(g)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}

	for i, g := range glyphs {
		if err := stored.SetGlyph(at[wanted[i]], g); err != nil {
			return nil, nil, err
		}
	}
	out, err = stored.MarshalBinary()
	return out, [][]rune{wanted}, err
}

// toDraw returns, in order, those of chars that this font is to get.
func toDraw(stored *nexasfnt.Font, from *font.Outline, chars []rune, at map[rune]int) (wanted []rune, err error) {
	var homeless, moved []rune
	for _, char := range slices.Compact(slices.Sorted(slices.Values(chars))) {
		i, placed := at[char]
		own, standardChar := standard().byChar[char]
		switch {
		case !placed:
			homeless = append(homeless, char)
		case i >= stored.Len():
			continue
		case !standardChar || i != own:
			moved = append(moved, char)
			wanted = append(wanted, char)
		case !shows(stored, char, i) && from.Check([]rune{char}) == nil:
			wanted = append(wanted, char)
		}
	}

	if homeless != nil {
		err = remedy.LetterTable.Errorf("a font has glyphs only for the Shift-JIS codes up to EFFC, and no such code stands for %s", font.Spell(homeless))
	}
	return wanted, errors.Join(err, from.Check(moved))
}

// modelPlaces returns the glyphs by which new ones are matched.
func modelPlaces() map[rune]int {
	models := map[rune]int{}
	for char := ' '; char <= '~'; char++ {
		models[char] = standard().byChar[char]
	}
	for _, char := range font.WideModels + "あ" {
		models[char] = standard().byChar[char]
	}
	return models
}

// cellWidths returns the room of a one-byte and of a two-byte code. In a font whose
// Latin letters differ in width, the first is that of the widest.
func cellWidths(stored *nexasfnt.Font, models *font.Font) (half, full int, proportional bool) {
	half, full = advance(stored, standard().byChar[' ']), stored.Cell().X
	if kana, ok := models.Glyphs['あ']; ok {
		full = kana.Width
	}

	var widths []int
	for _, char := range "HMWim" {
		if g, ok := models.Glyphs[char]; ok {
			widths = append(widths, g.Width)
		}
	}
	if widths == nil {
		return half, full, false
	}
	return slices.Max(widths), full, slices.Min(widths) < slices.Max(widths)
}

// encodeGlyph keeps only the box that has ink.
func encodeGlyph(g font.Glyph) nexasfnt.Glyph {
	m := g.Image
	ink := image.Rectangle{Min: m.Rect.Max, Max: m.Rect.Min}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			if m.Pix[m.PixOffset(x, y)+3] > 0 {
				ink.Min = image.Pt(min(ink.Min.X, x), min(ink.Min.Y, y))
				ink.Max = image.Pt(max(ink.Max.X, x+1), y+1)
			}
		}
	}
	if ink.Empty() {
		return nexasfnt.Glyph{Advance: g.Width}
	}

	pixels := make([]byte, 0, 2*ink.Dx()*ink.Dy())
	for y := ink.Min.Y; y < ink.Max.Y; y++ {
		for x := ink.Min.X; x < ink.Max.X; x++ {
			at := m.PixOffset(x, y)
			pixels = append(pixels, m.Pix[at], m.Pix[at+3])
		}
	}
	return nexasfnt.Glyph{Bounds: ink, Advance: g.Width, Pixels: pixels}
}
