package preview

import (
	"image"
	"image/color"
	"math"
)

// A canvas is an opaque picture. It paints for itself because image/draw has
// no fast path onto NRGBA.
type canvas struct {
	*image.NRGBA
	fonts *outlines
}

func (c canvas) fill(r image.Rectangle, colour color.NRGBA) {
	r = r.Intersect(c.Rect)
	if r.Empty() {
		return
	}

	for x := r.Min.X; x < r.Max.X; x++ {
		c.SetNRGBA(x, r.Min.Y, colour)
	}

	first := c.Pix[c.PixOffset(r.Min.X, r.Min.Y):][:4*r.Dx()]
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(r.Min.X, y):], first)
	}
}

func (c canvas) blend(x, y int, colour color.NRGBA, alpha uint8) {
	if alpha == 0 || !image.Pt(x, y).In(c.Rect) {
		return
	}
	pixel := c.Pix[c.PixOffset(x, y):]
	for i, value := range [...]uint8{colour.R, colour.G, colour.B} {
		pixel[i] = uint8((int(value)*int(alpha) + int(pixel[i])*int(255-alpha) + 127) / 255)
	}
}

func (c canvas) rounded(r image.Rectangle, radius int, colour color.NRGBA) {
	radius = max(min(radius, r.Dx()/2, r.Dy()/2), 0)
	c.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Max.Y), colour)
	c.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), colour)
	for y := range radius {
		for x := range radius {
			inside := float64(radius) + 0.5 - math.Hypot(float64(radius-x)-0.5, float64(radius-y)-0.5)
			alpha := uint8(255 * min(max(inside, 0), 1))
			for _, column := range [...]int{r.Min.X + x, r.Max.X - 1 - x} {
				c.blend(column, r.Min.Y+y, colour, alpha)
				c.blend(column, r.Max.Y-1-y, colour, alpha)
			}
		}
	}
}

// tint draws a game's glyph, multiplied by a colour, with its top left at a point.
func (c canvas) tint(glyph *image.NRGBA, at image.Point, colour color.NRGBA) {
	times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	for y := range glyph.Rect.Dy() {
		for x := range glyph.Rect.Dx() {
			p := glyph.NRGBAAt(glyph.Rect.Min.X+x, glyph.Rect.Min.Y+y)
			c.blend(at.X+x, at.Y+y, color.NRGBA{R: times(p.R, colour.R), G: times(p.G, colour.G), B: times(p.B, colour.B)}, p.A)
		}
	}
}

// stamp draws a shape's mask with the pen on the baseline.
func (c canvas) stamp(mask *image.Alpha, pen image.Point, colour color.NRGBA) {
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			c.blend(pen.X+x, pen.Y+y, colour, mask.AlphaAt(x, y).A)
		}
	}
}

func (c canvas) write(text string, x, baseline, size int, colour color.NRGBA) {
	for _, r := range text {
		s := c.fonts.shape(r, size, natural)
		c.stamp(s.mask, image.Pt(x, baseline), colour)
		x += s.advance
	}
}
