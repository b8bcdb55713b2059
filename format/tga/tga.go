// Package tga reads and writes Truevision TGA images: with a palette, in true
// colour or in grey, run-length coded or not, and in any order of pixels.
//
// Alpha is taken wherever a colour has 32 bits, whatever the header says of it,
// since Danganronpa's textures deny the alpha that they have. Only an extension
// area is believed when it says that there is none.
package tga

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"iter"
	"slices"

	"github.com/vnkit/vnkit/format"
)

// An Image is a TGA file. It never changes, so goroutines may share it.
type Image struct {
	header
	id, palette, pixels, trailer []byte // as stored
	opaque                       bool   // whether the extension area denies alpha
}

type header struct {
	IDLength, HasPalette, Type uint8
	FirstIndex, PaletteLength  uint16
	PaletteBits                uint8
	X, Y, Width, Height        uint16
	PixelBits, Descriptor      uint8
}

const headerSize = 18

// The values and the flag of header.Type.
const (
	indexed    = 1
	trueColour = 2
	grey       = 3
	runLength  = 8
)

// The fields of header.Descriptor.
const (
	alphaBits   = 0x0F
	rightFirst  = 0x10
	topFirst    = 0x20
	interleaved = 0xC0
)

func (h header) kind() uint8    { return h.Type &^ runLength }
func (h header) coded() bool    { return h.Type&runLength != 0 }
func (h header) pixelSize() int { return (int(h.PixelBits) + 7) / 8 }
func (h header) entrySize() int { return (int(h.PaletteBits) + 7) / 8 }
func (h header) count() int     { return int(h.Width) * int(h.Height) }

// place returns where the pixel at x, y from the top left comes in the file.
func (h *header) place(x, y int) int { return h.row(y)*int(h.Width) + h.column(x) }

// column turns a count from the left into one in the file's order, and back.
func (h *header) column(x int) int {
	if h.Descriptor&rightFirst != 0 {
		return int(h.Width) - 1 - x
	}
	return x
}

// row turns a count from the top into one in the file's order, and back.
func (h *header) row(y int) int {
	if h.Descriptor&topFirst == 0 {
		return int(h.Height) - 1 - y
	}
	return y
}

// Info names the flavour, such as "32-bit palette" or "24-bit true colour".
func (m *Image) Info() format.Info {
	info := format.Info{Format: "tga", Variant: fmt.Sprintf("%d-bit true colour", m.PixelBits), Compression: "none"}
	switch m.kind() {
	case indexed:
		info.Variant = fmt.Sprintf("%d-bit palette", m.PaletteBits)
	case grey:
		info.Variant = fmt.Sprintf("%d-bit grey", m.PixelBits)
	}

	if m.coded() {
		info.Compression = "run-length"
	}
	return info
}

// Bounds returns the size, with the origin at 0, 0.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, int(m.Width), int(m.Height)) }

// Palette returns a copy of the palette as color.NRGBA values, or nil if the
// pixels are not indexes.
func (m *Image) Palette() color.Palette {
	var palette color.Palette
	for _, c := range m.colours() {
		palette = append(palette, c)
	}
	return palette
}

func (m *Image) colours() (colours []color.NRGBA) {
	if m.kind() == indexed {
		for entry := range slices.Chunk(m.palette, m.entrySize()) {
			colours = append(colours, m.layout().read(entry))
		}
	}
	return colours
}

// NRGBA decodes the pixels into a new picture, top row first.
func (m *Image) NRGBA() *image.NRGBA {
	picture := image.NewNRGBA(m.Bounds())
	for y, row := range m.Rows() {
		copy(picture.Pix[y*picture.Stride:], row)
	}
	return picture
}

// Rows decodes one row at a time, in the file's order, and so needs no memory for a
// whole picture. It yields the row's place from the top, and its pixels as
// image.NRGBA has them. The next row overwrites those.
func (m *Image) Rows() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		size, colours, layout := m.pixelSize(), m.colours(), m.layout()
		width := int(m.Width)
		row := make([]byte, 4*width)
		done, filled := 0, 0 // rows, and pixels of the next

		// Parse has checked the pixels, so the only error is the caller's wish to stop.
		_, _ = m.walk(m.pixels, 0, func(_ int, pixels []byte, times int) error {
			for range times {
				for at := 0; at < len(pixels); at += size {
					var c color.NRGBA
					if colours != nil {
						c = colours[int(pixels[at])-int(m.FirstIndex)]
					} else {
						c = layout.read(pixels[at : at+size])
					}
					*(*[4]byte)(row[4*m.column(filled):]) = [4]byte{c.R, c.G, c.B, c.A}

					filled++
					if filled < width {
						continue
					}
					if !yield(m.row(done), row) {
						return io.EOF
					}
					done, filled = done+1, 0
				}
			}
			return nil
		})
	}
}

// MarshalBinary returns the file: after Parse, the very bytes that were read.
func (m *Image) MarshalBinary() ([]byte, error) {
	head, err := binary.Append(nil, binary.LittleEndian, m.header)
	return slices.Concat(head, m.id, m.palette, m.pixels, m.trailer), err
}

func (m *Image) trailerOffset() int {
	return headerSize + len(m.id) + len(m.palette) + len(m.pixels)
}
