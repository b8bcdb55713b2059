package texture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

func plate(t testing.TB) *tga.Image {
	m, err := tga.Parse(sample.Texture())
	testkit.Must(t, err)
	return m
}

func encode(t testing.TB, picture image.Image) []byte {
	var out bytes.Buffer
	testkit.Must(t, png.Encode(&out, picture))
	return out.Bytes()
}

func mustImport(t testing.TB, original *tga.Image, data []byte) (*tga.Image, string) {
	t.Helper()
	result, warnings, err := Import(original, data)
	testkit.Must(t, err)
	return result, strings.Join(warnings, "\n")
}

func TestCorpusAgreesWithImageMagickAndSurvivesPNG(t *testing.T) {
	root, err := vfs.Open(testkit.Corpus(t), vfs.Options{})
	testkit.Must(t, err)
	t.Cleanup(root.Close)
	images := slices.DeleteFunc(vfs.Walk(root.File).Files, func(f *vfs.File) bool { return !Named(f) })
	if len(images) < 80 {
		t.Fatalf("only %d images", len(images))
	}

	for _, f := range images {
		t.Run(f.PathFrom(root.File), func(t *testing.T) {
			t.Parallel()
			data, err := f.Bytes()
			testkit.Must(t, err)
			m, err := tga.Parse(data)
			testkit.Must(t, err)
			exported, err := PNG(f)
			testkit.Must(t, err)
			want := testkit.MagickPixels(t, "tga", data)
			shown, _, err := decodePNG(exported)
			testkit.Must(t, err)
			if !bytes.Equal(shown.Pix, want) {
				t.Error("ImageMagick sees other pixels")
			}

			back, warnings := mustImport(t, m, exported)
			if again, _ := back.MarshalBinary(); !bytes.Equal(again, data) || warnings != "" {
				t.Errorf("changed on the way back: %q", warnings)
			}
		})
	}
}

func sameToTheEye(a, b []byte) bool {
	for i := 0; i < min(len(a), len(b)); i += 4 {
		if a[i+3]|b[i+3] != 0 && !bytes.Equal(a[i:i+4], b[i:i+4]) {
			return false
		}
	}
	return len(a) == len(b)
}

func TestPNGsAsEditorsSaveThem(t *testing.T) {
	const grey = "-colorspace Gray -depth 8 "
	m := plate(t)
	for header, options := range map[[3]byte]string{ // depth, colour type, interlace
		{8, 3, 0}:  "",
		{8, 3, 1}:  "-interlace PNG",
		{8, 6, 1}:  "-interlace PNG -define png:color-type=6",
		{16, 6, 0}: "-define png:color-type=6 -define png:bit-depth=16",
		{16, 2, 0}: "-alpha off -define png:color-type=2 -define png:bit-depth=16",
		{8, 2, 0}:  "-alpha off -transparent rgb(232,190,98) -define png:color-type=2",
		{8, 4, 0}:  grey + "-define png:color-type=4",
		{8, 0, 0}:  grey + "-alpha off -define png:color-type=0",
		{16, 4, 0}: grey + "-define png:color-type=4 -define png:bit-depth=16",
		{1, 0, 0}:  "-alpha off -monochrome",
	} {
		data := testkit.Magick(t, encode(t, m.NRGBA()), slices.Concat([]string{"png:-"}, strings.Fields(options), []string{"png:-"})...)
		if got := [3]byte{data[24], data[25], data[28]}; got != header {
			t.Errorf("%q made a PNG of the kind %v, want %v", options, got, header)
		}
		result, warnings := mustImport(t, m, data)
		if !sameToTheEye(result.NRGBA().Pix, testkit.MagickPixels(t, "png", data)) || warnings != "" {
			t.Errorf("%v: other pixels, or warnings %q", header, warnings)
		}
	}
}

func TestHiddenColoursAreNoChange(t *testing.T) {
	m := plate(t)
	picture := m.NRGBA()
	if c := picture.NRGBAAt(0, 0); c.A != 0 || c.R == 0 {
		t.Fatalf("the corner is %v", c)
	}

	picture.SetNRGBA(0, 0, color.NRGBA{})
	if result, _ := mustImport(t, m, encode(t, picture)); result != m {
		t.Error("the image changed")
	}
}

func TestWarnings(t *testing.T) {
	m := plate(t)
	deep, many := image.NewNRGBA64(m.Bounds()), m.NRGBA()
	deep.SetNRGBA64(9, 9, color.NRGBA64{0x12FF, 0, 0, 0x0101})
	for x := range 256 {
		many.SetNRGBA(x, 30, color.NRGBA{byte(x), 1, 2, 3})
	}

	result, warnings := mustImport(t, m, encode(t, deep))
	testkit.WantText(t, warnings, "16 bits")
	if result.NRGBA().NRGBAAt(9, 9) != (color.NRGBA{0x13, 0, 0, 1}) {
		t.Error("a faint colour was not rounded to the nearest")
	}

	result, warnings = mustImport(t, m, encode(t, many))
	testkit.WantText(t, warnings, "more than 256 colours", "32-bit palette to 32-bit true colour")
	if !bytes.Equal(result.NRGBA().Pix, many.Pix) {
		t.Error("colours were lost")
	}
	_, warnings = mustImport(t, m, encode(t, image.NewGray(image.Rect(0, 0, 3, 2))))
	testkit.WantText(t, warnings, "3x2", "256x64")
}

func TestBadPNGsAreRefusedCheaply(t *testing.T) {
	m := plate(t)
	whole := encode(t, m.NRGBA())
	claiming := func(side uint32) []byte {
		data := slices.Clone(whole)
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for cause, data := range map[string][]byte{"limit": claiming(1 << 20), "8192x8192": claiming(8192), "cut short": whole[:len(whole)/2], "damaged": whole[:20], "not a PNG": sample.PAK()} {
		_, _, err := Import(m, data)
		testkit.WantError(t, err, cause)
	}

	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
	}
}
