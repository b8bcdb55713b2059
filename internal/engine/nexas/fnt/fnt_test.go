package fnt_test

import (
	"bytes"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/vnkit/vnkit/format/nexasfnt"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/nexas/fnt"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(data []byte, codes font.Codes) *font.Font {
	root := vfs.OpenContent("a.fnt", binio.MemoryFile("a.fnt", data))
	defer root.Close()
	return must(fnt.Read(root.File, codes))[0]
}

func add(t testing.TB, data []byte, from *font.Outline, codes font.Codes) (out []byte, added string) {
	t.Helper()
	out, drawn, err := fnt.Add(data, from, slices.Collect(maps.Keys(codes)), codes)
	testkit.Must(t, err)
	return out, string(drawn[0])
}

// A look sums up a picture: where its ink is, how much there is, and how much of that is light.
type look struct {
	box        image.Rectangle
	ink, light float64
}

func lookOf(g font.Glyph) (l look) {
	for y := range g.Image.Rect.Dy() {
		for x := range g.Image.Rect.Dx() {
			c := g.Image.NRGBAAt(x, y)
			l.ink += float64(c.A)
			l.light += float64(c.A) * float64(c.G)
			if c.A > 100 {
				l.box = l.box.Union(image.Rect(x, y, x+1, y+1).Add(image.Pt(g.Shift, 0)))
			}
		}
	}
	return l
}

func wantAlike(t *testing.T, what string, got, want look) {
	t.Helper()
	rows := max(got.box.Min.Y-want.box.Min.Y, want.box.Min.Y-got.box.Min.Y, got.box.Max.Y-want.box.Max.Y, want.box.Max.Y-got.box.Max.Y)
	if rows > 1 || math.Abs(got.ink/want.ink-1) > 0.25 || math.Abs(got.light/want.light-1) > 0.25 {
		t.Errorf("%s looks like %+v, but the font's own like %+v", what, got, want)
	}
}

// Cyrillic twins of Latin letters come from another typeface, and must look like the font's own.
func TestNewLettersMatch(t *testing.T) {
	from := must(font.ReadOutline(testkit.Installed(t, testkit.DejaVu), testkit.Installed(t, testkit.NotoCJK)))
	codes := font.Codes{'Н': "\xA1", 'о': "\xA2", 'р': "\xA3", 'Щ': "\xDF", 'е': "\x98\x9F", '电': "\xEA\xA4"}

	for name, before := range sample.NeXASFonts() {
		after, added := add(t, before, from, codes)
		if name == "SystemAscii.fnt" {
			if added != "" || !bytes.Equal(after, before) {
				t.Errorf("a font that ends with ASCII gained %q", added)
			}
			continue
		}

		f := read(after, codes)
		for twin, own := range map[rune]rune{'Н': 'H', 'о': 'o', 'р': 'p', 'е': 'e', '电': '日'} {
			wantAlike(t, name+": "+string(twin), lookOf(f.Glyphs[twin]), lookOf(f.Glyphs[own]))
		}

		border := -f.Glyphs['H'].Shift
		half := image.Rect(-border, 0, f.Height/2+border, f.Height)
		if g := f.Glyphs['Щ']; g.Width != f.Height/2 || !lookOf(g).box.In(half) || f.Glyphs['е'].Width != f.Height {
			t.Errorf("%s: Щ lies at %v, in a half cell of %v", name, lookOf(g).box, half)
		}
		if f.Has('｡') || f.Has('弌') {
			t.Errorf("%s still has the characters whose codes were taken", name)
		}

		old, now, changed := must(nexasfnt.Parse(before)), must(nexasfnt.Parse(after)), 0
		for i := range old.Len() {
			if !bytes.Equal(old.Glyph(i).Pixels, now.Glyph(i).Pixels) {
				changed++
			}
		}
		again, _ := add(t, after, from, codes)
		if changed != len(codes) || now.Len() != old.Len() || !bytes.Equal(again, after) {
			t.Errorf("%s: %d glyphs changed, or a second run changed more", name, changed)
		}
	}
}

func TestRefusals(t *testing.T) {
	codes := font.Codes{'ü': "\xF0\x40", '电': "\x98\x9F"}
	_, _, err := fnt.Add(sample.NeXASFonts()["Font01.fnt"], must(font.ParseOutline(gomono.TTF)), []rune("aéü电弌"), codes)
	testkit.WantError(t, err, `no such code stands for "é" (U+00E9), "ü" (U+00FC), "弌"`, `no glyph for "电"`)
}

func TestEmptyGlyphs(t *testing.T) {
	from := must(font.ParseOutline(gomono.TTF))
	for empty, want := range map[int]string{1: "~", 95: ""} {
		stored := must(nexasfnt.Parse(sample.NeXASFonts()["SystemAscii.fnt"]))
		for i := 95 - empty; i < 95; i++ {
			testkit.Must(t, stored.SetGlyph(i, nexasfnt.Glyph{}))
		}

		_, added, err := fnt.Add(must(stored.MarshalBinary()), from, []rune("a~あ"), nil)
		if err != nil || string(added[0]) != want {
			t.Errorf("with %d empty glyphs, %q were drawn: %v", empty, added, err)
		}
	}
}

// BenchmarkAdd draws 3,000 Chinese characters into 30 fonts.
func BenchmarkAdd(b *testing.B) {
	codes := font.Codes{}
	for i := range 3000 {
		codes[rune(0x4E00+6*i)] = nexasfnt.Code(5000 + i)
	}

	fonts := sample.NeXASFonts()
	for b.Loop() {
		from := must(font.ReadOutline(testkit.Installed(b, testkit.NotoCJK)))
		for _, name := range slices.Repeat([]string{"Font01.fnt", "System24B.fnt", "System28.fnt"}, 10) {
			add(b, fonts[name], from, codes)
		}
	}
}
