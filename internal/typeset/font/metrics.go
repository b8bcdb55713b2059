package font

import (
	"github.com/vnkit/vnkit/internal/base/limits"
)

// Metrics are all that is needed of a font to measure text and to make glyphs
// that match it. Projects store them, so their JSON must stay readable for good.
type Metrics struct {
	Height int `json:"height"`
	// ByWidth holds the characters of each width.
	ByWidth map[int]string `json:"widths"`
	// Style is zero for a font with no pictures, or no Latin letters to go by.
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
	// Stem is the thickness of an upright stroke, and Bar that of a level one.
	Stem float64 `json:"stem"`
	Bar  float64 `json:"bar"`
	// Left, Ink and Right split the width of an average letter.
	Left  float64 `json:"left"`
	Ink   float64 `json:"ink"`
	Right float64 `json:"right"`
}

// Widths returns the width of each character that has a glyph.
func (m Metrics) Widths() map[rune]int {
	widths := map[rune]int{}
	for width, chars := range m.ByWidth {
		for _, r := range chars {
			widths[r] = max(widths[r], width)
		}
	}
	return widths
}

// Metrics measures the font.
func (f *Font) Metrics() Metrics {
	groups := map[int][]rune{}
	for _, r := range f.Chars() {
		width := f.Glyphs[r].Width
		groups[width] = append(groups[width], r)
	}

	m := Metrics{Height: f.Height, ByWidth: map[int]string{}, Style: f.style()}
	for width, chars := range groups {
		m.ByWidth[width] = string(chars)
	}
	return m
}

// style is zero for a font that has no pictures of Latin letters.
func (f *Font) style() Style {
	if f.Glyphs['H'].Image == nil {
		return Style{}
	}

	opacity, shade := solidInk(f.Glyphs['H'].Image)
	style, ok := measure(func(r rune) (shape, bool) {
		if !f.Has(r) {
			return shape{}, false
		}
		return shapeOf(f.Glyphs[r].Image, opacity)
	})
	if !ok {
		return Style{}
	}

	style.Opacity, style.Shade = opacity, shade
	return style
}

// sound reports whether the measures could be those of letters.
func (s Style) sound() bool {
	within := func(low, v float64) bool { return low <= v && v <= limits.Glyph }
	for _, c := range []Case{s.Capital, s.Small} {
		heights := within(0, c.Top) && within(0.1, c.Bar) && within(c.Top+c.Bar+1, c.Baseline)
		widths := within(0.1, c.Stem) && within(c.Stem+1, c.Ink)
		bearings := within(-limits.Glyph, c.Left) && within(-limits.Glyph, c.Right)
		if !heights || !widths || !bearings {
			return false
		}
	}
	return within(0, s.Ascender) && within(0, s.Descender)
}
