package tga

import (
	"encoding/binary"
	"slices"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// Parse reads an image and checks all of it, so that decoding cannot fail. It
// needs no more memory than the size of data, whatever the header claims.
func Parse(data []byte) (*Image, error) {
	m := new(Image)
	if _, err := binary.Decode(data, binary.LittleEndian, &m.header); err != nil || !m.plausible() {
		return nil, fault.Unrecognized("not a TGA image")
	}
	if err := m.supported(); err != nil {
		return nil, err
	}

	paletteAt := headerSize + int(m.IDLength)
	pixelsAt := paletteAt + int(m.HasPalette)*int(m.PaletteLength)*m.entrySize()
	if pixelsAt > len(data) {
		return nil, fault.Corrupt(int64(len(data)), "the image's pixels should start at byte %d, but the file has %d; was it cut short?", pixelsAt, len(data))
	}

	end, err := m.walk(data, pixelsAt, func(at int, pixels []byte, _ int) error { return m.checkIndexes(at, pixels) })
	if err != nil {
		return nil, err
	}

	data = slices.Clone(data)
	m.id, m.palette, m.pixels, m.trailer = data[headerSize:paletteAt], data[paletteAt:pixelsAt], data[pixelsAt:end], data[end:]
	m.opaque = m.deniesAlpha()
	return m, nil
}

// plausible stands in for the magic number that the format lacks.
func (h header) plausible() bool {
	depths := []uint8{8, 15, 16, 24, 32}
	hasPalette := h.HasPalette == 1 && h.PaletteLength > 0 && slices.Contains(depths[1:], h.PaletteBits)
	return h.kind() >= indexed && h.kind() <= grey && (hasPalette || h.HasPalette == 0 && h.kind() != indexed) &&
		h.Width > 0 && h.Height > 0 && slices.Contains(depths, h.PixelBits)
}

func (h header) supported() error {
	const remedy = "; save it with 24 or 32 bits a colour"
	switch {
	case h.kind() == indexed && h.PixelBits != 8,
		h.kind() == trueColour && h.PixelBits == 8,
		h.kind() == grey && h.PixelBits != 8 && h.PixelBits != 16:
		return fault.Unsupported("a TGA of type %d with %d-bit pixels is not supported"+remedy, h.Type, h.PixelBits)
	case h.Descriptor&interleaved != 0:
		return fault.Unsupported("a TGA with interleaved rows is not supported")
	}
	return checkSize(int(h.Width), int(h.Height))
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > 0xFFFF || int64(width)*int64(height) > limits.Pixels {
		return fault.Unsupported("a size of %dx%d is outside the limits of 1 to 65535 pixels a side and %d in all", width, height, limits.Pixels)
	}
	return nil
}

func (h header) checkIndexes(at int, pixels []byte) error {
	first, end := int(h.FirstIndex), int(h.FirstIndex)+int(h.PaletteLength)
	if h.kind() != indexed || first == 0 && end > 0xFF {
		return nil
	}

	for i, index := range pixels {
		if int(index) < first || int(index) >= end {
			return fault.Corrupt(int64(at+i), "the pixel at byte %d has colour %d, but the palette has %d to %d", at+i, index, first, end-1)
		}
	}
	return nil
}

// The control byte of a packet.
const (
	repeats   = 0x80
	maxPacket = 128
)

// walk visits each stretch of stored pixels from data[at:], with the number of
// times that it stands, and returns where the last one ends.
func (h header) walk(data []byte, at int, visit func(at int, pixels []byte, times int) error) (int, error) {
	for left := h.count(); left > 0; {
		n, times := left, 1
		if h.coded() && at < len(data) {
			n = int(data[at]&^repeats) + 1
			if n > left {
				return 0, fault.Corrupt(int64(at), "the run at byte %d goes %d pixels past the end of the image", at, n-left)
			}
			if data[at]&repeats != 0 {
				n, times = 1, n
			}
			at++
		}

		end := at + n*h.pixelSize()
		if end > len(data) {
			return 0, fault.Corrupt(int64(len(data)), "the file ends at byte %d, before the last of its %dx%d pixels; was it cut short?", len(data), h.Width, h.Height)
		}
		if err := visit(at, data[at:end], times); err != nil {
			return 0, err
		}
		at = end
		left -= n * times
	}
	return at, nil
}

// plainPixels returns the stored pixels without run-length coding.
func (m *Image) plainPixels() []byte {
	if !m.coded() {
		return m.pixels
	}
	return m.appendPlain(make([]byte, 0, m.count()*m.pixelSize()))
}

func (m *Image) appendPlain(plain []byte) []byte {
	_, _ = m.walk(m.pixels, 0, func(_ int, pixels []byte, times int) error { // Parse has checked them
		for range times {
			plain = append(plain, pixels...)
		}
		return nil
	})
	return plain
}
