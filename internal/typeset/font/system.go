package font

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/typeset/truetype"
)

// SystemFont returns a TrueType font for a game that has Windows draw its Shift-JIS
// text. Each letter of the tables stands at the character that Windows makes of its code,
// and the rest of Shift-JIS is there as far as the outline has it. Every glyph is
// centred in a half or a full cell, by the length of its code, and narrowed if need be.
func (o *Outline) SystemFont(family string, tables ...Codes) ([]byte, error) {
	letters := map[rune]rune{}
	for _, codes := range tables {
		some, err := lettersByCharacter(codes)
		if err := errors.Join(err, o.Check(slices.Sorted(maps.Keys(codes)))); err != nil {
			return nil, err
		}
		maps.Copy(letters, some)
	}

	out := truetype.Font{
		Family:    family,
		Copyright: o.notices(sfnt.NameIDCopyright),
		Licence:   o.notices(sfnt.NameIDLicense),
		// These are the proportions of Windows' own Japanese fonts.
		Ascent: truetype.Em * 220 / 256, Descent: truetype.Em * 36 / 256,
	}

	for char := rune(' '); char < 0xFFFF; char++ {
		size := charset.ShiftJIS.Size(char)
		if size == 0 || unicode.IsControl(char) {
			continue
		}

		letter, moved := letters[char]
		if !moved {
			letter = char
		}
		i := o.sourceOf(letter)
		if i < 0 {
			continue
		}

		g := o.sources[i].cellGlyph(letter, size*truetype.Em/2)
		g.Char = char
		out.Glyphs = append(out.Glyphs, g)

		// Windows may cut off what passes the ascent or the descent, such as the accents of Ễ.
		if moved || char <= unicode.MaxASCII {
			b := g.Bounds()
			out.Ascent, out.Descent = max(out.Ascent, b.Max.Y), max(out.Descent, -b.Min.Y)
		}
	}
	return out.Bytes()
}

// lettersByCharacter returns each letter under the character that Windows makes of its code.
func lettersByCharacter(codes Codes) (map[rune]rune, error) {
	letters := map[rune]rune{}
	var undefined []rune
	for _, letter := range slices.Sorted(maps.Keys(codes)) {
		char, _ := utf8.DecodeRuneInString(charset.ShiftJIS.Decode(codes[letter]))
		back, err := charset.ShiftJIS.Encode(string(char))
		_, taken := letters[char]
		if err != nil || back != codes[letter] || taken || unicode.IsControl(char) {
			undefined = append(undefined, letter)
			continue
		}
		letters[char] = letter
	}

	if undefined != nil {
		return nil, fmt.Errorf("a system font needs a code that Windows turns into a character of its own; give another to %s", Spell(undefined))
	}
	return letters, nil
}

// notices gathers one entry of the sources' name tables. Licences ask that theirs be passed on.
func (o *Outline) notices(id sfnt.NameID) string {
	var all []string
	for _, s := range o.sources {
		text, err := s.font.Name(nil, id)
		if err == nil && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return strings.Join(all, "\n\n")
}

// cellGlyph returns a character that the source has, in a cell of so many font units.
func (s *source) cellGlyph(r rune, cell int) truetype.Glyph {
	const units = truetype.Em / outlineEm
	segments, advance, _ := s.segments(r)
	advance *= units

	squeeze := float64(cell) / math.Max(advance, float64(cell))
	left := (float64(cell) - squeeze*advance) / 2
	at := func(q fixed.Point26_6) truetype.Point {
		p := loadedPoint(q)
		return truetype.Point{X: left + squeeze*units*p.x, Y: units * (outlineBaseline - p.y)}
	}

	g := truetype.Glyph{Advance: cell}
	for _, segment := range segments {
		a, b, c := at(segment.Args[0]), at(segment.Args[1]), at(segment.Args[2])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			g.MoveTo(a)
		case sfnt.SegmentOpLineTo:
			g.LineTo(a)
		case sfnt.SegmentOpQuadTo:
			g.QuadTo(a, b)
		case sfnt.SegmentOpCubeTo:
			g.CubeTo(a, b, c)
		}
	}
	return g
}
