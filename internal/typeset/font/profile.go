package font

import (
	"image"
	"math"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Profile is all that is needed of a font to measure text and to make glyphs
// that match it. Projects store it, so its JSON must stay readable for good.
type Profile struct {
	Height int `json:"height"`
	// ByWidth holds the characters of each width.
	ByWidth map[int]string `json:"widths"`
	// Style is zero for a font with no atlas, or no Latin letters to go by.
	Style Style `json:"style,omitzero"`
}

// A Style describes a font's letters. Lengths are in pixels, and heights count
// down from the top of the cell.
type Style struct {
	Capital   Case    `json:"capital"`
	Small     Case    `json:"small"`
	Ascender  float64 `json:"ascender"`
	Descender float64 `json:"descender"`
	// Opacity and Shade are the alpha and the grey level of solid ink.
	Opacity uint8 `json:"opacity"`
	Shade   uint8 `json:"shade"`
}

// A Case describes the capitals or the small letters.
type Case struct {
	Top      float64 `json:"top"`
	Baseline float64 `json:"baseline"`
	Stem     float64 `json:"stem"` // the thickness of an upright stroke
	Bar      float64 `json:"bar"`  // and of a level one
	// Left, Ink and Right split the width of an average letter.
	Left  float64 `json:"left"`
	Ink   float64 `json:"ink"`
	Right float64 `json:"right"`
}

// Widths returns the width of each character that has a glyph.
func (p Profile) Widths() map[rune]int {
	widths := map[rune]int{}
	for width, chars := range p.ByWidth {
		for _, r := range chars {
			widths[r] = max(widths[r], width)
		}
	}
	return widths
}

// Profile measures the font.
func (f *Font) Profile() Profile {
	groups := map[int][]rune{}
	for _, r := range f.Chars() {
		width := int(f.table.Glyphs[f.table.Map[r]].Width)
		groups[width] = append(groups[width], r)
	}

	p := Profile{Height: f.height(), ByWidth: map[int]string{}}
	for width, chars := range groups {
		p.ByWidth[width] = string(chars)
	}

	if h, _ := f.Glyph('H'); h.Image != nil {
		opacity, shade := solidInk(h.Image)
		style, ok := measure(func(r rune) (shape, bool) {
			g, ok := f.Glyph(r)
			if !ok {
				return shape{}, false
			}
			return shapeOf(g.Image, opacity)
		})

		if ok {
			style.Opacity, style.Shade = opacity, shade
			p.Style = style
		}
	}
	return p
}

func solidInk(m *image.NRGBA) (opacity, shade uint8) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if c := m.NRGBAAt(x, y); c.A > opacity {
				opacity, shade = c.A, c.G
			}
		}
	}
	return opacity, shade
}

// A shape is a glyph's coverage, and the edges of its ink to a fraction of a pixel.
type shape struct {
	box
	origin, advance float64 // where the pen starts, and how far it moves
	size            image.Point
	coverage        func(x, y int) float64
}

// haze is the coverage up to which a pixel is the glow around a letter, not ink.
const haze = 0.07

// shapeOf reports false for a glyph with no ink.
func shapeOf(m *image.NRGBA, opacity uint8) (shape, bool) {
	s := shape{advance: float64(m.Rect.Dx()), size: m.Rect.Size()}
	s.coverage = func(x, y int) float64 {
		if c := float64(m.NRGBAAt(x, y).A) / float64(opacity); c > haze {
			return min(c, 1)
		}
		return 0
	}

	columns, rows := make([]float64, s.size.X), make([]float64, s.size.Y)
	for y := range rows {
		for x := range columns {
			c := s.coverage(x, y)
			columns[x], rows[y] = max(columns[x], c), max(rows[y], c)
		}
	}

	s.left, s.right = extent(columns)
	s.top, s.bottom = extent(rows)
	return s, s.right > s.left
}

func extent(coverage []float64) (from, to float64) {
	for i, c := range coverage {
		if c > 0 {
			if to == 0 {
				from = float64(i+1) - c
			}
			to = float64(i) + c
		}
	}
	return from, to
}

// across returns the ink on the row that lies a share of the way down.
func (s shape) across(share float64) (ink float64) {
	for x := range s.size.X {
		ink += s.coverage(x, int(s.top+share*(s.bottom-s.top)))
	}
	return ink
}

// down returns the ink on the middle column.
func (s shape) down() (ink float64) {
	for y := range s.size.Y {
		ink += s.coverage(int((s.left+s.right)/2), y)
	}
	return ink
}

// measure takes a style from Latin letters. Game fonts and outlines both go
// through it, so that its errors cancel.
func measure(letter func(rune) (shape, bool)) (style Style, ok bool) {
	ok = true
	shapes := map[rune]shape{}
	each := func(letters string, of func(shape) float64) (values []float64) {
		for _, r := range letters {
			s, found := shapes[r]
			if !found {
				s, found = letter(r)
			}
			if found {
				shapes[r], values = s, append(values, of(s))
			}
		}

		if values == nil {
			ok = false
			return []float64{0}
		}
		return values
	}

	mean := func(letters string, of func(shape) float64) (sum float64) {
		values := each(letters, of)
		for _, v := range values {
			sum += v
		}
		return hundredths(sum / float64(len(values)))
	}

	top, bottom := func(s shape) float64 { return s.top }, func(s shape) float64 { return s.bottom }
	measureCase := func(level, twoStems, twoBars, threeBars, common string) Case {
		return Case{
			Top:      mean(level, top),
			Baseline: mean(level, bottom),
			Stem:     mean(twoStems, func(s shape) float64 { return s.across(0.75) / 2 }),
			Bar:      hundredths((mean(twoBars, shape.down) + mean(threeBars, shape.down)) / 5),
			Left:     mean(common, func(s shape) float64 { return s.left - s.origin }),
			Ink:      mean(common, func(s shape) float64 { return s.right - s.left }),
			Right:    mean(common, func(s shape) float64 { return s.origin + s.advance - s.right }),
		}
	}

	// Round letters overshoot flat ones by more in some fonts, so heights go by both.
	style = Style{
		Capital:   measureCase("EHTCOS", "H", "CO", "ES", "ABCDEHKNOPRSTU"),
		Small:     measureCase("vxzceo", "hn", "co", "aes", "abcdehknopsu"),
		Ascender:  mean("bdhk", top),
		Descender: mean("pq", bottom),
	}
	return style, ok && style.sound()
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }

// sound reports whether the measures could be those of letters.
func (s Style) sound() bool {
	within := func(low, v float64) bool { return low <= v && v <= limits.Glyph }
	for _, c := range []Case{s.Capital, s.Small} {
		if !within(0, c.Top) || !within(0.1, c.Bar) || !within(c.Top+c.Bar+1, c.Baseline) ||
			!within(0.1, c.Stem) || !within(c.Stem+1, c.Ink) || !within(-limits.Glyph, c.Left) || !within(-limits.Glyph, c.Right) {
			return false
		}
	}
	return within(0, s.Ascender) && within(0, s.Descender)
}
