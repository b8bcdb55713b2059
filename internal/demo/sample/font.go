package sample

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/vnkit/vnkit/format/drfont"
)

// FontPAK returns a font.pak drawn from Go Regular: printable ASCII, "àéó" and
// "≡". Each atlas has room for over a hundred more letters.
func FontPAK() []byte { return bytes.Clone(fontPAK()) }

var fontPAK = sync.OnceValue(func() []byte {
	atlas, table := bitmapFont(39, 27, 384)
	largeAtlas, largeTable := bitmapFont(75, 48, 1024)
	return PAK(atlas, table, largeAtlas, largeTable)
})

func bitmapFont(height int, size float64, atlasHeight int) (atlas, table []byte) {
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: size, DPI: 72}))
	sheet := image.NewAlpha(image.Rect(0, 0, 512, atlasHeight))
	t := &drfont.Table{Map: slices.Repeat([]uint16{drfont.None}, '≡'+1), Unknown: [2]uint32{uint32(2*height - 5), 1}}
	var chars []rune
	for r := ' '; r <= '~'; r++ {
		chars = append(chars, r)
	}

	x, y := 0, 0
	for _, r := range append(chars, 'à', 'é', 'ó', '≡') {
		ink, advance, _ := face.GlyphBounds(r)
		left := max(0, -ink.Min.X.Floor())
		width := left + max(advance.Round(), ink.Max.X.Ceil())
		if x+width > sheet.Rect.Dx() {
			x, y = 0, y+height+1
		}

		pen := font.Drawer{Dst: sheet, Src: image.Opaque, Face: face, Dot: fixed.P(x+left, y+height*3/4)}
		pen.DrawString(string(r))
		t.Map[r] = uint16(len(t.Glyphs))
		t.Glyphs = append(t.Glyphs, drfont.Glyph{Char: uint16(r), X: uint16(x), Y: uint16(y), Width: uint16(width), Height: uint16(height)})
		x += width + 2
	}
	return whiteTGA(sheet), marshal(t)
}

// whiteTGA stores coverage as the games do: a palette of white with every
// alpha, and the bottom row first.
func whiteTGA(m *image.Alpha) []byte {
	out := []byte{0, 1, 1, 0, 0, 0, 1, 32, 0, 0, 0, 0}
	out = must(binary.Append(out, binary.LittleEndian, []uint16{uint16(m.Rect.Dx()), uint16(m.Rect.Dy()), 8}))
	for alpha := range 256 {
		out = append(out, 255, 255, 255, byte(alpha))
	}

	for y := m.Rect.Dy() - 1; y >= 0; y-- {
		out = append(out, m.Pix[y*m.Stride:][:m.Stride]...)
	}
	return out
}
