package fontpak_test

import (
	"image"
	"math"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/vnkit/vnkit/internal/engine/danganronpa/fontpak"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

const dejaVu = "truetype/dejavu/DejaVuSans.ttf"

// inkOf returns the first and last rows that are half covered anywhere, and the
// ink in solid pixels.
func inkOf(m *image.NRGBA) (top, bottom int, ink float64) {
	top = -1
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			alpha := m.NRGBAAt(x, y).A
			if alpha > 16 {
				ink += float64(alpha) / 255
			}
			if alpha > 100 {
				bottom = y
				if top < 0 {
					top = y
				}
			}
		}
	}
	return top, bottom, ink
}

// Drawing anew the letters that the game has shows how near new ones come.
func TestNewLettersMatchTheGames(t *testing.T) {
	game := must(fontpak.Parse(corpusPAK(t)))[0]
	for name, outline := range map[string]func() *font.Outline{
		"regular": func() *font.Outline { return installed(t, dejaVu) },
		"bold":    func() *font.Outline { return installed(t, "truetype/dejavu/DejaVuSans-Bold.ttf") },
		"other":   func() *font.Outline { return must(font.ParseOutline(gobold.TTF)) },
	} {
		maker := must(font.NewMaker(game.Metrics(), outline()))
		for _, letters := range []string{"abcdehkmnopqsuvxyz", "ABCDEFGHKLMNOPRSTUVXYZ"} {
			var oldTotal, newTotal float64
			for _, r := range letters {
				old := game.Glyphs[r]
				made, _ := maker.Glyph(r)
				oldTop, oldBottom, oldInk := inkOf(old.Image)
				top, bottom, ink := inkOf(made.Image)
				oldTotal, newTotal = oldTotal+oldInk, newTotal+ink
				if max(top-oldTop, oldTop-top, bottom-oldBottom, oldBottom-bottom) > 1 || math.Abs(ink/oldInk-1) > 0.2 {
					t.Errorf("%s %c: rows %d-%d and ink %.0f; the game's has %d-%d and %.0f", name, r, top, bottom, ink, oldTop, oldBottom, oldInk)
				}
			}

			if math.Abs(newTotal/oldTotal-1) > 0.05 {
				t.Errorf("%s: %s have %.2f times the game's ink", name, letters, newTotal/oldTotal)
			}
		}
	}
}

func TestAccentsStayWholeAndLettersKeepTheirWidth(t *testing.T) {
	game := must(fontpak.Parse(corpusPAK(t)))[0]
	maker := must(font.NewMaker(game.Metrics(), installed(t, dejaVu)))
	for _, pair := range strings.Fields("ỄE ẦA ŻZ ÉE êe ğg ąa çc ệe ẬA") {
		r, base := []rune(pair)[0], []rune(pair)[1]
		old := game.Glyphs[base]
		made, _ := maker.Glyph(r)
		oldTop, oldBottom, _ := inkOf(old.Image)
		top, bottom, _ := inkOf(made.Image)
		above, below := !strings.ContainsRune("ąç", r), strings.ContainsRune("ąçệẬ", r)
		if above != (top <= oldTop-3) || below != (bottom >= oldBottom+3) || made.Width < old.Width || made.Width > old.Width+1 {
			t.Errorf("%c: rows %d-%d, width %d; %c has %d-%d, %d", r, top, bottom, made.Width, base, oldTop, oldBottom, old.Width)
		}
	}

	// A stroke that was cut off would leave solid ink on the edge of the cell.
	for _, r := range font.Needed(languages + "ẪẨẲẴỖỔỸǺ") {
		g, _ := maker.Glyph(r)
		for y := range 39 {
			for x := range g.Width {
				if edge := x == 0 || y == 0 || x == g.Width-1 || y == 38; edge && g.Image.NRGBAAt(x, y).A > 200 {
					t.Fatalf("%c is cut off at (%d, %d)", r, x, y)
				}
			}
		}
	}
}

func TestCollectionOfPostScriptOutlines(t *testing.T) {
	game := must(fontpak.Parse(corpusPAK(t)))[0]
	maker := must(font.NewMaker(game.Metrics(), installed(t, "opentype/noto/NotoSansCJK-Regular.ttc")))
	var group sync.WaitGroup
	for _, r := range "Hあのカ" {
		group.Go(func() {
			old := game.Glyphs[r]
			made, _ := maker.Glyph(r)
			oldTop, oldBottom, oldInk := inkOf(old.Image)
			top, bottom, ink := inkOf(made.Image)
			if max(top-oldTop, oldTop-top, bottom-oldBottom, oldBottom-bottom) > 2 || math.Abs(ink/oldInk-1) > 0.25 {
				t.Errorf("%c: rows %d-%d and ink %.0f; the game's has %d-%d and %.0f", r, top, bottom, ink, oldTop, oldBottom, oldInk)
			}
		})
	}
	group.Wait()
}
