package font

import (
	"slices"
	"unicode"

	"golang.org/x/text/width"
)

// A fit takes an outline to the game's style.
type fit struct {
	from, to Case
	// small says that ascenders and descenders have lines of their own.
	small       bool
	scale, bold point
	// left and right are added to the scaled side bearings.
	left, right float64
}

func (m *matcher) fitFor(r rune) fit {
	f := fit{from: m.outlineStyle.Capital, to: m.metrics.Style.Capital}
	if unicode.IsLower(r) {
		f = fit{from: m.outlineStyle.Small, to: m.metrics.Style.Small, small: true}
	}

	// Emboldening adds to a letter's size, so the scale goes by the middles of the strokes.
	f.scale.y = (f.to.Baseline - f.to.Top - f.to.Bar) / (f.from.Baseline - f.from.Top - f.from.Bar)
	f.bold.y = (f.to.Bar - f.scale.y*f.from.Bar) / 2

	kind := width.LookupRune(r).Kind()
	wide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth
	if wide && m.wide != nil {
		f.scale, f.bold = point{m.wide.scale, m.wide.scale}, point{m.wide.bold, m.wide.bold}
		f.from.Baseline, f.to.Baseline = outlineBaseline, m.wide.baseline
		return f
	}
	if wide || unicode.Is(unicode.Lo, r) {
		// Other scripts keep their proportions, and dense ones would clog at the Latin weight.
		f.scale.y = (f.to.Baseline - f.to.Top) / (f.from.Baseline - f.from.Top)
		em := m.widths['あ']
		if wide && em > 0 {
			// A wide letter is as large as the game's kana, and is centred on its capitals.
			f.scale.y = float64(em) / outlineEm
			f.to.Baseline = (f.to.Top + f.to.Baseline + f.scale.y*(f.from.Baseline-f.from.Top)) / 2
		}

		f.scale.x = f.scale.y
		f.bold.y = min(f.bold.y, f.bold.y/2)
		f.bold.x = f.bold.y
		return f
	}

	f.setScaleX((f.to.Ink - f.to.Stem) / (f.from.Ink - f.from.Stem))
	return f
}

func (f *fit) setScaleX(scale float64) {
	f.scale.x = scale
	f.bold.x = (f.to.Stem - scale*f.from.Stem) / 2
	f.left = f.to.Left - scale*f.from.Left + f.bold.x
	f.right = f.to.Right - scale*f.from.Right + f.bold.x
}

// blankWidth keeps a space in proportion to the game's own.
func (m *matcher) blankWidth(advance float64, f fit) float64 {
	_, space, ok := m.outline.load(' ')
	if ok && space > 0 && m.widths[' '] > 0 && advance <= space {
		return advance / space * float64(m.widths[' '])
	}
	return advance * f.scale.x
}

// model returns the game's letter that r is a twin or an accented form of.
func (m *matcher) model(r rune) (rune, bool) {
	if !unicode.IsLetter(r) || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
		return 0, false
	}
	return LookAlike(r, func(base rune) bool { return base <= unicode.MaxASCII && m.widths[base] > 0 })
}

// followModel stretches a fit until it gives base the game's own width, so that
// ê is as wide as e. It returns the width for a glyph with that advance.
func (m *matcher) followModel(f *fit, base rune, advance float64) float64 {
	const stretch = 1.2  // More would distort the letter.
	const stemOnly = 2.5 // A letter no wider than so many stems, such as i, is only padded.

	if p, baseAdvance, ok := m.outline.load(base); ok {
		lack := func() float64 { return float64(m.widths[base]) - (baseAdvance*f.scale.x + f.left + f.right) }

		b := p.bounds()
		ink := b.right - b.left
		if ink > stemOnly*f.from.Stem {
			wanted := f.scale.x + lack()/(ink-f.from.Stem)
			f.setScaleX(min(max(wanted, f.scale.x/stretch), f.scale.x*stretch))
		}

		half := lack() / 2
		f.left += half
		f.right += half
	}
	return advance*f.scale.x + f.left + f.right
}

// reshape returns p in the game's cell, at the game's size and weight.
func (m *matcher) reshape(p path, f fit) path {
	// Accents are small and close together, and would clog at the full weight.
	const accentWeight = 0.65

	body, above, below := splitAccents(p, f.from)
	row := m.rowMap(f, body.bounds())
	p.move(func(q point) point { return point{q.x*f.scale.x + f.left, row(q.y)} })

	body.embolden(f.bold)
	bold := point{accentWeight * f.bold.x, max(f.bold.y, accentWeight*(f.bold.x+f.bold.y)/2)}
	for side, accents := range map[float64]path{-1: above, 1: below} {
		accents.embolden(bold)
		// Give back the gap that the added weight took.
		accents.move(func(q point) point { return point{q.x, q.y + side*max(f.bold.y+bold.y, 0)*0.8} })
	}
	p = slices.Concat(body, above, below)

	// Squeeze what would stick out of the cell, and leave the letter's body alone.
	b := p.bounds()
	floor := float64(m.metrics.Height) - margin
	top, base := max(f.to.Top, 2*margin), min(f.to.Baseline, floor-margin)
	p.move(func(q point) point {
		if b.top < margin && q.y < top {
			q.y = between(q.y, b.top, top, margin, top)
		} else if b.bottom > floor && q.y > base {
			q.y = between(q.y, base, b.bottom, base, floor)
		}
		return q
	})
	return p
}

// splitAccents sets apart the contours that lie clear above or below a letter.
func splitAccents(p path, c Case) (body, above, below path) {
	for _, part := range p {
		b := path{part}.bounds()
		switch {
		case b.bottom < c.Top:
			above = append(above, part)
		case b.top > c.Baseline:
			below = append(below, part)
		default:
			body = append(body, part)
		}
	}

	if body == nil {
		return p, nil, nil
	}
	return body, above, below
}

// rowMap returns where each height of the outline goes, before emboldening.
func (m *matcher) rowMap(f fit, body box) func(y float64) float64 {
	from, to := m.outlineStyle, m.metrics.Style
	baseline := f.to.Baseline - f.bold.y
	linear := func(y float64) float64 { return baseline + (y-f.from.Baseline)*f.scale.y }

	// Ascenders and descenders are stretched to the game's own, apart from the body.
	ascends := f.small && from.Ascender < f.from.Top-1 && to.Ascender < f.to.Top && body.top < (from.Ascender+f.from.Top)/2
	descends := f.small && from.Descender > f.from.Baseline+1 && to.Descender > f.to.Baseline

	return func(y float64) float64 {
		switch {
		case ascends && y < f.from.Top:
			return between(y, from.Ascender, f.from.Top, to.Ascender+f.bold.y, linear(f.from.Top))
		case descends && y > f.from.Baseline:
			return between(y, f.from.Baseline, from.Descender, baseline, to.Descender-f.bold.y)
		}
		return linear(y)
	}
}

// between maps v from one range to another.
func between(v, from0, from1, to0, to1 float64) float64 {
	return to0 + (v-from0)*(to1-to0)/(from1-from0)
}
