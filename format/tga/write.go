package tga

import (
	"bytes"
	"image"
	"slices"
)

// New makes an image in Danganronpa's own flavour: a palette of 256 colours of
// 32 bits, not coded, bottom row first. More colours are treated as in With.
func New(picture *image.NRGBA) (*Image, error) {
	blank := Image{
		header:  header{HasPalette: 1, Type: indexed, PaletteLength: 256, PaletteBits: 32, PixelBits: 8},
		palette: make([]byte, 256*4),
	}
	return blank.With(picture)
}

// With returns an image of picture, which may have any size, in m's flavour and
// with m's id, order of pixels and trailer. Unchanged pixels keep their palette
// indexes, and new colours take the slots that no pixel needs. If nothing has
// changed, it returns m.
//
// No colour is ever altered. Where the flavour cannot hold them all, the result
// is run-length coded 32-bit true colour; its Info tells.
func (m *Image) With(picture *image.NRGBA) (*Image, error) {
	size := picture.Rect.Size()
	if err := checkSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if size == m.Bounds().Size() && m.shows(picture) {
		return m, nil
	}

	out := &Image{header: m.header, id: m.id, palette: m.palette, opaque: m.opaque}
	out.Width, out.Height = uint16(size.X), uint16(size.Y)
	var fits bool
	if m.kind() == indexed {
		// Indexes that share a colour are merged only if their slots are needed.
		fits = out.setIndexes(picture, m) || out.setIndexes(picture, new(Image))
	} else {
		fits = out.setColours(picture, m)
	}

	if !fits {
		out.palette, out.HasPalette, out.FirstIndex, out.PaletteLength, out.PaletteBits = nil, 0, 0, 0, 0
		out.Type, out.PixelBits = trueColour|runLength, 32
		out.Descriptor = m.Descriptor&^alphaBits | 8
		out.opaque = false
		out.setColours(picture, new(Image))
	}
	if out.coded() {
		out.pixels = out.encodeRuns()
	}
	out.trailer = movedTrailer(m, out, !fits)
	return out, nil
}

// shows reports whether m has the pixels of a picture of its size.
func (m *Image) shows(picture *image.NRGBA) bool {
	for y, row := range m.Rows() {
		if !bytes.Equal(row, picture.Pix[y*picture.Stride:][:len(row)]) {
			return false
		}
	}
	return true
}

// setColours stores picture's own colours as the pixels, if they fit. Bits that
// are neither colour nor alpha come from old, which has m's flavour or no pixels.
func (m *Image) setColours(picture *image.NRGBA, old *Image) bool {
	size, origin, layout := m.pixelSize(), picture.Rect.Min, m.layout()
	m.pixels = m.newPixels()
	if old.Bounds() == m.Bounds() {
		old.appendPlain(m.pixels[:0])
	}

	for y := range int(m.Height) {
		for x := range int(m.Width) {
			if !layout.put(m.pixels[m.place(x, y)*size:][:size], picture.NRGBAAt(origin.X+x, origin.Y+y)) {
				return false
			}
		}
	}
	return true
}

// newPixels returns plain pixels, with the spare room that encodeRuns needs.
func (m *Image) newPixels() []byte {
	size := m.count() * m.pixelSize()
	mostGrowth := m.count()/maxPacket + 2*int(m.Height)
	return make([]byte, size, size+mostGrowth)
}

// encodeRuns writes the packets over the plain pixels, so that a large picture is not in
// memory twice. It keeps each packet within a row, as the standard asks.
func (m *Image) encodeRuns() (out []byte) {
	width, size := int(m.Width), m.pixelSize()

	// A shorter run than this saves nothing over plain pixels.
	worthwhile := 2
	if size == 1 {
		worthwhile = 3
	}

	// The pixels move to the end of the room, where the packets never catch up with them.
	room := m.pixels[:cap(m.pixels)]
	plain := room[len(room)-len(m.pixels):]
	copy(plain, m.pixels)

	out = room[:0]
	row := make([]byte, width*size)
	for next := range slices.Chunk(plain, len(row)) {
		copy(row, next)
		run := func(x, most int) int {
			n := 1
			for n < most && x+n < width && bytes.Equal(row[x*size:][:size], row[(x+n)*size:][:size]) {
				n++
			}
			return n
		}
		for x, n := 0, 0; x < width; x += n {
			n = run(x, maxPacket)
			if n >= worthwhile {
				out = append(append(out, repeats|byte(n-1)), row[x*size:][:size]...)
				continue
			}

			for n < maxPacket && x+n < width && run(x+n, worthwhile) < worthwhile {
				n++
			}
			out = append(append(out, byte(n-1)), row[x*size:][:n*size]...)
		}
	}
	return out
}
