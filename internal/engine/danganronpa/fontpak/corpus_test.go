package fontpak_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/fontpak"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

const languages = `Où êtes-vous ? Ça brûle à Noël, cœur naïf ! « L'Île d'Été »
Zażółć gęślą jaźń. ŻÓŁĆ GĘŚLĄ JAŹŃ. Pchnąć w tę łódź jeża.
Съешь же ещё этих мягких французских булок, да выпей чаю. Makoto ЖДЁТ Юлю.
Pijamalı hasta yağız şoföre çabucak güvendi. İĞÜŞÖÇ
Tiếng Việt rất đẹp, những người ở trường hy vọng. NGUYỄN ĐẦU Ậ Ử ỹ ặ`

func corpusPAK(t testing.TB) []byte {
	decoded, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, testkit.Corpus(t, "fonts", "dr1-dialogue-atlas.png"))))
	testkit.Must(t, err)
	picture := image.NewNRGBA(decoded.Bounds())
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.SetNRGBA(x, y, color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA))
		}
	}

	atlas := must(must(tga.New(picture)).MarshalBinary())
	table := testkit.ReadFile(t, testkit.Corpus(t, "fonts", "dr1-dialogue.glyphs"))
	return sample.PAK(atlas, table, atlas, table)
}

func installed(t testing.TB, path string) *font.Outline {
	return must(font.ReadOutline(testkit.Installed(t, "/usr/share/fonts/"+path)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCorpusFontGainsFiveLanguages(t *testing.T) {
	pak := corpusPAK(t)
	widths := must(fontpak.Parse(pak))[0].Metrics().Widths()
	if len(widths) != 323 || widths['H']+widths['i']+widths[',']+widths[' ']+widths['W'] != 69 {
		t.Errorf("widths: %v", widths)
	}
	checkAdd(t, pak, installed(t, dejaVu), font.Needed(languages))
}

func TestPSPGivesWidthsOnly(t *testing.T) {
	pak := testkit.ReadFile(t, testkit.Corpus(t, "dr2-psp", "font", "font.pak"))
	for _, f := range must(fontpak.Parse(pak)) {
		if g, ok := f.Glyphs['≡']; !ok || g.Image != nil || g.Width == 0 || f.Metrics().Style != (font.Style{}) {
			t.Errorf("%s: %+v, %v", f.Name, g, ok)
		}
	}
	_, _, err := fontpak.Add(pak, goFont, []rune("ł"))
	testkit.WantError(t, err, "dialogue font", "BMP")
}
