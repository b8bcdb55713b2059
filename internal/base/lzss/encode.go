package lzss

// What an item costs in bits, its flag included.
const (
	literalCost = 9
	matchCost   = 17
)

// Encode compresses src. With best it takes longer, and finds the cheapest
// sequence of items. The result depends on the arguments alone, and never
// refers to the ring's initial fill, on which other readers disagree.
// Encode is safe for concurrent use.
func Encode(src []byte, best bool) []byte {
	f := newFinder(src)
	defer f.release()
	w := writer{dst: make([]byte, 0, len(src)/4+groupInput)}
	if best {
		steps := cheapestSteps(f)
		for w.pos < len(src) {
			w.put(src, steps[w.pos])
		}
	} else {
		for w.pos < len(src) {
			w.put(src, f.find(w.pos, match{}, fastTries))
		}
	}
	return w.dst
}

// cheapestSteps returns, for each position, the item that starts the cheapest
// coding of the rest. All matches cost the same, so the longest one at a
// position and its prefixes are the only ones to weigh.
func cheapestSteps(f *finder) []match {
	steps := make([]match, f.size)
	var previous match
	for pos := range steps {
		previous = f.find(pos, previous, maxDistance)
		steps[pos] = previous
	}

	const reach = 32      // a power of two above maxMatch
	var cost [reach]int64 // of the rest, by position modulo reach
	for pos := len(steps) - 1; pos >= 0; pos-- {
		least, chosen := literalCost+cost[(pos+1)&(reach-1)], 0
		for length := minMatch; length <= int(steps[pos].length); length++ {
			if c := matchCost + cost[(pos+length)&(reach-1)]; c <= least {
				least, chosen = c, length
			}
		}
		cost[pos&(reach-1)], steps[pos].length = least, uint16(chosen)
	}
	return steps
}

// A writer lays items out in groups behind their flag bytes.
type writer struct {
	dst     []byte
	pos     int  // how much of the input is coded
	flagsAt int  // offset in dst of the open group's flag byte
	flag    byte // the next item's bit; 0 when the group is full
}

// put codes the input at w.pos as m or, if m is too short, as one literal.
func (w *writer) put(src []byte, m match) {
	if w.flag == 0 {
		w.flagsAt, w.flag = len(w.dst), 1
		w.dst = append(w.dst, 0)
	}
	if m.length < minMatch {
		w.dst[w.flagsAt] |= w.flag
		w.dst = append(w.dst, src[w.pos])
		w.pos++
	} else {
		ringPos := (w.pos + ringStart - int(m.distance)) & (ringSize - 1)
		w.dst = append(w.dst, byte(ringPos), byte(ringPos>>8<<4)|byte(m.length-minMatch))
		w.pos += int(m.length)
	}
	w.flag <<= 1
}
