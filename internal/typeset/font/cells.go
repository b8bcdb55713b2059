package font

import (
	"image"
	"math"
)

// WideModels are common full-width letters, by which new ones are sized and weighed.
const WideModels = "国日本東高見時間事会生年"

// latinModels are the letters from which a font's treatment is learnt.
const latinModels = "HETOSAhnpqbdegaj"

// A CellMaker is a Maker for a font whose letters stand in cells of a given width,
// and may have a border, a shadow or a gradient. It is safe for concurrent use.
type CellMaker struct {
	maker     *Maker
	treatment *treatment
}

// NewCellMaker needs only the ASCII of f, and its WideModels. It returns nil for a
// font with no letters to match, such as one of digits.
func NewCellMaker(f *Font, o *Outline) *CellMaker {
	var models []*image.NRGBA
	for _, r := range latinModels + WideModels {
		if m := f.Glyphs[r].Image; m != nil {
			if opacity, _ := solidInk(m); opacity > 0 {
				models = append(models, m)
			}
		}
	}
	if models == nil {
		return nil
	}

	// Letters are measured and drawn plain, and the treatment is put on afterwards.
	t := treatmentOf(models, f.Height)
	plain := &Font{Height: f.Height, Glyphs: map[rune]Glyph{}}
	for r, g := range f.Glyphs {
		if g.Image != nil {
			g.Image = t.strip(g.Image)
		}
		plain.Glyphs[r] = g
	}

	metrics := plain.Metrics()
	if metrics.Style == (Style{}) {
		metrics.Style = plainStyle.inCell(f.Height)
	}
	metrics.Style.Opacity = 255

	maker := newMaker(metrics, o)
	for _, m := range maker.matchers {
		m.wide = m.matchWide(plain)
		m.side = max(margin, min(t.thickness()/2+margin, float64(f.Height)/16))
	}
	return &CellMaker{maker, t}
}

// Glyph returns a new glyph that is no wider than width. Unless the font is
// proportional, it is centred in exactly that width. Its Image may reach past both
// sides of the cell, so its bounds need not start at 0.
func (c *CellMaker) Glyph(r rune, width int, proportional bool) (Glyph, bool) {
	var g Glyph
	if proportional {
		g = c.maker.draw(r, 0)
	}
	if g.Image == nil || g.Width > width {
		g = c.maker.draw(r, width)
	}
	if g.Image == nil {
		return g, false
	}

	g.Image = c.treatment.apply(g.Image)
	return g, true
}

// inCell returns an outline's style at the size whose em fills a cell.
func (s Style) inCell(height int) Style {
	const baseline = 0.8
	scale := 0.9 * float64(height) / outlineEm
	row := func(y float64) float64 { return baseline*float64(height) + (y-outlineBaseline)*scale }
	resize := func(c Case) Case {
		return Case{row(c.Top), row(c.Baseline), c.Stem * scale, c.Bar * scale, c.Left * scale, c.Ink * scale, c.Right * scale}
	}
	return Style{Capital: resize(s.Capital), Small: resize(s.Small), Ascender: row(s.Ascender), Descender: row(s.Descender)}
}

// A wideFit takes an outline's full-width letters to those of a game.
type wideFit struct{ scale, baseline, bold float64 }

// matchWide compares the WideModels of both fonts. It returns nil if they share none.
func (m *matcher) matchWide(plain *Font) *wideFit {
	type sums struct{ top, bottom, area float64 }
	var game, outline sums
	var count, edge float64

	for _, r := range WideModels {
		picture := plain.Glyphs[r].Image
		p, _, ok := m.outline.load(r)
		if picture == nil || !ok || len(p) == 0 {
			continue
		}
		theirs, ok := shapeOf(picture, 255)
		if !ok {
			continue
		}

		count++
		game.top += theirs.top
		game.bottom += theirs.bottom
		for i := 3; i < len(picture.Pix); i += 4 {
			game.area += float64(picture.Pix[i]) / 255
		}

		b := p.bounds()
		outline.top += b.top
		outline.bottom += b.bottom
		outline.area += math.Abs(p.area())
		edge += p.length()
	}
	if outline.area == 0 {
		return nil
	}

	// Moving every edge outwards adds ink in proportion to the edges' length. Going
	// far from the outline's own weight would break or clog the strokes.
	scale := (game.bottom - game.top) / (outline.bottom - outline.top)
	halfStroke := scale * outline.area / edge
	bold := (game.area - scale*scale*outline.area) / (scale * edge)
	bold = min(max(bold, -halfStroke/2), halfStroke)

	scale = (game.bottom - game.top - 2*bold*count) / (outline.bottom - outline.top)
	baseline := (game.bottom - scale*(outline.bottom-count*outlineBaseline)) / count
	return &wideFit{scale, baseline, bold}
}

// narrowTo squeezes a fit until the ink of p is no wider than room.
func (f *fit) narrowTo(p path, room float64) {
	b := p.bounds()
	ink := b.right - b.left
	if ink*f.scale.x+2*f.bold.x <= room {
		return
	}

	// Strokes win back half of the weight that squeezing takes. All of it would clog a letter such as Щ.
	lost := (f.scale.x - room/ink) * f.from.Stem
	f.bold.x = min(f.bold.x+max(lost, 0)/4, room/8)
	f.scale.x = (room - 2*f.bold.x) / ink
}
