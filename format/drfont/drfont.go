// Package drfont reads and writes the glyph tables of Danganronpa's font.pak.
// A table says where each character lies in an atlas, which is a separate image.
package drfont

import (
	"bytes"
	"encoding/binary"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// None stands in Table.Map for a character that has no glyph.
const None = 0xFFFF

const (
	magic      = "tFpS"
	version    = 4
	headerSize = 32
	glyphSize  = 16
	codeUnits  = 1 << 16
)

// A Table is a parsed glyph table. It is a format.Script.
type Table struct {
	// Map gives, for each UTF-16 code unit, an index into Glyphs or None.
	// Code units past its end have no glyph.
	Map     []uint16
	Glyphs  []Glyph
	Unknown [2]uint32 // the last two fields of the header
	Trailer []byte    // what follows the glyphs: padding
}

// A Glyph is a rectangle of the atlas, measured from the top left.
type Glyph struct {
	Char          uint16 // a label only: the game goes by Table.Map
	X, Y          uint16
	Width, Height uint16
	// Adjust is 0 for most PC glyphs. Index 3 is probably a horizontal shift.
	Adjust [6]int8
}

type header struct {
	Magic            [4]byte
	Version          uint32
	Glyphs, GlyphsAt uint32
	MapLength, MapAt uint32
	Unknown          [2]uint32
}

// Info names the format.
func (*Table) Info() format.Info { return format.Info{Format: "drfont", Variant: "standard"} }

// Parse reads a table.
func Parse(data []byte) (*Table, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, fault.Unrecognized("not a glyph table")
	}
	if err := binio.CheckScriptSize(int64(len(data))); err != nil {
		return nil, err
	}

	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return nil, fault.Corrupt(int64(len(data)), "the glyph table ends within its header; was the file cut short?")
	}

	end := int64(h.GlyphsAt) + glyphSize*int64(h.Glyphs)
	switch {
	case h.Version != version:
		return nil, fault.Unsupported("the glyph table is of version %d, and only %d is known", h.Version, version)
	case h.MapLength > codeUnits || h.Glyphs > None:
		return nil, fault.Corrupt(8, "the glyph table claims %d glyphs for %d characters, which 16 bits cannot number", h.Glyphs, h.MapLength)
	case h.MapAt != headerSize || h.GlyphsAt != headerSize+2*h.MapLength:
		return nil, fault.Corrupt(12, "the glyph table's map (at byte %d) and glyphs (at byte %d) do not follow its header", h.MapAt, h.GlyphsAt)
	case end > int64(len(data)):
		return nil, fault.Corrupt(int64(len(data)), "the glyph table ends at byte %d, but the file has %d; was it cut short?", end, len(data))
	}

	t := &Table{Map: make([]uint16, h.MapLength), Glyphs: make([]Glyph, h.Glyphs), Unknown: h.Unknown, Trailer: bytes.Clone(data[end:])}
	// The sizes are checked, so neither can fail.
	_, _ = binary.Decode(data[h.MapAt:], binary.LittleEndian, t.Map)
	_, _ = binary.Decode(data[h.GlyphsAt:], binary.LittleEndian, t.Glyphs)
	if c := t.firstStray(); c >= 0 {
		return nil, fault.Corrupt(int64(headerSize+2*c), "U+%04X is mapped to glyph %d, but the table has %d", c, t.Map[c], len(t.Glyphs))
	}
	return t, nil
}

// firstStray returns the first character whose glyph does not exist, or -1.
func (t *Table) firstStray() int {
	for c, index := range t.Map {
		if index != None && int(index) >= len(t.Glyphs) {
			return c
		}
	}
	return -1
}

// MarshalBinary returns the file.
func (t *Table) MarshalBinary() ([]byte, error) {
	if len(t.Map) > codeUnits || len(t.Glyphs) > None {
		return nil, fault.Unsupported("a glyph table cannot hold %d glyphs for %d characters", len(t.Glyphs), len(t.Map))
	}
	if c := t.firstStray(); c >= 0 {
		return nil, fault.Unsupported("U+%04X is mapped to glyph %d, but the table has %d", c, t.Map[c], len(t.Glyphs))
	}

	h := header{
		Magic: [4]byte([]byte(magic)), Version: version,
		Glyphs: uint32(len(t.Glyphs)), GlyphsAt: uint32(headerSize + 2*len(t.Map)),
		MapLength: uint32(len(t.Map)), MapAt: headerSize,
		Unknown: t.Unknown,
	}

	var out []byte
	for _, part := range []any{h, t.Map, t.Glyphs} {
		out, _ = binary.Append(out, binary.LittleEndian, part) // fails only on types of no fixed size
	}
	out = append(out, t.Trailer...)
	return out, binio.CheckScriptSize(int64(len(out)))
}
