package tga_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A flavour spells a black file of one pixel by hand.
type flavour struct{ kind, paletteBits, pixelBits, descriptor byte }

func (f flavour) bytes() []byte {
	hasPalette := min(f.paletteBits, 1)
	data := []byte{2, hasPalette, f.kind, 0, 0, 0, hasPalette, f.paletteBits, 0, 0, 0, 0, 1, 0, 1, 0, f.pixelBits, f.descriptor, 'i', 'd'}
	return append(data, make([]byte, 32*int(f.paletteBits)+int(f.kind/8+f.pixelBits/8))...)
}

func flavours() (list []flavour) {
	for _, coded := range []byte{0, 8} {
		for _, order := range []byte{0, 0x20} {
			list = append(list, flavour{1 + coded, 32, 8, order}, flavour{1 + coded, 24, 8, order},
				flavour{2 + coded, 0, 32, order | 8}, flavour{2 + coded, 0, 24, order}, flavour{3 + coded, 0, 8, order})
		}
	}
	return list
}

// picture draws runs of up to n colours that the flavour can hold.
func (f flavour) picture(random *rand.Rand, width, height, n int) *image.NRGBA {
	colours := make([]color.NRGBA, n)
	for i := range colours {
		v := random.Uint32()
		c := color.NRGBA{byte(v), byte(v >> 8), byte(v >> 16), byte(v >> 24)}
		if max(f.paletteBits, f.pixelBits) < 32 {
			c.A = 255
		}
		if f.kind&7 == 3 {
			c.G, c.B = c.R, c.R
		}
		colours[i] = c
	}

	picture, c, run := image.NewNRGBA(image.Rect(0, 0, width, height)), colours[0], 0
	for i := range width * height {
		run--
		if run < 0 {
			c, run = colours[random.IntN(n)], []int{0, 0, 0, 1, 2, random.IntN(300) * random.IntN(2) * random.IntN(2)}[random.IntN(6)]
		}
		picture.SetNRGBA(i%width, i/width, c)
	}
	return picture
}

func parse(t testing.TB, data []byte) *tga.Image {
	t.Helper()
	m, err := tga.Parse(data)
	testkit.Must(t, err)
	return m
}

// with returns the file that holds picture in the place of data's.
func with(t testing.TB, data []byte, picture *image.NRGBA) []byte {
	t.Helper()
	m, err := parse(t, data).With(picture)
	testkit.Must(t, err)
	out := ft.Marshal(t, m)
	ft.WantBytes(t, parse(t, out).NRGBA().Pix, picture.Pix)
	return out
}

func rainbow(width int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, 2))
	for x := range 2 * width {
		picture.SetNRGBA(x%width, x/width, color.NRGBA{byte(x), byte(x >> 8), 7, 200})
	}
	return picture
}

func TestImageMagickReadsEveryFlavour(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range flavours() {
		t.Run(fmt.Sprint(f), func(t *testing.T) {
			picture := f.picture(random, 301, 7, 200)
			data := with(t, f.bytes(), picture)
			ft.WantBytes(t, testkit.MagickPixels(t, "tga", data), picture.Pix)
			wide := with(t, data, rainbow(150))
			ft.WantBytes(t, testkit.MagickPixels(t, "tga", wide), rainbow(150).Pix)
			if wide[16] != 32 || wide[17] != f.descriptor|8 {
				t.Errorf("300 colours have the header % x", wide[:18])
			}
		})
	}
}

func TestRandomPicturesKeepFlavourAndTrailer(t *testing.T) {
	random, trailer := rand.New(rand.NewPCG(3, 4)), []byte("SHADE(NC6)-TARGA\x00\x00")
	for _, f := range append(flavours(), flavour{9, 32, 8, 0x10}) {
		data := append(f.bytes(), trailer...)
		for range 20 {
			next := with(t, data, f.picture(random, 1+random.IntN(400), 1+random.IntN(9), 1+random.IntN(256)))
			if !bytes.Equal(next[:12], data[:12]) || !bytes.Equal(next[16:20], data[16:20]) || !bytes.HasSuffix(next, trailer) {
				t.Fatalf("%v: % x became % x", f, data[:20], next[:20])
			}
			data = next
			ft.WantBytes(t, with(t, data, parse(t, data).NRGBA()), data)
			_, err := all.ParseScript(data)
			ft.WantKind(t, err, format.ErrUnrecognized)
		}
	}
}

func TestOrderOfPixels(t *testing.T) {
	for descriptor, want := range map[byte]string{0: "cdab", 0x10: "dcba", 0x20: "abcd", 0x30: "badc"} {
		pix := parse(t, append(testkit.Hex("000003 0000000000 00000000 0200 0200 08"), descriptor, 'a', 'b', 'c', 'd')).NRGBA().Pix
		ft.WantBytes(t, []byte{pix[0], pix[4], pix[8], pix[12]}, []byte(want))
	}
}

func TestIndexesAndSlotsAreKept(t *testing.T) {
	// Colours 5 and 7 are alike, and no pixel has 6.
	const head = "000101 0500 0400 18 00000000 0400 0100 08 00"
	data := testkit.Hex(head + "111111 222222 111111 333333  07 05 08 08")
	picture := parse(t, data).NRGBA()
	picture.SetNRGBA(3, 0, color.NRGBA{1, 2, 3, 255})
	ft.WantBytes(t, with(t, data, picture), testkit.Hex(head+"111111 030201 111111 333333  07 05 08 06"))
}

func TestNewHasTheGamesFlavour(t *testing.T) {
	for width, want := range map[int]string{128: "000101 0000 0001 20 00000000 8000 0200 08 00", 129: "00000a 0000 0000 00 00000000 8100 0200 20 08"} {
		m, err := tga.New(rainbow(width))
		testkit.Must(t, err)
		ft.WantBytes(t, ft.Marshal(t, m)[:18], testkit.Hex(want))
	}

	part := rainbow(9).SubImage(image.Rect(3, 1, 5, 2)).(*image.NRGBA)
	m, err := tga.New(part)
	testkit.Must(t, err)
	ft.WantBytes(t, m.NRGBA().Pix, part.Pix[:8])
	_, err = tga.New(new(image.NRGBA))
	ft.WantKind(t, err, format.ErrUnsupported)
}

func withFooter() []byte {
	data := flavour{2, 0, 24, 0}.bytes()
	return slices.Concat(data, []byte{0xEF, 1}, make([]byte, 493), []byte{byte(len(data)), 0, 0, 0, 0, 0, 0, 0}, []byte("TRUEVISION-XFILE.\x00"))
}

func TestFooterFollowsTheExtensionArea(t *testing.T) {
	data := with(t, withFooter(), rainbow(40))
	extension := data[binary.LittleEndian.Uint32(data[len(data)-26:]):]
	if len(extension) != 495+26 || extension[0] != 0xEF || extension[494] != 3 {
		t.Errorf("the footer points %d bytes before the end", len(extension))
	}
}

func TestBadFilesAreRefusedCheaply(t *testing.T) {
	for _, f := range flavours() {
		data := with(t, f.bytes(), f.picture(rand.New(rand.NewPCG(5, 6)), 9, 3, 4))
		for n := 18; n < len(data); n++ {
			_, err := tga.Parse(data[:n])
			ft.WantKind(t, err, format.ErrCorrupt, "cut short")
		}
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for digits, kind := range map[string]error{
		"00000a 0000000000 00000000 ffff ffff 20 08 ff00000000":    format.ErrUnsupported,
		"00000a 0000000000 00000000 0020 0020 20 08 ff00000000":    format.ErrCorrupt,
		"00000a 0000000000 00000000 0100 0100 20 08 8100000000":    format.ErrCorrupt,
		"000101 0000010018 00000000 0100 0100 08 00 000000 01":     format.ErrCorrupt,
		"000003 0000000000 00000000 0100 0100 18 00 0000":          format.ErrUnsupported,
		"000002 0000000000 00000000 0000 0100 18 00 000000000000 ": format.ErrUnrecognized,
	} {
		_, err := tga.Parse(testkit.Hex(digits))
		ft.WantKind(t, err, kind)
	}

	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
	}
}

func FuzzParse(f *testing.F) {
	for _, flavour := range flavours() {
		f.Add(flavour.bytes())
	}

	f.Add(withFooter())
	f.Fuzz(func(t *testing.T, data []byte) {
		if ft.ScriptLaws(t, tga.Parse, data) == nil {
			picture := parse(t, data).NRGBA()
			picture.Pix[0]++
			with(t, data, picture)
		}
	})
}
