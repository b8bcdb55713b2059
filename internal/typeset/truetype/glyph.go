package truetype

import (
	"image"
	"math"
	"slices"
)

// A Point is in font units, with y counting up from the baseline.
type Point struct{ X, Y float64 }

// A Glyph is the outline of one character, drawn as with a pen.
type Glyph struct {
	Char    rune
	Advance int

	contours [][]node
	pen      Point
}

// A node is a point on a contour, or the control point of a curve.
type node struct {
	image.Point
	onCurve bool
}

func (g *Glyph) add(p Point, onCurve bool) {
	if g.contours == nil {
		g.contours = [][]node{nil}
	}

	last := &g.contours[len(g.contours)-1]
	*last = append(*last, node{image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))), onCurve})
	g.pen = p
}

// MoveTo starts a contour.
func (g *Glyph) MoveTo(p Point) {
	g.contours = append(g.contours, nil)
	g.add(p, true)
}

// LineTo adds a straight line.
func (g *Glyph) LineTo(p Point) { g.add(p, true) }

// QuadTo adds a quadratic curve.
func (g *Glyph) QuadTo(control, p Point) {
	g.add(control, false)
	g.add(p, true)
}

// CubeTo adds a cubic curve. TrueType has none, so it is halved until quadratic
// ones follow it to within a font unit.
func (g *Glyph) CubeTo(b, c, d Point) {
	a := g.pen
	deviation := math.Hypot(d.X-3*c.X+3*b.X-a.X, d.Y-3*c.Y+3*b.Y-a.Y) * math.Sqrt(3) / 36
	if deviation <= 1 {
		g.QuadTo(Point{(3*(b.X+c.X) - a.X - d.X) / 4, (3*(b.Y+c.Y) - a.Y - d.Y) / 4}, d)
		return
	}

	ab, bc, cd := middle(a, b), middle(b, c), middle(c, d)
	abc, bcd := middle(ab, bc), middle(bc, cd)
	g.CubeTo(ab, abc, middle(abc, bcd))
	g.CubeTo(bcd, cd, d)
}

func middle(a, b Point) Point { return Point{(a.X + b.X) / 2, (a.Y + b.Y) / 2} }

// Bounds returns the box around the glyph's points, with Min at the bottom left.
func (g *Glyph) Bounds() (b image.Rectangle) {
	for i, n := range slices.Concat(g.contours...) {
		if i == 0 {
			b = image.Rectangle{n.Point, n.Point}
		}
		b = including(b, image.Rectangle{n.Point, n.Point})
	}
	return b
}

// including is Union, but does not pass over a box with no area.
func including(a, b image.Rectangle) image.Rectangle {
	return image.Rect(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))
}

// stored returns the contours as TrueType wants them: closed without a repeated
// point, and running clockwise around the ink.
func (g *Glyph) stored() (contours [][]node) {
	area := 0
	for _, c := range g.contours {
		if len(c) > 1 && c[0] == c[len(c)-1] {
			c = c[:len(c)-1]
		}
		for i, n := range c {
			next := c[(i+1)%len(c)]
			area += n.X*next.Y - next.X*n.Y
		}
		contours = append(contours, slices.Clone(c))
	}

	if area > 0 {
		for _, c := range contours {
			slices.Reverse(c[1:])
		}
	}
	return contours
}

// appendGlyph adds an entry to the glyf table, and counts its points.
func appendGlyph(out []byte, g *Glyph) (_ []byte, points int) {
	if g.contours == nil {
		return out, 0
	}

	b := g.Bounds()
	out = appendWords(out, len(g.contours), b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)

	var flags, xs, ys []byte
	var pen image.Point
	for _, c := range g.stored() {
		for _, n := range c {
			var xFlags, yFlags byte
			xs, xFlags = appendStep(xs, n.X-pen.X)
			ys, yFlags = appendStep(ys, n.Y-pen.Y)
			pen = n.Point

			flag := xFlags | yFlags<<1
			if n.onCurve {
				flag |= flagOnCurve
			}
			flags = append(flags, flag)
		}
		out = appendWords(out, len(flags)-1)
	}

	out = appendWords(out, 0) // There are no hinting instructions.
	return padded(append(out, slices.Concat(flags, xs, ys)...)), len(flags)
}

// These are the flags of a point's x. Those of its y are one bit higher.
const (
	flagOnCurve        = 0x01
	flagShort          = 0x02
	flagSameOrPositive = 0x10
)

func appendStep(out []byte, step int) (_ []byte, flags byte) {
	switch {
	case step == 0:
		return out, flagSameOrPositive
	case 0 < step && step < 256:
		return append(out, byte(step)), flagShort | flagSameOrPositive
	case -256 < step && step < 0:
		return append(out, byte(-step)), flagShort
	}
	return appendWords(out, step), 0
}
