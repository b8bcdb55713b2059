// Package fontpak reads Danganronpa's font.pak, and adds glyphs to it. The file
// holds two fonts, each as an atlas of pictures and then a glyph table.
package fontpak

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"unicode/utf16"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

// shiftField is the index in drfont.Glyph.Adjust of the number that probably
// moves a glyph sideways. It is 0 on nearly all glyphs.
const shiftField = 3

// fontNames are those of a font.pak's fonts, in order.
var fontNames = []string{"dialogue font", "large font"}

var errNoPictures = errors.New("a sheet takes a font.pak with TGA atlases, which a bare table and the PSP's fonts lack")

// A storedFont is a font as a font.pak holds it.
type storedFont struct {
	name  string
	table *drfont.Table
	// The atlas is kept as a file and as pixels. Both are nil unless it is a TGA.
	texture *tga.Image
	atlas   *image.NRGBA
}

// Parse reads a font.pak: the dialogue font, and then the large one.
func Parse(data []byte) ([]*font.Font, error) {
	_, stored, err := openPAK(data)

	var fonts []*font.Font
	for _, f := range stored {
		fonts = append(fonts, f.font())
	}
	return fonts, err
}

func openPAK(data []byte) (*pak.Reader, []*storedFont, error) {
	archive, err := pak.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}

	members := archive.Files()
	if len(members) != 2*len(fontNames) {
		return nil, nil, fault.Unrecognized("not a font.pak, which has 4 members (an atlas and a glyph table, twice); this has %d", len(members))
	}

	fonts := make([]*storedFont, len(fontNames))
	var problems []error
	for i, name := range fontNames {
		fonts[i], err = readMembers(name, members[2*i], members[2*i+1])
		problems = append(problems, fault.In(name, err))
	}

	if err := errors.Join(problems...); err != nil {
		return nil, nil, err
	}
	return archive, fonts, nil
}

func readMembers(name string, atlasFile, tableFile *format.File) (*storedFont, error) {
	atlas, atlasErr := binio.ReadFile(atlasFile)
	table, tableErr := binio.ReadFile(tableFile)
	if err := errors.Join(atlasErr, tableErr); err != nil {
		return nil, err
	}

	f, err := parseTable(name, table)
	if err != nil {
		return nil, err
	}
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

// parseTable returns a font that has no atlas yet.
func parseTable(name string, data []byte) (*storedFont, error) {
	table, err := drfont.Parse(data)
	if err != nil {
		return nil, err
	}

	for i, g := range table.Glyphs {
		if max(g.Width, g.Height) > limits.Glyph {
			return nil, fault.Unsupported("glyph %d (U+%04X) is %dx%d pixels, over the limit of %d a side", i, g.Char, g.Width, g.Height, limits.Glyph)
		}
	}
	return &storedFont{name: name, table: table}, nil
}

// bmpSize reads the size of a PSP atlas.
func bmpSize(data []byte) (size image.Point, ok bool) {
	if len(data) < 26 || string(data[:2]) != "BM" {
		return size, false
	}

	width := int32(binary.LittleEndian.Uint32(data[18:]))
	height := int32(binary.LittleEndian.Uint32(data[22:])) // It is negative if the rows run from the top.
	return image.Pt(int(width), int(max(height, -height))), true
}

func (f *storedFont) checkWithin(size image.Point) error {
	var problems []error
	for i, g := range f.table.Glyphs {
		end := cell(g).Max
		if (end.X > size.X || end.Y > size.Y) && len(problems) < limits.Reported {
			problems = append(problems, fault.Corrupt(fault.Nowhere, "glyph %d (U+%04X) reaches (%d, %d), outside the %dx%d atlas; do the table and the atlas belong together?",
				i, g.Char, end.X, end.Y, size.X, size.Y))
		}
	}
	return errors.Join(problems...)
}

// cell returns where a glyph lies in the atlas.
func cell(g drfont.Glyph) image.Rectangle {
	return image.Rect(0, 0, int(g.Width), int(g.Height)).Add(image.Pt(int(g.X), int(g.Y)))
}

// font returns the font in the form that all engines share.
func (f *storedFont) font() *font.Font {
	shared := &font.Font{Name: f.name, Height: f.height(), Glyphs: map[rune]font.Glyph{}}
	if f.atlas == nil {
		shared.NoPictures = errNoPictures
	}

	for code, index := range f.table.Map {
		if index != drfont.None && !utf16.IsSurrogate(rune(code)) {
			shared.Glyphs[rune(code)] = f.glyph(f.table.Glyphs[index])
		}
	}
	return shared
}

func (f *storedFont) glyph(record drfont.Glyph) font.Glyph {
	g := font.Glyph{Width: int(record.Width), Shift: int(record.Adjust[shiftField])}
	if f.atlas != nil {
		g.Image = f.atlas.SubImage(cell(record)).(*image.NRGBA)
		g.Image.Rect = g.Image.Rect.Sub(g.Image.Rect.Min)
	}
	return g
}

// height returns the commonest height of a cell.
func (f *storedFont) height() int {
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
