package font

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// A path is a glyph as polygons, in pixels, with y counting down.
type path []contour

// A contour is one closed polygon.
type contour []point

type point struct{ x, y float64 }

type box struct{ left, top, right, bottom float64 }

// bezier returns the point that lies a share t of the way along a curve.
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

// area is negative for a path that runs the other way round.
func (p path) area() (area float64) {
	for _, c := range p {
		for i, q := range c {
			next := c[(i+1)%len(c)]
			area += q.x*next.y - next.x*q.y
		}
	}
	return area / 2
}

// length returns that of all the edges.
func (p path) length() (length float64) {
	for _, c := range p {
		for i, q := range c {
			next := c[(i+1)%len(c)]
			length += math.Hypot(next.x-q.x, next.y-q.y)
		}
	}
	return length
}

// embolden moves each edge outwards, by so much sideways and so much up or
// down. Negative amounts thin the strokes.
func (p path) embolden(by point) {
	// This bound keeps the point of an acute corner from shooting out.
	const sharpest = 0.5

	winding := math.Copysign(1, p.area()) // TrueType and PostScript outlines run opposite ways.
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
			in := normal(c[(i+len(c)-1)%len(c)], q)
			out := normal(q, c[(i+1)%len(c)])
			miter := max(1+in.x*out.x+in.y*out.y, sharpest)
			moved[i] = point{q.x + by.x*(in.x+out.x)/miter, q.y + by.y*(in.y+out.y)/miter}
		}
		p[k] = moved
	}
}

// mask returns how much of each pixel within bounds the path covers.
func (p path) mask(bounds image.Rectangle) *image.Alpha {
	left, top := float64(bounds.Min.X), float64(bounds.Min.Y)
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, c := range p {
		pen.MoveTo(float32(c[0].x-left), float32(c[0].y-top))
		for _, q := range c[1:] {
			pen.LineTo(float32(q.x-left), float32(q.y-top))
		}
		pen.ClosePath()
	}

	mask := image.NewAlpha(pen.Bounds())
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

// draw returns the path in a cell. Clear pixels have the ink's colour too.
func (p path) draw(width, height int, ink color.NRGBA) *image.NRGBA {
	cell := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, coverage := range p.mask(cell.Rect).Pix {
		alpha := (int(coverage)*int(ink.A) + 127) / 255
		copy(cell.Pix[4*i:], []uint8{ink.R, ink.G, ink.B, uint8(alpha)})
	}
	return cell
}
