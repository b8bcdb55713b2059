package font

import (
	"fmt"
	"image"
	"image/color"
	"math"

	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// An Outline is a TrueType or OpenType font. It is safe for concurrent use.
type Outline struct {
	font  *sfnt.Font
	style Style
}

// Outlines are loaded as if into a cell of their own, with these measures in pixels.
const (
	outlineEm       = 128
	outlineBaseline = 144
	outlineCell     = 192
)

// plainStyle stands in for the measures of an outline that has no Latin letters.
var plainStyle = Style{
	Capital:  Case{Top: 52, Baseline: outlineBaseline, Stem: 12, Bar: 10, Left: 9, Ink: 68, Right: 6},
	Small:    Case{Top: 75, Baseline: outlineBaseline, Stem: 11, Bar: 10, Left: 8, Ink: 58, Right: 7},
	Ascender: 47, Descender: 172,
}

// ParseOutline reads a TTF or OTF file, or the first font of a TTC.
func ParseOutline(data []byte) (*Outline, error) {
	o := &Outline{}
	collection, err := sfnt.ParseCollection(data)
	if err == nil {
		o.font, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("not a TTF, OTF or TTC font that can be read (%w)", err)
	}

	var ok bool
	o.style, ok = measure(o.shape)
	if !ok {
		o.style = plainStyle
	}
	return o, nil
}

func (o *Outline) shape(r rune) (shape, bool) {
	const margin = 16
	p, advance, ok := o.load(r)
	if !ok {
		return shape{}, false
	}

	p.move(func(q point) point { return point{q.x + margin, q.y} })
	s, ok := shapeOf(p.draw(outlineCell, outlineCell, color.NRGBA{A: 255}), 255)
	s.origin, s.advance = margin, advance
	return s, ok
}

type (
	point   struct{ x, y float64 }
	contour []point
	path    []contour
)

// load returns a glyph as polygons. It reports false for one that is absent,
// damaged, a colour picture, or far larger than its em.
func (o *Outline) load(r rune) (p path, advance float64, ok bool) {
	// Loading large keeps the precision that 26.6 numbers would lose.
	const zoom, curveSteps = 8, 6
	var buffer sfnt.Buffer
	index, err := o.font.GlyphIndex(&buffer, r)
	if err != nil || index == 0 {
		return nil, 0, false
	}

	width, err := o.font.GlyphAdvance(&buffer, index, fixed.I(zoom*outlineEm), imagefont.HintingNone)
	if err != nil {
		return nil, 0, false
	}

	segments, err := o.font.LoadGlyph(&buffer, index, fixed.I(zoom*outlineEm), nil)
	if err != nil {
		return nil, 0, false
	}

	at := func(q fixed.Point26_6) point {
		return point{float64(q.X) / 64 / zoom, float64(q.Y)/64/zoom + outlineBaseline}
	}

	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo || p == nil {
			p = append(p, contour{at(s.Args[0])})
			continue
		}

		c, degree, steps := p[len(p)-1], int(s.Op), curveSteps // the operations are numbered by their degree
		if degree == 1 {
			steps = 1
		}

		controls := [4]point{c[len(c)-1], at(s.Args[0]), at(s.Args[1]), at(s.Args[2])}
		for i := 1; i <= steps; i++ {
			if q := bezier(controls, degree, float64(i)/float64(steps)); q != c[len(c)-1] {
				c = append(c, q)
			}
		}
		p[len(p)-1] = c
	}

	b := p.bounds()
	advance = float64(width) / 64 / zoom
	return p, advance, max(-b.left, -b.top, b.right, b.bottom, math.Abs(advance)) < 4*outlineEm
}

func bezier(p [4]point, degree int, t float64) point {
	for ; degree > 0; degree-- {
		for i := range degree {
			p[i] = point{p[i].x*(1-t) + p[i+1].x*t, p[i].y*(1-t) + p[i+1].y*t}
		}
	}
	return p[0]
}

func (p path) move(to func(point) point) {
	for _, c := range p {
		for i, q := range c {
			c[i] = to(q)
		}
	}
}

func (p path) bounds() (b box) {
	for i, c := range p {
		if i == 0 {
			b = box{c[0].x, c[0].y, c[0].x, c[0].y}
		}
		for _, q := range c {
			b = box{min(b.left, q.x), min(b.top, q.y), max(b.right, q.x), max(b.bottom, q.y)}
		}
	}
	return b
}

// winding returns 1 or -1: TrueType and PostScript outlines run opposite ways.
func (p path) winding() float64 {
	area := 0.0
	for _, c := range p {
		for i, q := range c {
			next := c[(i+1)%len(c)]
			area += q.x*next.y - next.x*q.y
		}
	}
	return math.Copysign(1, area)
}

// embolden moves each edge outwards, by so much sideways and so much up or
// down. Negative amounts thin the strokes.
func (p path) embolden(by point) {
	// sharpest keeps the point of an acute corner from shooting out.
	const sharpest = 0.5
	winding := p.winding()
	normal := func(a, b point) point {
		length := max(math.Hypot(b.x-a.x, b.y-a.y), 1e-9)
		return point{winding * (b.y - a.y) / length, winding * (a.x - b.x) / length}
	}

	for k, c := range p {
		if len(c) > 1 && c[0] == c[len(c)-1] {
			c = c[:len(c)-1]
		}

		moved := make(contour, len(c))
		for i, q := range c {
			in, out := normal(c[(i+len(c)-1)%len(c)], q), normal(q, c[(i+1)%len(c)])
			miter := max(1+in.x*out.x+in.y*out.y, sharpest)
			moved[i] = point{q.x + by.x*(in.x+out.x)/miter, q.y + by.y*(in.y+out.y)/miter}
		}
		p[k] = moved
	}
}

func (p path) draw(width, height int, ink color.NRGBA) *image.NRGBA {
	z := vector.NewRasterizer(width, height)
	for _, c := range p {
		z.MoveTo(float32(c[0].x), float32(c[0].y))
		for _, q := range c[1:] {
			z.LineTo(float32(q.x), float32(q.y))
		}
		z.ClosePath()
	}

	mask, m := image.NewAlpha(z.Bounds()), image.NewNRGBA(z.Bounds())
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for i, a := range mask.Pix {
		copy(m.Pix[4*i:], []uint8{ink.R, ink.G, ink.B, uint8((int(a)*int(ink.A) + 127) / 255)})
	}
	return m
}
