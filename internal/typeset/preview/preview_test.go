package preview

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

const missingSign = '≡'

const glyphWidth, glyphHeight = 15, 39

// pattern differs for each character, and is a part of a larger image, as in an atlas.
func pattern(r rune) *image.NRGBA {
	glyph := image.NewNRGBA(image.Rect(7, 9, 7+glyphWidth, 9+glyphHeight))
	for i := range glyphWidth * glyphHeight {
		copy(glyph.Pix[4*i:], []byte{255, 255, 255, [...]byte{0, 255, 0, 128, 255}[(i*i/7+int(r))%5]})
	}
	return glyph
}

// pixelStage holds two lines of 52 characters.
func pixelStage() *Stage {
	return &Stage{
		Profile: all.Profile("dr1"), Height: glyphHeight,
		Box: typeset.Box{Width: 780, Lines: 2, Unit: "pixels", Measure: func(rune) int { return glyphWidth }},
		Glyph: func(r rune) (*image.NRGBA, int, bool) {
			if r == 'j' {
				return pattern(r), -3, true
			}
			if r >= 0x80 && r != missingSign {
				return nil, 0, false
			}
			return pattern(r), 0, true
		},
	}
}

func widthsOnlyStage() *Stage {
	s := pixelStage()
	s.Glyph = nil
	return s
}

func gridStage(id string) *Stage {
	p := all.Profile(id)
	return &Stage{Profile: p, Box: typeset.Box{Width: p.Box.Width, Lines: p.Box.Lines, Unit: "columns"}}
}

// extent bounds the pixels of a colour.
func extent(picture *image.RGBA, colour color.NRGBA) (found image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == color.RGBA(colour) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

func said(s *Stage, text string) string {
	s.Draw(Line{})
	return fmt.Sprint(s.layOut(Line{Text: text, Boxed: true}).notes())
}

func TestGlyphsAreTheGivenOnes(t *testing.T) {
	for _, c := range []struct {
		text      string
		shown     rune
		x         int
		ink, back color.NRGBA
	}{
		{"A", 'A', 0, white, panel},
		{"j", 'j', -3, white, panel},
		{"A<CLT 03>B", 'B', glyphWidth, color.NRGBA{0xFF, 0xD8, 0x4A, 255}, panel},
		{"<CLT 3>A<CLT>B", 'B', glyphWidth, white, panel},
		{"%CTRL_MAP%C", 'C', 2 * glyphWidth, white, panel},
		{"ł", missingSign, 0, missingRed, missingFill},
	} {
		picture, glyph := pixelStage().Draw(Line{Text: c.text}), pattern(c.shown)
		for i := range glyphWidth * glyphHeight {
			alpha := float64(glyph.Pix[4*i+3]) / 255
			mix := func(ink, back uint8) uint8 { return uint8(float64(ink)*alpha + float64(back)*(1-alpha) + 0.5) }
			want := color.RGBA{mix(c.ink.R, c.back.R), mix(c.ink.G, c.back.G), mix(c.ink.B, c.back.B), 255}
			if got := picture.RGBAAt(textLeft+c.x+i%glyphWidth, textTop+i/glyphWidth); got != want {
				t.Fatalf("%q: pixel %d is %v, want %v", c.text, i, got, want)
			}
		}
	}
}

func TestOverflowIsMarkedOnlyWhereItIs(t *testing.T) {
	full := strings.Repeat("x", 52)
	third := textTop + 2*(glyphHeight+rowGap)
	for line, want := range map[Line]image.Rectangle{
		{Text: full + "  \n<CLT 3>" + full + "\n<CLT>", Boxed: true}: {},
		{Text: full + "xx\nb\nc"}:                                    {},
		{Text: full + "xx", Boxed: true}:                             image.Rect(textLeft+780, textTop, textLeft+810, textTop+glyphHeight),
		{Text: "a\nb\ncd", Boxed: true}:                              image.Rect(textLeft, third, textLeft+30, third+glyphHeight),
	} {
		for _, s := range []*Stage{pixelStage(), widthsOnlyStage()} {
			picture := s.Draw(line)
			if got := extent(picture, overflowBed); got != want || extent(picture, overflowRed).Empty() != want.Empty() {
				t.Errorf("%+v: marked %v, want %v", line, got, want)
			}
		}
	}

	for id, marked := range map[string]bool{"baldr-sky-divex": true, "baldr-force": false} {
		picture := gridStage(id).Draw(Line{Text: strings.Repeat("あ", 24) + "a", Boxed: true})
		if got := extent(picture, overflowBed); (got.Dx() == columnPixels) != marked {
			t.Errorf("%s: marked %v", id, got)
		}
	}
}

func TestRubyIsAboveItsBase(t *testing.T) {
	s := gridStage("nexas")
	picture := s.Draw(Line{Text: "    @rHHHH@█@"})
	base, ruby := extent(picture, white), extent(picture, rubyGold)
	if offCentre := ruby.Min.X + ruby.Max.X - base.Min.X - base.Max.X; ruby.Empty() || ruby.Max.Y > base.Min.Y || max(offCentre, -offCentre) > 4 {
		t.Errorf("the reading is at %v, and its base at %v", ruby, base)
	}
}

func TestCodesTakeNoRoom(t *testing.T) {
	s := gridStage("nexas")
	if !bytes.Equal(s.Draw(Line{Text: "@v00010001Hi@w0100 there@k"}).Pix, s.Draw(Line{Text: "Hi there"}).Pix) {
		t.Error("codes changed the picture")
	}
}

func TestOutlinesKeepToTheTrueWidths(t *testing.T) {
	line := Line{Text: strings.Repeat("W", 20)}
	plain, bold := widthsOnlyStage(), widthsOnlyStage()
	outline, err := font.ParseOutline(gobold.TTF)
	testkit.Must(t, err)
	bold.Outline = outline

	if end := extent(bold.Draw(line), white).Max.X - textLeft; end > 20*glyphWidth || end < 19*glyphWidth {
		t.Errorf("the ink ends at %d", end)
	}

	if bytes.Equal(plain.Draw(line).Pix, bold.Draw(line).Pix) {
		t.Error("the given font was not used")
	}
}

func TestNotes(t *testing.T) {
	if got := said(pixelStage(), "Fine."); got != "[]" {
		t.Errorf("a sound line has the notes %s", got)
	}

	testkit.WantText(t, said(pixelStage(), "ł<CLT 77><CLT 4"), "cannot show ł (U+0142)", "style 77", "Broken code: <CLT 4")
	testkit.WantText(t, said(widthsOnlyStage(), "a"), "Approximate")
	s := gridStage("nexas")
	s.Has = func(r rune) bool { return r != 'é' }
	s.fonts.once.Do(func() { s.fonts.open(nil, nil) })
	testkit.WantText(t, said(s, "あ@ra@é@"), "Approximate", "No font that vnkit found has U+3042", "cannot show é")
}

func TestAbsurdTextIsCut(t *testing.T) {
	for _, piece := range []string{"W", "W\n", "\u0301", "@r@x@"} {
		s, text := gridStage("baldr-force"), strings.Repeat(piece, 5000)
		wantBounded(t, s.Draw(Line{Speaker: text, Text: text}))
		testkit.WantText(t, said(s, text), "Cut")
	}
}

func wantBounded(t *testing.T, picture *image.RGBA) {
	t.Helper()
	if size := picture.Rect.Size(); size.X > 3500 || size.Y > 1700 || !picture.Opaque() {
		t.Errorf("the picture is %v, opaque: %v", size, picture.Opaque())
	}
}

func TestConcurrentPNGsDecodeToThePicture(t *testing.T) {
	s := widthsOnlyStage()
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			line := Line{Speaker: "名前", Text: fmt.Sprint("Line ", i)}
			decoded, err := png.Decode(bytes.NewReader(s.PNG(line)))
			if err != nil || !bytes.Equal(decoded.(*image.RGBA).Pix, s.Draw(line).Pix) {
				t.Errorf("picture %d changed: %v", i, err)
			}
		})
	}
	group.Wait()
}

func FuzzDraw(f *testing.F) {
	f.Add("Name", "<CLT 3>a<CLT>%CTRL__%<DIG 1>ł\n\n\n<CLT")
	f.Add("名\xff", "@r漢@かん@@n@v1\u0301\x00@")
	stages := []*Stage{pixelStage(), widthsOnlyStage(), gridStage("dr2"), gridStage("baldr-heart"), gridStage("baldr-force")}
	f.Fuzz(func(t *testing.T, speaker, text string) {
		for _, s := range stages {
			wantBounded(t, s.Draw(Line{Speaker: speaker, Text: text, Boxed: true}))
		}
	})
}

func BenchmarkDrawAndEncode(b *testing.B) {
	for name, s := range map[string]*Stage{"glyphs": pixelStage(), "outlines": widthsOnlyStage(), "grid": gridStage("baldr-heart")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.PNG(Line{Speaker: "Speaker", Text: strings.Repeat("The kitchen knife was still there late that night.\n", 2), Boxed: true})
			}
		})
	}
}

func TestAProfileSetsStyleColours(t *testing.T) {
	load := func(colour string) (*engine.Profile, error) {
		return all.Load(testkit.WriteFile(t, t.TempDir()+"/own.toml", "extends = 'dr2'\n[styles]\n7 = '"+colour+"'\n"))
	}

	_, err := load("red")
	testkit.WantError(t, err, "not a colour")
	s := pixelStage()
	s.Profile, err = load("#12ab34")
	testkit.Must(t, err)
	picture := s.Draw(Line{Text: "<CLT 07>a<CLT 69>b"})
	if extent(picture, color.NRGBA{0x12, 0xAB, 0x34, 255}).Empty() || extent(picture, color.NRGBA{0x4F, 0xE3, 0xDC, 255}).Empty() {
		t.Error("the profile's own colour, or the one it inherits, is absent")
	}
}
