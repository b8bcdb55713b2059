package fontpak_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/format/drfont"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/fontpak"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

var goFont = must(font.ParseOutline(goregular.TTF))

func members(data []byte) (all [][]byte) {
	for _, f := range must(pak.NewReader(bytes.NewReader(data), int64(len(data)))).Files() {
		all = append(all, must(binio.ReadFile(f)))
	}
	return all
}

// withTable returns the sample with one font's table edited.
func withTable(index int, edit func(*drfont.Table)) []byte {
	all := members(sample.FontPAK())
	table := must(drfont.Parse(all[2*index+1]))
	edit(table)
	all[2*index+1] = must(table.MarshalBinary())
	return sample.PAK(all...)
}

func cell(g drfont.Glyph) image.Rectangle {
	return image.Rect(int(g.X), int(g.Y), int(g.X+g.Width), int(g.Y+g.Height))
}

// checkAdd holds Add to all that it promises.
func checkAdd(t *testing.T, before []byte, o *font.Outline, chars []rune) []byte {
	t.Helper()
	after, added, err := fontpak.Add(before, o, chars)
	testkit.Must(t, err)
	reversed := slices.Clone(chars)
	slices.Reverse(reversed)
	if again, _, _ := fontpak.Add(before, o, reversed); !bytes.Equal(again, after) {
		t.Error("the order of the characters changed the result")
	}

	if again, more, _ := fontpak.Add(after, o, chars); !bytes.Equal(again, after) || more[0] != nil || more[1] != nil {
		t.Error("adding twice changed the font")
	}

	oldMembers, newMembers, fonts := members(before), members(after), must(fontpak.Parse(after))
	for i, old := range must(fontpak.Parse(before)) {
		var stored font.Metrics
		testkit.Must(t, json.Unmarshal(must(json.Marshal(old.Metrics())), &stored))
		maker := must(font.NewMaker(stored, o))
		if want := old.Lacks(font.Needed(string(chars))); !slices.Equal(added[i], want) {
			t.Errorf("added %q, want %q", added[i], want)
		}

		for _, r := range added[i] {
			g, ok := fonts[i].Glyphs[r]
			made, _ := maker.Glyph(r)
			if !ok || g.Width != made.Width {
				t.Fatalf("%c is %d wide, and %d by the stored metrics", r, g.Width, made.Width)
			}

			_, _, want := inkOf(made.Image)
			if _, _, ink := inkOf(g.Image); ink < 0.9*want || ink > 1.1*want {
				t.Errorf("%c has %.0f of ink in the atlas, and %.0f as made", r, ink, want)
			}
		}
		checkAtlas(t, oldMembers[2*i:], newMembers[2*i:])
	}
	return after
}

func checkAtlas(t *testing.T, before, after [][]byte) {
	t.Helper()
	oldTGA, newTGA := must(tga.Parse(before[0])), must(tga.Parse(after[0]))
	if newTGA.Palette() == nil || newTGA.Info() != oldTGA.Info() || !slices.Equal(newTGA.Palette(), oldTGA.Palette()) {
		t.Errorf("the atlas became %v, or its palette changed", newTGA.Info())
	}

	old, glyphs := must(drfont.Parse(before[1])).Glyphs, must(drfont.Parse(after[1])).Glyphs
	if !slices.Equal(glyphs[:len(old)], old) {
		t.Error("old records changed")
	}

	oldPixels, pixels := oldTGA.NRGBA(), newTGA.NRGBA()
	for i := len(old); i < len(glyphs); i++ {
		c := cell(glyphs[i])
		if slices.ContainsFunc(glyphs[:i], func(g drfont.Glyph) bool { return cell(g).Overlaps(c.Inset(-2)) }) {
			t.Errorf("%c has no gutter", glyphs[i].Char)
		}

		for n := range c.Dx() * c.Dy() {
			x, y := c.Min.X+n%c.Dx(), c.Min.Y+n/c.Dx()
			if oldPixels.NRGBAAt(x, y).A != 0 {
				t.Fatalf("%c covers ink", glyphs[i].Char)
			}
			pixels.SetNRGBA(x, y, oldPixels.NRGBAAt(x, y))
		}
	}

	if !bytes.Equal(pixels.Pix, oldPixels.Pix) {
		t.Error("pixels changed outside the new cells")
	}
}

func TestAddInRounds(t *testing.T) {
	pool, random := []rune("abéêçœÉŁłąęŻжщЖЯюΩλğİ€«»…—\u00A0ﬁ"), rand.New(rand.NewPCG(1, 2))
	data := sample.FontPAK()
	for range 3 {
		var chars []rune
		for range 15 {
			chars = append(chars, pool[random.IntN(len(pool))])
		}
		data = checkAdd(t, data, goFont, chars)
	}
}

func TestInkAndBlankCellsAreNotFreeSpace(t *testing.T) {
	all := members(withTable(0, func(table *drfont.Table) {
		table.Glyphs = append(table.Glyphs, drfont.Glyph{Y: 100, Width: 512, Height: 100})
	}))

	atlas := must(tga.Parse(all[0]))
	pixels := atlas.NRGBA()
	for x := 0; x < 512; x += 5 {
		pixels.SetNRGBA(x, 230, color.NRGBA{255, 255, 255, 1})
	}
	all[0] = must(must(atlas.With(pixels)).MarshalBinary())
	checkAdd(t, sample.PAK(all...), goFont, []rune("жł"))
}

func TestAddRefusals(t *testing.T) {
	_, _, err := fontpak.Add(sample.FontPAK(), goFont, []rune("ê漢字😀\u0301"))
	testkit.WantError(t, err, `"字" (U+5B57), "漢" (U+6F22)`, "above U+FFFF", "U+1F600", "combining", "U+0301")

	full := withTable(0, func(table *drfont.Table) {
		table.Glyphs = append(table.Glyphs, drfont.Glyph{Width: 490, Height: 384})
	})
	_, _, err = fontpak.Add(full, goFont, []rune("жЖ"))
	testkit.WantError(t, err, "dialogue font", "512x384 atlas is full", "Ж")

	_, err = font.ParseOutline(goregular.TTF[:200])
	testkit.WantError(t, err, "not a TTF")
	_, err = font.NewMaker(font.Metrics{Height: 39}, goFont)
	testkit.WantError(t, err, "Latin letters")
	metrics := must(fontpak.Parse(sample.FontPAK()))[0].Metrics()
	metrics.Height = 1 << 30
	_, err = font.NewMaker(metrics, goFont)
	testkit.WantError(t, err, "measures")
}

func TestOnlyTheLargeFontMayGoWithout(t *testing.T) {
	data := withTable(0, func(table *drfont.Table) {
		table.Map = append(table.Map, slices.Repeat([]uint16{drfont.None}, 'あ'-len(table.Map))...)
		table.Map = append(table.Map, 1)
	})
	_, added, err := fontpak.Add(data, goFont, []rune("あê"))
	if diff := cmp.Diff([][]rune{{'ê'}, {'ê'}}, added); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestDamagedPAK(t *testing.T) {
	_, err := fontpak.Parse(withTable(1, func(table *drfont.Table) { table.Glyphs[1].X, table.Glyphs[2].Y = 510, 65535 }))
	testkit.WantError(t, err, "large font", "U+0021", "U+0022", "outside the 512x1024 atlas")
	all := members(sample.FontPAK())
	_, err = fontpak.Parse(sample.PAK(all[0][:5000], all[1], all[2], all[3][:64]))
	testkit.WantError(t, err, "dialogue font: atlas", "large font", "cut short")
	_, err = fontpak.Parse(sample.PAK(all[:2]...))
	testkit.WantError(t, err, "4 members")
}

func TestLimits(t *testing.T) {
	_, err := fontpak.Parse(withTable(1, func(table *drfont.Table) { table.Glyphs[1].Height = 513 }))
	testkit.WantError(t, err, "U+0021", "limit of 512")
	_, err = font.Sheet(must(fontpak.Parse(sample.FontPAK())), strings.Repeat("a\n", 10_000), '≡')
	testkit.WantError(t, err, "limit of 32768")
}

func FuzzParse(f *testing.F) {
	// A tiny font lets mutations reach every field.
	pixels := image.NewNRGBA(image.Rect(0, 0, 24, 24))
	for i := range 24 * 8 {
		pixels.SetNRGBA(i%24, i/24, color.NRGBA{255, 255, 255, 255})
	}

	atlas := must(must(tga.New(pixels)).MarshalBinary())
	table := must((&drfont.Table{Map: make([]uint16, 'z'+1), Glyphs: []drfont.Glyph{{Width: 6, Height: 8}}}).MarshalBinary())
	f.Add(sample.PAK(atlas, table, atlas, table))
	f.Fuzz(func(t *testing.T, data []byte) {
		fonts, err := fontpak.Parse(data)
		if err != nil {
			return
		}

		for _, parsed := range fonts {
			for r, width := range parsed.Metrics().Widths() {
				if g, ok := parsed.Glyphs[r]; !ok || g.Width != width {
					t.Fatalf("%U: %+v for width %d", r, g, width)
				}
			}
		}

		if out, _, err := fontpak.Add(data, goFont, []rune("é")); err == nil && !must(fontpak.Parse(out))[0].Has('é') {
			t.Fatal("nothing was added")
		}
	})
}
