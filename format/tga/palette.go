package tga

import (
	"image"
	"image/color"
	"slices"
)

// setIndexes stores picture through m's palette, if it fits. A pixel that is
// the same in old, which has that palette or no pixels, keeps its index.
func (m *Image) setIndexes(picture *image.NRGBA, old *Image) bool {
	first, origin := int(m.FirstIndex), picture.Rect.Min
	colours, oldPixels := m.colours(), old.plainPixels()
	used := make([]bool, 256-first)
	kept := func(x, y int, c color.NRGBA) (slot int, ok bool) {
		if x >= int(old.Width) || y >= int(old.Height) {
			return 0, false
		}
		slot = int(oldPixels[old.place(x, y)]) - first
		return slot, colours[slot] == c
	}

	slots := map[color.NRGBA]int{}
	var wanted []color.NRGBA // by changed pixels, in order of appearance
	for y := range int(m.Height) {
		for x := range int(m.Width) {
			c := picture.NRGBAAt(origin.X+x, origin.Y+y)
			if slot, ok := kept(x, y, c); ok {
				used[slot] = true
			} else if _, seen := slots[c]; !seen {
				slots[c] = 0 // It gets its real slot in allot.
				wanted = append(wanted, c)
				if len(wanted) > len(used) {
					return false
				}
			}
		}
	}

	palette, ok := m.allot(wanted, used, slots)
	if !ok {
		return false
	}

	m.pixels = m.newPixels()
	for y := range int(m.Height) {
		for x := range int(m.Width) {
			c := picture.NRGBAAt(origin.X+x, origin.Y+y)
			slot, ok := kept(x, y, c)
			if !ok {
				slot = slots[c]
			}
			m.pixels[m.place(x, y)] = byte(first + slot)
		}
	}
	m.palette, m.PaletteLength = palette, uint16(len(palette)/m.entrySize())
	return true
}

// allot fills in a slot for each wanted colour, and returns the new palette.
func (m *Image) allot(wanted []color.NRGBA, used []bool, slots map[color.NRGBA]int) ([]byte, bool) {
	colours := m.colours()
	known := map[color.NRGBA]int{}
	for slot, c := range colours[:min(len(colours), len(used))] {
		if _, repeated := known[c]; !repeated || used[slot] {
			known[c] = slot
		}
	}

	var fresh []color.NRGBA
	for _, c := range wanted {
		if slot, ok := known[c]; ok {
			slots[c], used[slot] = slot, true
		} else {
			fresh = append(fresh, c)
		}
	}

	palette, size := slices.Clone(m.palette), m.entrySize()
	for _, c := range fresh {
		slot := slices.Index(used, false)
		if slot*size == len(palette) {
			palette = append(palette, make([]byte, size)...)
		}
		if slot < 0 || !m.layout().put(palette[slot*size:][:size], c) {
			return nil, false
		}
		slots[c], used[slot] = slot, true
	}
	return palette, true
}
