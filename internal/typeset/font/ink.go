package font

import (
	"image"
	"image/color"
)

// Inks returns, for each alpha up to opacity, the nearest colour that the font's
// letters use. New letters so get the old ones' tint, and a palette needs no new entry.
func (f *Font) Inks(opacity uint8) (inks [256]color.NRGBA) {
	counts := map[color.NRGBA]int{}
	var commonest [256]color.NRGBA // The index is the alpha.
	for r := 'A'; r <= 'z'; r++ {
		g := f.Glyphs[r]
		if g.Image == nil {
			continue
		}

		for i := range g.Width * g.Image.Rect.Dy() {
			c := g.Image.NRGBAAt(i%g.Width, i/g.Width)
			counts[c]++
			if c.A > 0 && (commonest[c.A].A == 0 || counts[c] > counts[commonest[c.A]]) {
				commonest[c.A] = c
			}
		}
	}

	for alpha := range inks {
		distance := func(c color.NRGBA) int { return max(alpha-int(c.A), int(c.A)-alpha) }
		for _, c := range commonest[:int(opacity)+1] {
			if distance(c) < distance(inks[alpha]) {
				inks[alpha] = c
			}
		}
	}
	return inks
}

// solidInk returns the alpha and the grey level of a picture's most opaque pixel.
func solidInk(m *image.NRGBA) (opacity, shade uint8) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if c := m.NRGBAAt(x, y); c.A > opacity {
				opacity, shade = c.A, c.G
			}
		}
	}
	return opacity, shade
}
