// Package fnt reads NeXAS's .fnt files as fonts, and draws letters into them.
package fnt

import (
	"image"
	"image/color"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasfnt"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A layout says which glyph of any font belongs to a code, and to a character of Shift-JIS.
type layout struct {
	byCode map[string]int
	byChar map[rune]int
}

var standard = sync.OnceValue(func() layout {
	l := layout{map[string]int{}, map[rune]int{}}
	for i := 0; nexasfnt.Code(i) != ""; i++ {
		code := nexasfnt.Code(i)
		l.byCode[code] = i

		// Of two codes for one character, the one that is written counts.
		char, _ := utf8.DecodeRuneInString(charset.ShiftJIS.Decode(code))
		if written, _ := charset.ShiftJIS.Encode(string(char)); written == code {
			l.byChar[char] = i
		}
	}
	return l
})

// places returns the glyph of each character, once some letters have been given codes.
func places(codes font.Codes) map[rune]int {
	all := map[rune]int{}
	taken := map[int]bool{}
	for letter, code := range codes {
		if i, ok := standard().byCode[code]; ok {
			all[letter], taken[i] = i, true
		}
	}

	for char, i := range standard().byChar {
		if codes[char] == "" && !taken[i] {
			all[char] = i
		}
	}
	return all
}

// Read returns the one font of a file. A letter of codes has the glyph at its code,
// whatever that shows, and the character whose code that was has none.
func Read(f *vfs.File, codes font.Codes) ([]*font.Font, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	stored, err := nexasfnt.Parse(data)
	if err != nil {
		return nil, f.Blame(err)
	}

	read := decode(stored, places(codes))
	read.Name = "font " + f.Base()
	return []*font.Font{read}, nil
}

// Describe parses a font, and counts its glyphs.
func Describe(data []byte) (format.Script, int, error) {
	stored, err := nexasfnt.Parse(data)
	if err != nil {
		return nil, 0, err
	}
	return stored, stored.Len(), nil
}

// decode returns the characters that have a picture, and the spaces.
func decode(stored *nexasfnt.Font, places map[rune]int) *font.Font {
	f := &font.Font{Height: stored.Cell().Y, Glyphs: map[rune]font.Glyph{}}
	for char, i := range places {
		if shows(stored, char, i) {
			f.Glyphs[char] = decodeGlyph(stored, i)
		}
	}
	return f
}

func shows(stored *nexasfnt.Font, char rune, i int) bool {
	return i < stored.Len() && (!stored.Glyph(i).Bounds.Empty() || unicode.IsSpace(char))
}

// decodeGlyph widens the cell for a picture that sticks out at a side.
func decodeGlyph(stored *nexasfnt.Font, i int) font.Glyph {
	g, width := stored.Glyph(i), advance(stored, i)
	cell := image.Rect(0, 0, width, stored.Cell().Y).Union(g.Bounds)
	picture := image.NewNRGBA(image.Rect(0, 0, cell.Dx(), stored.Cell().Y))

	for k := range len(g.Pixels) / 2 {
		grey, alpha := g.Pixels[2*k], g.Pixels[2*k+1]
		picture.SetNRGBA(g.Bounds.Min.X+k%g.Bounds.Dx()-cell.Min.X, g.Bounds.Min.Y+k/g.Bounds.Dx(), color.NRGBA{grey, grey, grey, alpha})
	}
	return font.Glyph{Image: picture, Width: width, Shift: cell.Min.X}
}

// advance returns the width that glyph i has stored, or else that of its cell.
func advance(stored *nexasfnt.Font, i int) int {
	if own := stored.Glyph(i).Advance; own > 0 {
		return own
	}

	// A cell that is much higher than wide is a half cell already.
	cell := stored.Cell()
	if len(nexasfnt.Code(i)) == 2 || 3*cell.X <= 2*cell.Y {
		return cell.X
	}
	return (cell.X + 1) / 2
}
