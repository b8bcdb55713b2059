package font

import (
	"image"
	"image/color"
	"maps"
	"slices"
)

// A treatment is what a font does to the plain shape of a letter: a shade that may
// change from row to row, and perhaps a border or a shadow in another shade.
type treatment struct {
	opacity float64
	// fill holds the grey level of a letter's body in each row of the cell.
	fill []float64

	bordered bool
	border   float64
	// spread says how strongly a pixel of the body darkens those around it.
	spread []tap
}

type tap struct {
	offset image.Point
	weight float64
}

// contrast is the least difference in grey that tells a border from a body.
const contrast = 64

// maxReach is how far from a body its border is looked for, in pixels.
const maxReach = 8

// treatmentOf learns from some of a font's own letters, of which one must have ink.
func treatmentOf(letters []*image.NRGBA, height int) *treatment {
	t := &treatment{}
	for _, m := range letters {
		opacity, _ := solidInk(m)
		t.opacity = max(t.opacity, float64(opacity))
	}

	t.findBorder(letters, height)
	t.findFill(letters, height)
	if t.bordered {
		t.findSpread(letters, height)
	}
	return t
}

// eachInk visits the pixels of the letters that are solid enough for their grey to count.
func (t *treatment) eachInk(letters []*image.NRGBA, height int, visit func(m *image.NRGBA, x, y int, grey float64)) {
	for _, m := range letters {
		for y := range height {
			for x := range m.Rect.Dx() {
				if c := m.NRGBAAt(x, y); float64(c.A) >= t.opacity/4 {
					visit(m, x, y, float64(c.G))
				}
			}
		}
	}
}

// findBorder compares greys within rows, so that a gradient is not taken for a border.
func (t *treatment) findBorder(letters []*image.NRGBA, height int) {
	rows := map[int][]float64{}
	var rim []float64
	t.eachInk(letters, height, func(m *image.NRGBA, x, y int, grey float64) {
		rows[y] = append(rows[y], grey)
		if float64(m.NRGBAAt(x+1, y).A) < t.opacity/4 {
			rim = append(rim, grey)
		}
	})

	var darkest, lightest []float64
	for greys := range maps.Values(rows) {
		darkest = append(darkest, slices.Min(greys))
		lightest = append(lightest, slices.Max(greys))
	}

	dark, light := quantile(darkest, 0.5), quantile(lightest, 0.5)
	t.bordered = light-dark > contrast
	t.border = dark
	if quantile(rim, 0.5) > (dark+3*light)/4 {
		t.border = light
	}
}

// findFill goes by upright strokes, since a level one may cover its row only in part.
func (t *treatment) findFill(letters []*image.NRGBA, height int) {
	const steady = 24 // A gradient changes by less than this from one row to the next.

	rows := map[int]float64{}
	t.eachInk(letters, height, func(m *image.NRGBA, x, y int, grey float64) {
		above, below := float64(m.NRGBAAt(x, y-1).G), float64(m.NRGBAAt(x, y+1).G)
		upright := distance(grey, above) < steady && distance(grey, below) < steady
		if t.bordered && (!upright || distance(grey, t.border) < contrast) {
			return
		}

		best, found := rows[y]
		if !found || distance(grey, t.border) > distance(best, t.border) {
			rows[y] = grey
		}
	})

	// A row that no letter reaches takes the shade of the nearest that one does.
	t.fill = slices.Repeat([]float64{float64((int(t.border) + 128) % 256)}, height)
	for y := range t.fill {
		nearest := height
		for _, row := range slices.Sorted(maps.Keys(rows)) {
			if away := max(row-y, y-row); away < nearest {
				nearest, t.fill[y] = away, rows[row]
			}
		}
	}
}

// findSpread keeps, for each offset from the body, the ink that is nearly always there.
func (t *treatment) findSpread(letters []*image.NRGBA, height int) {
	const nearlyAlways = 0.02
	reach := min(2+height/8, maxReach)

	var bodies []*image.NRGBA
	for _, m := range letters {
		bodies = append(bodies, t.strip(m))
	}

	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			offset := image.Pt(dx, dy)
			var shares []float64
			for i, body := range bodies {
				shares = t.appendShares(shares, letters[i], body, offset)
			}

			if weight := quantile(shares, nearlyAlways); weight > haze {
				t.spread = append(t.spread, tap{offset, min(weight, 1)})
			}
		}
	}
}

// appendShares adds, for each pixel of a body, how strong the letter's ink is at an offset from it.
func (t *treatment) appendShares(shares []float64, letter, body *image.NRGBA, offset image.Point) []float64 {
	within := body.Rect.Intersect(body.Rect.Sub(offset))
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if coverage := float64(body.NRGBAAt(x, y).A) / 255; coverage > 0.5 {
				shares = append(shares, float64(letter.NRGBAAt(x+offset.X, y+offset.Y).A)/t.opacity/coverage)
			}
		}
	}
	return shares
}

// strip returns the plain shape of one of the font's letters, as alpha.
func (t *treatment) strip(m *image.NRGBA) *image.NRGBA {
	body := image.NewNRGBA(image.Rect(0, 0, m.Rect.Dx(), len(t.fill)))
	for y, fill := range t.fill {
		for x := range m.Rect.Dx() {
			c := m.NRGBAAt(x, y)
			coverage := float64(c.A) / t.opacity
			if t.bordered {
				coverage *= min(max((float64(c.G)-t.border)/(fill-t.border), 0), 1)
			}
			body.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255*coverage + 0.5)})
		}
	}
	return body
}

// apply is the reverse of strip. The border may reach outside the cell's sides.
func (t *treatment) apply(body *image.NRGBA) *image.NRGBA {
	bounds := body.Rect
	for _, s := range t.spread {
		bounds = bounds.Union(body.Rect.Add(image.Pt(s.offset.X, 0)))
	}

	// Rows above and below the cell take what spreads there, and are then left out.
	width, height := bounds.Dx(), bounds.Dy()
	ink := make([]uint16, width*(height+2*maxReach))
	place := func(x, y int) int { return (y+maxReach)*width + x - bounds.Min.X }
	for _, s := range t.spread {
		weight := uint16(s.weight * 256)
		for y := range height {
			from := body.Pix[y*body.Stride:]
			to := ink[place(s.offset.X, y+s.offset.Y):][:body.Rect.Dx()]
			for x := range to {
				to[x] = max(to[x], uint16(from[4*x+3])*weight)
			}
		}
	}

	out := image.NewNRGBA(bounds)
	for y, fill := range t.fill {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			coverage := body.NRGBAAt(x, y).A
			alpha := float64(max(coverage, uint8(ink[place(x, y)]>>8)))
			if alpha > 0 {
				grey := uint8(t.border + (fill-t.border)*float64(coverage)/alpha + 0.5)
				out.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, uint8(alpha*t.opacity/255 + 0.5)})
			}
		}
	}
	return out
}

// thickness returns how far the border reaches to each side, on average.
func (t *treatment) thickness() (pixels float64) {
	for _, s := range t.spread {
		if s.offset.Y == 0 && s.offset.X != 0 {
			pixels += s.weight / 2
		}
	}
	return pixels
}

func distance(a, b float64) float64 { return max(a-b, b-a) }

// quantile returns the value that a share of the values lie below, or 0. It sorts them.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
