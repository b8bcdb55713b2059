// Package font reads Danganronpa's bitmap fonts, and adds glyphs to them that
// match those that are there.
package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"unicode/utf16"

	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// Fallback is what the game draws for a character that has no glyph.
const Fallback = '≡'

const (
	// shiftField is where drfont.Glyph.Adjust has the horizontal shift.
	shiftField = 3
)

// names are those of a font.pak's fonts, in order.
var names = []string{"dialogue font", "large font"}

// A Font is a glyph table, with its atlas where we can read that.
type Font struct {
	Name    string // such as "dialogue font"
	table   *drfont.Table
	texture *tga.Image
	atlas   *image.NRGBA
}

// A Glyph is the picture of a character.
type Glyph struct {
	// Image is the whole cell, from (0, 0). It is shared: do not modify it.
	// It is nil for a font with no atlas.
	Image *image.NRGBA
	Width int
	Shift int // probably moves the glyph sideways; 0 on nearly all
}

// ParseTable reads a glyph table that has no atlas.
func ParseTable(data []byte) (*Font, error) {
	table, err := drfont.Parse(data)
	if err != nil {
		return nil, err
	}

	for i, g := range table.Glyphs {
		if max(g.Width, g.Height) > limits.Glyph {
			return nil, fault.Unsupported("glyph %d (U+%04X) is %dx%d pixels, over the limit of %d a side", i, g.Char, g.Width, g.Height, limits.Glyph)
		}
	}
	return &Font{Name: "font", table: table}, nil
}

// ParsePAK reads a font.pak: the dialogue font, and then the large one.
func ParsePAK(data []byte) ([]*Font, error) {
	_, fonts, err := openPAK(data)
	return fonts, err
}

func openPAK(data []byte) (*pak.Reader, []*Font, error) {
	archive, err := pak.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	if len(archive.Files()) != 2*len(names) {
		return nil, nil, fault.Unrecognized("not a font.pak, which has 4 members (an atlas and a glyph table, twice); this has %d", len(archive.Files()))
	}

	fonts, problems := make([]*Font, len(names)), make([]error, len(names))
	for i, name := range names {
		atlas, atlasErr := binio.ReadFile(archive.Files()[2*i])
		table, tableErr := binio.ReadFile(archive.Files()[2*i+1])
		err = errors.Join(atlasErr, tableErr)
		if err == nil {
			fonts[i], err = parse(name, atlas, table)
		}

		if err != nil {
			problems[i] = fault.In(name, err)
		}
	}

	if err := errors.Join(problems...); err != nil {
		return nil, nil, err
	}
	return archive, fonts, nil
}

func parse(name string, atlas, table []byte) (*Font, error) {
	f, err := ParseTable(table)
	if err != nil {
		return nil, err
	}

	f.Name = name
	if size, ok := bmpSize(atlas); ok {
		return f, f.checkWithin(size)
	}

	f.texture, err = tga.Parse(atlas)
	if err != nil {
		return nil, fault.In("atlas", err)
	}
	f.atlas = f.texture.NRGBA()
	return f, f.checkWithin(f.atlas.Rect.Size())
}

// bmpSize reads the size of a PSP atlas.
func bmpSize(data []byte) (size image.Point, ok bool) {
	if len(data) < 26 || string(data[:2]) != "BM" {
		return size, false
	}
	width, height := int32(binary.LittleEndian.Uint32(data[18:])), int32(binary.LittleEndian.Uint32(data[22:]))
	return image.Pt(int(width), int(max(height, -height))), true
}

func (f *Font) checkWithin(size image.Point) error {
	var problems []error
	for i, g := range f.table.Glyphs {
		if end := cell(g).Max; (end.X > size.X || end.Y > size.Y) && len(problems) < limits.Reported {
			problems = append(problems, fault.Corrupt(fault.Nowhere, "glyph %d (U+%04X) reaches (%d, %d), outside the %dx%d atlas; do the table and the atlas belong together?",
				i, g.Char, end.X, end.Y, size.X, size.Y))
		}
	}
	return errors.Join(problems...)
}

func cell(g drfont.Glyph) image.Rectangle {
	return image.Rect(0, 0, int(g.Width), int(g.Height)).Add(image.Pt(int(g.X), int(g.Y)))
}

// Has reports whether the font has a glyph for r.
func (f *Font) Has(r rune) bool {
	return r >= 0 && int(r) < len(f.table.Map) && f.table.Map[r] != drfont.None && !utf16.IsSurrogate(r)
}

// Glyph returns the glyph for r.
func (f *Font) Glyph(r rune) (Glyph, bool) {
	if !f.Has(r) {
		return Glyph{}, false
	}

	record := f.table.Glyphs[f.table.Map[r]]
	g := Glyph{Width: int(record.Width), Shift: int(record.Adjust[shiftField])}
	if f.atlas != nil {
		g.Image = f.atlas.SubImage(cell(record)).(*image.NRGBA)
		g.Image.Rect = g.Image.Rect.Sub(g.Image.Rect.Min)
	}
	return g, true
}

// Chars returns the characters that have a glyph, in order.
func (f *Font) Chars() []rune {
	var chars []rune
	for r := range rune(len(f.table.Map)) {
		if f.Has(r) {
			chars = append(chars, r)
		}
	}
	return chars
}

// height returns the commonest height of a cell.
func (f *Font) height() int {
	var counts [limits.Glyph + 1]int
	best := 0
	for _, g := range f.table.Glyphs {
		counts[g.Height]++
		if counts[g.Height] > counts[best] {
			best = int(g.Height)
		}
	}
	return best
}

// spell names characters for a message.
func spell(chars []rune) string {
	var out []byte
	for i, r := range chars[:min(len(chars), limits.Reported)] {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = fmt.Appendf(out, "%q (%U)", string(r), r)
	}

	if more := len(chars) - limits.Reported; more > 0 {
		out = fmt.Appendf(out, " and %d more", more)
	}
	return string(out)
}
