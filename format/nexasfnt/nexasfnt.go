// Package nexasfnt reads and writes the bitmap fonts of NeXAS, its .fnt files.
// A font has no character map: the position of a glyph is its Shift-JIS code.
package nexasfnt

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Font is a parsed .fnt file. It is a format.Script.
type Font struct {
	variant string
	cell    image.Point
	// header is all that comes before the sizes of the glyph table.
	header []byte
	table  []byte
	// packed is the table as the file has it, or nil once that is out of date.
	packed []byte
	pixels []byte
}

// A Glyph is the picture of one code.
type Glyph struct {
	// Bounds is where the picture lies, measured from the top left of the cell.
	Bounds image.Rectangle
	// Advance is how far the pen moves. It is 0 in the variants that do not store it.
	Advance int
	// Pixels holds a grey level and an alpha for each pixel, in rows from the top.
	Pixels []byte
}

var le = binary.LittleEndian

// Info names the format.
func (f *Font) Info() format.Info { return format.Info{Format: "nexasfnt", Variant: f.variant} }

// Cell returns the size of a full-width letter's cell.
func (f *Font) Cell() image.Point { return f.cell }

// Len returns the number of glyphs, empty ones included.
func (f *Font) Len() int { return len(f.table) / f.recordSize() }

func (f *Font) recordSize() int {
	if f.variant == withAdvances {
		return 16
	}
	return 12
}

func (f *Font) record(i int) []byte { return f.table[i*f.recordSize():][:f.recordSize()] }

// locate returns a glyph without its pixels, and where those start and end.
func (f *Font) locate(i int) (g Glyph, start, end int64) {
	record := f.record(i)
	corner := image.Pt(int(int16(le.Uint16(record))), int(int16(le.Uint16(record[2:]))))
	g.Bounds = image.Rect(0, 0, int(le.Uint16(record[4:])), int(le.Uint16(record[6:]))).Add(corner)
	if f.variant == withAdvances {
		g.Advance = int(le.Uint16(record[8:]))
	}

	if g.Bounds.Empty() {
		return g, 0, 0
	}
	start = int64(le.Uint32(record[len(record)-4:]))
	return g, start, start + 2*int64(g.Bounds.Dx())*int64(g.Bounds.Dy())
}

// Glyph returns glyph i, which must be below Len. Do not modify its pixels.
func (f *Font) Glyph(i int) Glyph {
	g, start, end := f.locate(i)
	g.Pixels = f.pixels[start:end:end]
	return g
}

// SetGlyph replaces glyph i. The new pixels go after all others, since another
// glyph may share the old ones.
func (f *Font) SetGlyph(i int, g Glyph) error {
	if f.variant != withAdvances {
		g.Advance = 0
	}

	switch {
	case i < 0 || i >= f.Len():
		return fault.Unsupported("there is no glyph %d in a font of %d", i, f.Len())
	case !withinLimit(g):
		return tooLarge(i, g)
	case len(g.Pixels) != 2*g.Bounds.Dx()*g.Bounds.Dy():
		return fault.Unsupported("glyph %d has %d bytes for %dx%d pixels, which take two each", i, len(g.Pixels), g.Bounds.Dx(), g.Bounds.Dy())
	}

	old := f.Glyph(i)
	if old.Bounds == g.Bounds && old.Advance == g.Advance && bytes.Equal(old.Pixels, g.Pixels) {
		return nil
	}

	record := f.record(i)
	for k, field := range []int{g.Bounds.Min.X, g.Bounds.Min.Y, g.Bounds.Dx(), g.Bounds.Dy()} {
		le.PutUint16(record[2*k:], uint16(field))
	}
	if f.variant == withAdvances {
		le.PutUint16(record[8:], uint16(g.Advance))
	}
	le.PutUint32(record[len(record)-4:], uint32(len(f.pixels)))

	f.pixels = append(f.pixels, g.Pixels...)
	f.packed = nil
	return nil
}

// MarshalBinary returns the file.
func (f *Font) MarshalBinary() ([]byte, error) {
	packed := f.packed
	if packed == nil {
		// Writing to memory cannot fail.
		var buffer bytes.Buffer
		w := zlib.NewWriter(&buffer)
		_, _ = w.Write(f.table)
		_ = w.Close()
		packed = buffer.Bytes()
	}

	sizes := binio.AppendInt32(nil, int32(len(f.table)), int32(len(packed)))
	out := slices.Concat(f.header, sizes, packed, f.pixels)
	if len(out) > limits.Decoded {
		return nil, fileTooLarge(len(out))
	}
	return out, f.checkGlyphs()
}

// The glyphs are those of ASCII, of the half-width kana, and then a row for each first byte.
const (
	asciiGlyphs   = 0x7F - 0x20
	oneByteGlyphs = asciiGlyphs + 0xE0 - 0xA1
	rowGlyphs     = 0xFD - 0x40
	lowRows       = 0xA0 - 0x81
	highRows      = 0xF0 - 0xE0
)

// Code returns the Shift-JIS bytes that glyph i stands for, or "" if there are none.
func Code(i int) string {
	row, second := (i-oneByteGlyphs)/rowGlyphs, byte(0x40+(i-oneByteGlyphs)%rowGlyphs)
	switch {
	case i < 0 || row >= lowRows+highRows:
		return ""
	case i < asciiGlyphs:
		return string([]byte{byte(0x20 + i)})
	case i < oneByteGlyphs:
		return string([]byte{byte(0xA1 + i - asciiGlyphs)})
	case row < lowRows:
		return string([]byte{byte(0x81 + row), second})
	}
	return string([]byte{byte(0xE0 + row - lowRows), second})
}
