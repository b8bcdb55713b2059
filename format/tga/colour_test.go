package tga_test

import (
	"encoding/binary"
	"image/color"
	"slices"
	"testing"

	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// row returns a file of one row, whose data is the palette and the pixels.
func (f flavour) row(width byte, data ...byte) []byte {
	hasPalette := min(f.paletteBits, 1)
	return append([]byte{0, hasPalette, f.kind, 0, 0, hasPalette * width, 0, f.paletteBits, 0, 0, 0, 0, width, 0, 1, 0, f.pixelBits, f.descriptor}, data...)
}

func TestColoursOfTwoBytes(t *testing.T) {
	var colours, indexes []byte
	for v := range uint16(32) {
		colours = binary.LittleEndian.AppendUint16(colours, v&1<<15|v<<10|(31-v)<<5|v*7%32)
		indexes = append(indexes, byte(v))
	}

	for name, data := range map[string][]byte{
		"15 bits":         flavour{2, 0, 15, 0}.row(32, colours...),
		"16 bits":         flavour{2, 0, 16, 0}.row(32, colours...),
		"with alpha":      flavour{2, 0, 16, 1}.row(32, colours...),
		"palette":         flavour{1, 16, 8, 0}.row(32, slices.Concat(colours, indexes)...),
		"grey with alpha": flavour{3, 0, 16, 8}.row(32, colours...),
	} {
		t.Run(name, func(t *testing.T) {
			picture := parse(t, data).NRGBA()
			if name == "grey with alpha" {
				// ImageMagick 6 misreads these, so the specification stands in.
				ft.WantBytes(t, picture.Pix[:4], []byte{colours[0], colours[0], colours[0], colours[1]})
			} else {
				ft.WantBytes(t, picture.Pix, testkit.MagickPixels(t, "tga", data))
			}
			ft.WantBytes(t, with(t, data, picture), data)

			// An edit there and back keeps the flavour, and the bits that mean nothing.
			picture.SetNRGBA(0, 0, picture.NRGBAAt(3, 0))
			edited := with(t, data, picture)
			ft.WantBytes(t, edited[:18], data[:18])
			ft.WantBytes(t, with(t, edited, parse(t, data).NRGBA()), data)
		})
	}
}

func TestExtensionAreaSaysWhetherThereIsAlpha(t *testing.T) {
	for kind, alpha := range []byte{255, 255, 255, 7, 7} {
		data := flavour{2, 0, 32, 8}.row(2, 1, 2, 3, 7, 4, 5, 6, 9)
		extension := make([]byte, 495)
		extension[0], extension[1], extension[494] = 0xEF, 1, byte(kind)
		data = slices.Concat(data, extension, ft.Bytes(len(data), 0), []byte("TRUEVISION-XFILE.\x00"))

		picture := parse(t, data).NRGBA()
		ft.WantBytes(t, picture.Pix[:4], []byte{3, 2, 1, alpha})

		picture.SetNRGBA(0, 0, color.NRGBA{30, 20, 10, alpha})
		ft.WantBytes(t, with(t, data, picture), slices.Concat(data[:18], []byte{10, 20, 30}, data[21:]))

		picture.SetNRGBA(0, 0, color.NRGBA{30, 20, 10, 100})
		with(t, data, picture)
	}
}
