package font

import (
	"image"
	"math"
)

// A shape is a glyph's coverage, and the edges of its ink to a fraction of a pixel.
type shape struct {
	box
	// The pen starts at origin, and moves on by advance.
	origin, advance float64
	size            image.Point
	coverage        func(x, y int) float64
}

// haze is the coverage up to which a pixel is the glow around a letter, not ink.
const haze = 0.07

// shapeOf reports false for a glyph with no ink.
func shapeOf(m *image.NRGBA, opacity uint8) (shape, bool) {
	s := shape{advance: float64(m.Rect.Dx()), size: m.Rect.Size()}
	s.coverage = func(x, y int) float64 {
		c := float64(m.NRGBAAt(x, y).A) / float64(opacity)
		if c > haze {
			return min(c, 1)
		}
		return 0
	}

	columns, rows := make([]float64, s.size.X), make([]float64, s.size.Y)
	for y := range rows {
		for x := range columns {
			c := s.coverage(x, y)
			columns[x] = max(columns[x], c)
			rows[y] = max(rows[y], c)
		}
	}

	s.left, s.right = extent(columns)
	s.top, s.bottom = extent(rows)
	return s, s.right > s.left
}

// extent returns where the ink starts and ends. A pixel that is partly covered counts in part.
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

	// A mean goes by those of the letters that the font has, and needs at least one.
	mean := func(letters string, of func(shape) float64) float64 {
		var sum, count float64
		for _, r := range letters {
			s, found := shapes[r]
			if !found {
				s, found = letter(r)
			}
			if found {
				shapes[r] = s
				sum += of(s)
				count++
			}
		}

		ok = ok && count > 0
		return hundredths(sum / max(count, 1))
	}

	top := func(s shape) float64 { return s.top }
	bottom := func(s shape) float64 { return s.bottom }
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
