package nexasfnt

import (
	"bytes"
	"compress/zlib"
	"image"
	"io"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

const (
	magic       = "FNT\x00"
	versionMark = "DATA VER-"
	// Some headers end with extraSize bytes of unknown meaning, which start with extraMark.
	extraMark = "\x00\xFF\xFF\x00"
	extraSize = 13

	maxGlyphs = 1 << 16
)

// The variants, as Info names them.
const (
	unversioned  = "unversioned"
	versioned    = "0x0101"
	withAdvances = "0x0103"
)

// Parse reads a font.
func Parse(data []byte) (*Font, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, fault.Unrecognized("not a NeXAS font")
	}
	if len(data) > limits.Decoded {
		return nil, fileTooLarge(len(data))
	}

	f := &Font{}
	r := binio.FromBytes(data)
	f.readHeader(r, data)

	sizesAt := r.Offset()
	size, packedSize := r.Uint32(), r.Uint32()
	switch {
	case r.Err() != nil:
		return nil, r.Err()
	case int64(packedSize) > r.Left():
		return nil, fault.Corrupt(sizesAt+4, "the glyph table takes %d bytes, but the file has %d left; was it cut short?", packedSize, r.Left())
	case size%uint32(f.recordSize()) != 0:
		return nil, fault.Corrupt(sizesAt, "a glyph table of %d bytes is no whole number of %d-byte records", size, f.recordSize())
	case size/uint32(f.recordSize()) > maxGlyphs:
		return nil, fault.Unsupported("the font claims %d glyphs, over the limit of %d", size/uint32(f.recordSize()), maxGlyphs)
	}

	f.header = bytes.Clone(data[:sizesAt])
	f.packed = bytes.Clone(r.Bytes(int(packedSize)))
	f.pixels = bytes.Clone(data[r.Offset():])

	var err error
	f.table, err = inflate(f.packed, size)
	if err != nil {
		return nil, fault.Corrupt(sizesAt+8, "the glyph table does not unpack: %v", err)
	}
	if len(f.table) != int(size) {
		return nil, fault.Corrupt(sizesAt, "the glyph table does not unpack to the %d bytes that the header gives", size)
	}

	if err := f.checkGlyphs(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Font) readHeader(r *binio.Reader, data []byte) {
	comesNext := func(mark string) bool { return r.Err() == nil && bytes.HasPrefix(data[r.Offset():], []byte(mark)) }
	r.Skip(int64(len(magic)))

	f.variant = unversioned
	if comesNext(versionMark) {
		r.Skip(int64(len(versionMark)))
		version, variant := r.Uint16(), r.Uint16()
		switch {
		case version == 1 && variant == 0x0101:
			f.variant = versioned
		case version == 1 && variant == 0x0103:
			f.variant = withAdvances
			r.CString() // This names the font that the glyphs were drawn from.
		default:
			r.Fail(fault.Unsupported("the font is of version %d, variant 0x%04X; only 0x0101 and 0x0103 of version 1 are known", version, variant))
		}
	}

	cellAt := r.Offset()
	width, height := r.Uint32(), r.Uint32()
	if min(width, height) == 0 {
		r.Fail(fault.Corrupt(cellAt, "the font's cell is %dx%d pixels, and can hold nothing", width, height))
	}
	if max(width, height) > limits.Glyph {
		r.Fail(fault.Unsupported("the font's cell is %dx%d pixels, over the limit of %d a side", width, height, limits.Glyph))
	}
	f.cell = image.Pt(int(width), int(height))

	if comesNext(extraMark) {
		r.Skip(extraSize)
	}
}

// inflate stops one byte past size, which is enough to show that size is wrong.
func inflate(packed []byte, size uint32) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(size)+1))
}

func (f *Font) checkGlyphs() error {
	// Glyphs may share pixels, so a small file could stand for any amount of drawing.
	area := 0
	for i := range f.Len() {
		g, _, end := f.locate(i)
		if !withinLimit(g) {
			return tooLarge(i, g)
		}
		if end > int64(len(f.pixels)) {
			return fault.Corrupt(fault.Nowhere, "glyph %d ends at byte %d of the pixels, which have %d; was the file cut short?", i, end, len(f.pixels))
		}

		if !g.Bounds.Empty() {
			drawn := g.Bounds.Union(image.Rect(0, 0, max(g.Advance, f.cell.X), f.cell.Y))
			area += drawn.Dx() * drawn.Dy()
		}
		if area > limits.Pixels {
			return fault.Unsupported("the glyphs' cells together are over the limit of %d pixels", limits.Pixels)
		}
	}
	return nil
}

func withinLimit(g Glyph) bool {
	b := g.Bounds
	return min(b.Dx(), b.Dy(), g.Advance) >= 0 && max(b.Dx(), b.Dy(), g.Advance, b.Min.X, -b.Min.X, b.Min.Y, -b.Min.Y) <= limits.Glyph
}

func tooLarge(i int, g Glyph) error {
	return fault.Unsupported("glyph %d lies at %v and advances by %d, past the limit of %d pixels", i, g.Bounds, g.Advance, limits.Glyph)
}

func fileTooLarge(size int) error {
	return fault.Unsupported("a font of %d bytes is over the limit of %d", size, limits.Decoded)
}
