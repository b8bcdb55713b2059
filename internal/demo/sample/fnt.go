package sample

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/draw"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/vnkit/vnkit/format/nexasfnt"
	"github.com/vnkit/vnkit/internal/base/binio"
)

// NeXASWithFonts is NeXAS with the fonts of NeXASFonts, in System.pac.
func NeXASWithFonts() Game {
	game := NeXAS()
	game["System.pac"] = PAC("baldr-sky-divex", NeXASFonts())
	return game
}

// NeXASFonts returns a .fnt of each variant: a plain one, one with a dark border, one
// with a border and a gradient, and a short one. Their ASCII is drawn from Go Mono, and
// every other code shows a lattice. The bytes are shared, so do not modify them.
func NeXASFonts() Files {
	fonts := nexasFonts()
	return Files{"Font01.fnt": fonts[0], "System24B.fnt": fonts[1], "System28.fnt": fonts[2], "SystemAscii.fnt": fonts[3]}
}

var nexasFonts = sync.OnceValue(func() [][]byte {
	const all, ascii = 9041, 95
	const versioned, named = "DATA VER-\x01\x00\x01\x01", "DATA VER-\x01\x00\x03\x01Go Mono\x00"
	return [][]byte{
		fntStyle{size: 20, glyphs: all}.file(),
		fntStyle{version: versioned, size: 24, glyphs: all, border: 1}.file(),
		fntStyle{version: named, advances: true, size: 28, glyphs: all, border: 2, fade: 4}.file(),
		fntStyle{version: versioned, size: 16, glyphs: ascii}.file(),
	}
})

type fntStyle struct {
	version      string
	advances     bool
	size, glyphs int
	// border is in pixels, and fade is the grey that is lost in each row.
	border, fade int
}

func (s fntStyle) file() []byte {
	face := must(opentype.NewFace(must(opentype.Parse(gomono.TTF)), &opentype.FaceOptions{Size: 0.8 * float64(s.size), DPI: 72}))

	var table, pixels, record []byte
	for i := range s.glyphs {
		// Codes that show the lattice share its record, and so its pixels.
		code := nexasfnt.Code(i)
		if code[0] < 0x80 || code == "\xA1" || code == "\x81\x40" || code == "\x81\x41" {
			cell := image.NewAlpha(image.Rect(0, 0, len(code)*s.size/2, s.size))
			if code[0] < 0x80 {
				pen := font.Drawer{Dst: cell, Src: image.Opaque, Face: face, Dot: fixed.P(0, s.size*3/4)}
				pen.DrawString(code)
			} else if code != ShiftJIS("　") {
				drawLattice(cell)
			}
			record, pixels = s.store(cell, pixels)
		}
		table = append(table, record...)
	}

	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	must(w.Write(table))
	must(0, w.Close())

	header := binio.AppendInt32([]byte("FNT\x00"+s.version), int32(s.size), int32(s.size))
	if s.advances {
		header = append(header, 0, 0xFF, 0xFF, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
	}
	return slices.Concat(binio.AppendInt32(header, int32(len(table)), int32(packed.Len())), packed.Bytes(), pixels)
}

// drawLattice draws something like 田, which has about the size and ink of a kanji.
func drawLattice(cell *image.Alpha) {
	b := cell.Rect.Inset(2)
	stroke := cell.Rect.Dy() / 12
	for i := range 3 {
		x, y := b.Min.X+i*(b.Dx()-stroke)/2, b.Min.Y+i*(b.Dy()-stroke)/2
		draw.Draw(cell, image.Rect(x, b.Min.Y, x+stroke, b.Max.Y), image.Opaque, image.Point{}, draw.Src)
		draw.Draw(cell, image.Rect(b.Min.X, y, b.Max.X, y+stroke), image.Opaque, image.Point{}, draw.Src)
	}
}

// store returns the record of a letter, and the pixels with its own added.
func (s fntStyle) store(cell *image.Alpha, pixels []byte) (record, more []byte) {
	b := image.Rect(-s.border, 0, cell.Rect.Dx()+s.border, s.size)
	fields := []int16{int16(b.Min.X), 0, int16(b.Dx()), int16(b.Dy())}
	if s.advances {
		fields = append(fields, int16(cell.Rect.Dx()), 0)
	}
	record = binio.AppendInt32(must(binary.Append(nil, binary.LittleEndian, fields)), int32(len(pixels)))

	for y := range s.size {
		for x := b.Min.X; x < b.Max.X; x++ {
			alpha := 0
			for dy := -s.border; dy <= s.border; dy++ {
				for dx := -s.border; dx <= s.border; dx++ {
					alpha = max(alpha, int(cell.AlphaAt(x+dx, y+dy).A))
				}
			}
			grey := (255 - s.fade*y) * int(cell.AlphaAt(x, y).A) / max(alpha, 1)
			pixels = append(pixels, byte(grey), byte(alpha))
		}
	}
	return record, pixels
}
