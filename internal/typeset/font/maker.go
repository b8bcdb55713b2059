package font

import (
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
	metrics      Metrics
	widths       map[rune]int
	outline      *Outline
	outlineStyle Style
	// made maps a rune to its Glyph, which has no Image if it cannot be made.
	made sync.Map
}

// NewMaker fails for metrics that have no style to match.
func NewMaker(m Metrics, o *Outline) (*Maker, error) {
	if m.Style == (Style{}) {
		return nil, errors.New("new glyphs cannot be matched to this font: that takes the pictures of its Latin letters")
	}
	if !m.Style.sound() || m.Height > limits.Glyph || float64(m.Height) < max(m.Style.Capital.Baseline, m.Style.Small.Baseline) {
		return nil, errors.New("new glyphs cannot be matched to this font: its measures are not those of letters")
	}
	return &Maker{metrics: m, widths: m.Widths(), outline: o, outlineStyle: o.style()}, nil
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

// Check returns an error that lists those of chars that cannot be made from the outline.
func (o *Outline) Check(chars []rune) error {
	var beyond, marks, absent []rune
	for _, r := range chars {
		if beyond16Bits(r) {
			beyond = append(beyond, r)
		} else if combining(r) {
			marks = append(marks, r)
		} else if _, _, ok := o.load(r); !ok {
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

func (m *Maker) draw(r rune) Glyph {
	if beyond16Bits(r) || combining(r) {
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
	whole := math.Round(cellWidth)
	shift := (whole - cellWidth) / 2
	if len(p) > 0 {
		b := p.bounds()
		whole = max(whole, math.Ceil(b.right-b.left+2*margin))
		shift = min(max(shift, margin-b.left), whole-margin-b.right)
	}
	if whole > limits.Glyph {
		return Glyph{}
	}
	p.move(func(q point) point { return point{q.x + shift, q.y} })

	style := m.metrics.Style
	picture := p.draw(max(int(whole), 0), m.metrics.Height, color.NRGBA{style.Shade, style.Shade, style.Shade, style.Opacity})
	return Glyph{Width: picture.Rect.Dx(), Image: picture}
}
