package preview

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A canvas is an opaque picture, so premultiplying its colours loses nothing.
type canvas struct {
	*image.RGBA
	fonts *outlines
}

func (c canvas) fill(r image.Rectangle, colour color.NRGBA) {
	draw.Draw(c.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

// blend mixes a colour into one pixel.
func (c canvas) blend(x, y int, colour color.NRGBA, alpha uint8) {
	if alpha == 0 || !image.Pt(x, y).In(c.Rect) {
		return
	}

	pixel := c.Pix[c.PixOffset(x, y):]
	for i, value := range [...]uint8{colour.R, colour.G, colour.B} {
		pixel[i] = uint8((int(value)*int(alpha) + int(pixel[i])*int(255-alpha) + 127) / 255)
	}
}

// rounded fills a rectangle that has round corners.
func (c canvas) rounded(r image.Rectangle, radius int, colour color.NRGBA) {
	radius = max(min(radius, r.Dx()/2, r.Dy()/2), 0)
	c.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Max.Y), colour)
	c.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), colour)

	// The four corners mirror each other.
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
	draw.DrawMask(c.RGBA, mask.Rect.Add(pen), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// write draws a label at its natural width.
func (c canvas) write(text string, x, baseline, size int, colour color.NRGBA) {
	for _, r := range text {
		s := c.fonts.shape(r, size, natural)
		c.stamp(s.mask, image.Pt(x, baseline), colour)
		x += s.advance
	}
}
