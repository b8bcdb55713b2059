package font

import (
	"errors"
	"image/color"
	"math"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Maker draws an outline's characters in the style of a game's font. It is
// safe for concurrent use.
type Maker struct {
	profile      Profile
	widths       map[rune]int
	outline      *Outline
	outlineStyle Style
	made         sync.Map // of rune to Glyph, which has no Image if it cannot be made
}

// NewMaker fails for a profile that has no style to match.
func NewMaker(p Profile, o *Outline) (*Maker, error) {
	if p.Style == (Style{}) {
		return nil, errors.New("new glyphs cannot be matched to this font: that takes a TGA atlas with Latin letters in it")
	}
	if !p.Style.sound() || p.Height > limits.Glyph || float64(p.Height) < max(p.Style.Capital.Baseline, p.Style.Small.Baseline) {
		return nil, errors.New("new glyphs cannot be matched to this font: its measures are not those of letters")
	}
	return &Maker{profile: p, widths: p.Widths(), outline: o, outlineStyle: o.style()}, nil
}

// Glyph returns a new glyph. It reports false for a character that the outline
// lacks, and for one that no game font can hold.
func (m *Maker) Glyph(r rune) (Glyph, bool) {
	made, ok := m.made.Load(r)
	if !ok {
		made, _ = m.made.LoadOrStore(r, m.draw(r))
	}
	g := made.(Glyph)
	return g, g.Image != nil
}

// Width returns the width of the glyph that Glyph and Add make.
func (m *Maker) Width(r rune) (int, bool) {
	g, ok := m.Glyph(r)
	return g.Width, ok
}

func beyondTable(r rune) bool { return r < 0 || r > 0xFFFF }
func combining(r rune) bool   { return unicode.In(r, unicode.Mn, unicode.Me) }

// margin keeps ink off the edges of its cell, in pixels.
const margin = 0.25

func (m *Maker) draw(r rune) Glyph {
	if beyondTable(r) || combining(r) {
		return Glyph{}
	}
	p, advance, ok := m.outline.load(r)
	if !ok {
		return Glyph{}
	}
	f := m.fitFor(r)
	cellWidth := advance*f.scale.x + f.left + f.right
	if len(p) == 0 {
		cellWidth = m.blankWidth(advance, f)
	} else if base, ok := m.model(r); ok {
		cellWidth = m.followModel(&f, base, advance)
	}
	p = m.reshape(p, f)

	// Centre within the rounded width, and widen the cell for ink that sticks out.
	b, whole := p.bounds(), math.Round(cellWidth)
	shift := (whole - cellWidth) / 2
	if len(p) > 0 {
		whole = max(whole, math.Ceil(b.right-b.left+2*margin))
		shift = min(max(shift, margin-b.left), whole-margin-b.right)
	}
	if whole > limits.Glyph {
		return Glyph{}
	}
	p.move(func(q point) point { return point{q.x + shift, q.y} })
	style, w := m.profile.Style, max(int(whole), 0)
	return Glyph{Width: w, Image: p.draw(w, m.profile.Height, color.NRGBA{style.Shade, style.Shade, style.Shade, style.Opacity})}
}

// A fit takes an outline to the game's style.
type fit struct {
	from, to    Case
	small       bool // whether ascenders and descenders have lines of their own
	scale, bold point
	left, right float64 // added to the scaled side bearings
}

func (m *Maker) fitFor(r rune) fit {
	f := fit{from: m.outlineStyle.Capital, to: m.profile.Style.Capital}
	if unicode.IsLower(r) {
		f = fit{from: m.outlineStyle.Small, to: m.profile.Style.Small, small: true}
	}

	// Emboldening adds to a letter's size, so the scale goes by the middles of the strokes.
	f.scale.y = (f.to.Baseline - f.to.Top - f.to.Bar) / (f.from.Baseline - f.from.Top - f.from.Bar)
	f.bold.y = (f.to.Bar - f.scale.y*f.from.Bar) / 2
	kind := width.LookupRune(r).Kind()
	if wide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth; wide || unicode.Is(unicode.Lo, r) {
		// Other scripts keep their proportions, and dense ones would clog at the Latin weight.
		f.scale.y = (f.to.Baseline - f.to.Top) / (f.from.Baseline - f.from.Top)
		if em := m.widths['あ']; wide && em > 0 {
			// As large as the game's kana, and centred on its capitals.
			f.scale.y = float64(em) / outlineEm
			f.to.Baseline = (f.to.Top + f.to.Baseline + f.scale.y*(f.from.Baseline-f.from.Top)) / 2
		}

		f.scale.x, f.bold.y = f.scale.y, min(f.bold.y, f.bold.y/2)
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
func (m *Maker) blankWidth(advance float64, f fit) float64 {
	if _, space, ok := m.outline.load(' '); ok && space > 0 && m.widths[' '] > 0 && advance <= space {
		return advance / space * float64(m.widths[' '])
	}
	return advance * f.scale.x
}

// model returns the game's letter that r is a twin or an accented form of.
func (m *Maker) model(r rune) (rune, bool) {
	if !unicode.IsLetter(r) || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
		return 0, false
	}
	return LookAlike(r, func(base rune) bool { return base <= unicode.MaxASCII && m.widths[base] > 0 })
}

// followModel stretches a fit until it gives base the game's own width, so that
// ê is as wide as e. It returns the width for a glyph with that advance.
func (m *Maker) followModel(f *fit, base rune, advance float64) float64 {
	const stretch, stemOnly = 1.2, 2.5
	if p, baseAdvance, ok := m.outline.load(base); ok {
		want, b := float64(m.widths[base]), p.bounds()
		lack := func() float64 { return want - (baseAdvance*f.scale.x + f.left + f.right) }
		if ink := b.right - b.left; ink > stemOnly*f.from.Stem {
			f.setScaleX(min(max(f.scale.x+lack()/(ink-f.from.Stem), f.scale.x/stretch), f.scale.x*stretch))
		}
		half := lack() / 2
		f.left, f.right = f.left+half, f.right+half
	}
	return advance*f.scale.x + f.left + f.right
}

// reshape returns p in the game's cell, at the game's size and weight.
func (m *Maker) reshape(p path, f fit) path {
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
	p = append(append(body, above...), below...)

	// Squeeze what would stick out of the cell, and leave the letter's body alone.
	b, floor := p.bounds(), float64(m.profile.Height)-margin
	p.move(func(q point) point {
		if top := max(f.to.Top, 2*margin); b.top < margin && q.y < top {
			q.y = between(q.y, b.top, top, margin, top)
		} else if base := min(f.to.Baseline, floor-margin); b.bottom > floor && q.y > base {
			q.y = between(q.y, base, b.bottom, base, floor)
		}
		return q
	})
	return p
}

// splitAccents sets apart the contours that lie clear above or below a letter.
func splitAccents(p path, c Case) (body, above, below path) {
	for _, part := range p {
		switch b := (path{part}).bounds(); {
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
func (m *Maker) rowMap(f fit, body box) func(y float64) float64 {
	from, to := m.outlineStyle, m.profile.Style
	baseline := f.to.Baseline - f.bold.y
	linear := func(y float64) float64 { return baseline + (y-f.from.Baseline)*f.scale.y }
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
