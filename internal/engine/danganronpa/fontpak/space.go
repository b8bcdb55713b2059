package fontpak

import "image"

// gutter is the clear border around a new glyph, in pixels. It keeps a scaled
// glyph from picking up its neighbours' ink.
const gutter = 2

// A space hands out the free parts of an atlas, from the top left.
type space struct {
	size image.Point
	// height is that of a cell and its gutters.
	height int
	// free holds, for each pixel, how many free pixels run down from it.
	free []uint16
	// next is where the search for a cell goes on.
	next image.Point
}

func newSpace(f *storedFont, cellHeight int) *space {
	size := f.atlas.Rect.Size()
	s := &space{size: size, height: cellHeight + 2*gutter, free: make([]uint16, size.X*(size.Y+1))}

	// Marking only corners and summing them keeps overlapping glyphs cheap.
	corners := make(map[int]map[int]int)
	mark := func(y, from, to, n int) {
		if corners[y] == nil {
			corners[y] = map[int]int{}
		}
		corners[y][from] += n
		corners[y][to] -= n
	}

	for _, g := range f.table.Glyphs {
		c := cell(g)
		mark(c.Max.Y-1, c.Min.X, c.Max.X, 1)
		mark(c.Min.Y-1, c.Min.X, c.Max.X, -1)
	}

	// Going up from the bottom, each free pixel lengthens the run below it.
	edges := make([]int, size.X+1)
	for y := size.Y - 1; y >= 0; y-- {
		for x, n := range corners[y] {
			edges[x] += n
		}

		covering := 0
		for x := range size.X {
			covering += edges[x]
			if covering == 0 && f.atlas.NRGBAAt(x, y).A == 0 {
				s.free[y*size.X+x] = s.free[(y+1)*size.X+x] + 1
			}
		}
	}
	return s
}

// take returns the top left of a free cell.
func (s *space) take(width int) (image.Point, bool) {
	for ; s.next.Y < s.size.Y; s.next = image.Pt(0, s.next.Y+1) {
		run := 0
		for x := s.next.X; x < s.size.X; x++ {
			run++
			if int(s.free[s.next.Y*s.size.X+x]) < s.height {
				run = 0
			}

			if run == width+2*gutter {
				at := image.Pt(x+1-gutter-width, s.next.Y+gutter)
				// Neighbours share a gutter, so only the cell itself is taken.
				for y := s.next.Y; y < s.next.Y+s.height-gutter; y++ {
					clear(s.free[y*s.size.X+at.X:][:width])
				}
				s.next.X = at.X + width
				return at, true
			}
		}
	}
	return image.Point{}, false
}
