package tga

import (
	"encoding/binary"
	"image/color"
)

// A layout says how the bytes of a pixel or a palette entry hold a colour. Their
// number says the rest.
type layout struct {
	grey bool
	// alpha says that the bits beyond the colour are alpha. If not, they are kept.
	alpha bool
}

func (m *Image) layout() layout {
	bits := m.PixelBits
	if m.kind() == indexed {
		bits = m.PaletteBits
	}

	// Most programs leave the top bit of a 16-bit colour clear, and mean nothing by it.
	hasAlpha := bits == 32 || bits == 16 && (m.kind() == grey || m.Descriptor&alphaBits != 0)
	return layout{grey: m.kind() == grey, alpha: hasAlpha && !m.opaque}
}

// A colour of two bytes has five bits each of blue, green and red, and one more.
const (
	fiveBits = 0x1F
	topBit   = 0x8000
)

func widen(v uint16) uint8  { return uint8((v & fiveBits) * 0xFF / fiveBits) }
func narrow(v uint8) uint16 { return uint16(v >> 3) }

func (l layout) read(b []byte) color.NRGBA {
	var c color.NRGBA
	switch {
	case l.grey:
		c = color.NRGBA{b[0], b[0], b[0], b[len(b)-1]}
	case len(b) == 2:
		v := binary.LittleEndian.Uint16(b)
		c = color.NRGBA{widen(v >> 10), widen(v >> 5), widen(v), uint8(v/topBit) * 0xFF}
	default:
		c = color.NRGBA{b[2], b[1], b[0], b[len(b)-1]}
	}

	if !l.alpha {
		c.A = 0xFF
	}
	return c
}

// put stores c over the colour in b, and reports whether b holds it exactly.
func (l layout) put(b []byte, c color.NRGBA) bool {
	alphaMask := uint8(0xFF) // in the last byte
	switch {
	case l.grey:
		b[0] = c.R
	case len(b) == 2:
		alphaMask = topBit >> 8
		kept := binary.LittleEndian.Uint16(b) & topBit
		binary.LittleEndian.PutUint16(b, kept|narrow(c.R)<<10|narrow(c.G)<<5|narrow(c.B))
	default:
		b[0], b[1], b[2] = c.B, c.G, c.R
	}

	if l.alpha {
		last := len(b) - 1
		b[last] = b[last]&^alphaMask | c.A&alphaMask
	}
	return l.read(b) == c
}
