package font

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"sync"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Maker draws an outline's characters in the style of a game's font. It is
// safe for concurrent use.
type Maker struct {
	outline *Outline
	// matchers has one for each of the outline's sources.
	matchers []*matcher
	// made maps a rune to its Glyph, which has no Image if it cannot be made.
	made sync.Map
}

// A matcher fits the letters of one source to a game's font.
type matcher struct {
	metrics      Metrics
	widths       map[rune]int
	outline      *source
	outlineStyle Style
	// wide is set if full-width letters go by the pictures of the game's own.
	wide *wideFit
	// side is kept clear at each side of a cell, so that the next letter's border covers no stroke.
	side float64
}

// NewMaker fails for metrics that have no style to match.
func NewMaker(m Metrics, o *Outline) (*Maker, error) {
	if m.Style == (Style{}) {
		return nil, errors.New("new glyphs cannot be matched to this font: that takes the pictures of its Latin letters")
	}
	if !m.Style.sound() || m.Height > limits.Glyph || float64(m.Height) < max(m.Style.Capital.Baseline, m.Style.Small.Baseline) {
		return nil, errors.New("new glyphs cannot be matched to this font: its measures are not those of letters")
	}
	return newMaker(m, o), nil
}

func newMaker(m Metrics, o *Outline) *Maker {
	maker, widths := &Maker{outline: o}, m.Widths()
	for _, s := range o.sources {
		maker.matchers = append(maker.matchers, &matcher{metrics: m, widths: widths, outline: s, outlineStyle: s.style(), side: margin})
	}
	return maker
}

// Glyph returns a new glyph. It reports false for a character that the outline
// lacks, and for one that no game font can hold.
func (m *Maker) Glyph(r rune) (Glyph, bool) {
	made, ok := m.made.Load(r)
	if !ok {
		made, _ = m.made.LoadOrStore(r, m.draw(r, 0))
	}
	g := made.(Glyph)
	return g, g.Image != nil
}

// Has reports whether a character can be made from the outline.
func (o *Outline) Has(r rune) bool { return !beyond16Bits(r) && !combining(r) && o.sourceOf(r) >= 0 }

// Check returns an error that lists those of chars that cannot be made from the outline.
func (o *Outline) Check(chars []rune) error {
	var beyond, marks, absent []rune
	for _, r := range chars {
		if beyond16Bits(r) {
			beyond = append(beyond, r)
		} else if combining(r) {
			marks = append(marks, r)
		} else if o.sourceOf(r) < 0 {
			absent = append(absent, r)
		}
	}

	var problems []error
	report := func(chars []rune, message string) {
		if chars != nil {
			problems = append(problems, fmt.Errorf(message, Spell(chars)))
		}
	}

	report(beyond, "a game font cannot hold a character above U+FFFF; replace %s")
	report(marks, "the game would draw a combining mark beside its letter; use ready-made letters in place of %s")
	report(absent, "the TTF or OTF font has no glyph for %s; use another font or other characters")
	return errors.Join(problems...)
}

func beyond16Bits(r rune) bool { return r < 0 || r > 0xFFFF }
func combining(r rune) bool    { return unicode.In(r, unicode.Mn, unicode.Me) }

// margin keeps ink off the edges of its cell, in pixels.
const margin = 0.25

// draw centres the glyph in a cell of that width or, for 0, gives it its own.
func (m *Maker) draw(r rune, cell int) Glyph {
	i := m.outline.sourceOf(r)
	if i < 0 || beyond16Bits(r) || combining(r) {
		return Glyph{}
	}
	return m.matchers[i].draw(r, cell)
}

func (m *matcher) draw(r rune, cell int) Glyph {
	p, advance, _ := m.outline.load(r)

	f := m.fitFor(r)
	cellWidth := advance*f.scale.x + f.left + f.right
	if len(p) == 0 {
		cellWidth = m.blankWidth(advance, f)
	} else if base, ok := m.model(r); ok {
		cellWidth = m.followModel(&f, base, advance)
	}
	if cell > 0 && len(p) > 0 {
		before := f.scale.x
		f.narrowTo(p, float64(cell)-2*m.side)
		cellWidth += advance * (f.scale.x - before)
	}
	p = m.reshape(p, f)

	// Centre within the rounded width, and widen the cell for ink that sticks out.
	whole := cmp.Or(float64(cell), math.Round(cellWidth))
	shift := (whole - cellWidth) / 2
	if len(p) > 0 {
		b := p.bounds()
		if cell == 0 {
			whole = max(whole, math.Ceil(b.right-b.left+2*margin))
		}
		shift = min(max(shift, m.side-b.left), whole-m.side-b.right)
	}
	if whole > limits.Glyph {
		return Glyph{}
	}
	p.move(func(q point) point { return point{q.x + shift, q.y} })

	style := m.metrics.Style
	picture := p.draw(max(int(whole), 0), m.metrics.Height, color.NRGBA{style.Shade, style.Shade, style.Shade, style.Opacity})
	return Glyph{Width: picture.Rect.Dx(), Image: picture}
}
