package lzss

import (
	"math"
	"math/bits"
	"sync"
)

const (
	// maxDistance keeps a match's source clear of the ring bytes that the match
	// itself overwrites, so the order in which a reader copies cannot matter.
	maxDistance = ringSize - maxMatch

	fastTries = 4 // candidates per chain in the default mode
	hashBits  = 13

	// Bytes hashed for the chains of long and of medium matches, tuned on game scripts.
	longKey   = 15
	mediumKey = 7
)

// A match repeats length bytes from distance bytes back.
type match struct{ distance, length uint16 }

// chains link each position to the previous one with the same hash. Positions
// are kept modulo 65,536; a stale one only costs a comparison.
type chains struct {
	head [1 << hashBits]uint16
	prev [ringSize]uint16
}

func (c *chains) add(pos int, hash uint64) {
	head := &c.head[hash>>(64-hashBits)]
	c.prev[pos&(ringSize-1)], *head = *head, uint16(pos)
}

// A finder looks for matches at rising positions. Game scripts are full of
// records that start alike, which buries a long match deep in the chain of its
// first three bytes, so longer keys have chains of their own.
type finder struct {
	data                []byte // the input, padded so that words can be read at its end
	size                int    // without the padding
	indexed             int    // positions below this are done
	long, medium, short chains
}

var finders = sync.Pool{New: func() any { return new(finder) }}

func newFinder(src []byte) *finder {
	f := finders.Get().(*finder)
	f.data = append(append(f.data[:0], src...), make([]byte, matchSpan)...)
	f.size, f.indexed = len(src), 0
	f.long, f.medium, f.short = chains{}, chains{}, chains{}
	return f
}

func (f *finder) release() { finders.Put(f) }

// indexThrough adds the positions up to and including last to the chains. If
// the caller has jumped over a match, the shorter keys that lie wholly inside it
// are left out: they mostly are in the chains already, from the match's source.
func (f *finder) indexThrough(last int) {
	// A hash is the top of a word times an odd number. Shifting that number left
	// leaves the word's later bytes out.
	const (
		mix       = 0x9E3779B185EBCA87
		mixEnd    = 0xC2B2AE3D27D4EB4F
		mixMedium = mix << (64 - 8*mediumKey) & math.MaxUint64
		mixShort  = mix << (64 - 8*minMatch) & math.MaxUint64
	)

	data := f.data
	for pos := f.indexed; pos <= last; pos++ {
		key := (*[longKey]byte)(data[pos:])
		f.long.add(pos, word(key[:])*mix+word(key[longKey-wordSize:])*mixEnd)
	}

	for pos := max(f.indexed, last-mediumKey+1); pos <= last; pos++ {
		f.medium.add(pos, word(data[pos:pos+wordSize])*mixMedium)
	}

	for pos := max(f.indexed, last-minMatch+1); pos <= last; pos++ {
		f.short.add(pos, word(data[pos:pos+wordSize])*mixShort)
	}
	f.indexed = last + 1
}

// find returns the longest match at pos among at most tries candidates per
// chain. The distance of hint, if it has one, is tried first.
func (f *finder) find(pos int, hint match, tries int) match {
	f.indexThrough(pos)
	var best match
	if hint.distance != 0 {
		best = match{hint.distance, commonPrefix(f.data[pos:], f.data[pos-int(hint.distance):])}
	}

	// Each chain only has to look for what the ones before it could not hold.
	if best.length < maxMatch {
		best = f.search(&f.long, pos, best, maxMatch, tries)
	}
	if best.length < longKey-1 {
		best = f.search(&f.medium, pos, best, longKey-1, tries)
	}
	if best.length < mediumKey-1 {
		best = f.search(&f.short, pos, best, mediumKey-1, tries)
	}

	best.length = uint16(min(int(best.length), f.size-pos))
	return best
}

// search walks back from pos to improve on best, until a match is long enough.
func (f *finder) search(c *chains, pos int, best match, enough uint16, tries int) match {
	here, reach := f.data[pos:], min(pos, maxDistance)
	for from := pos; tries > 0; tries-- {
		distance := int(uint16(pos) - c.prev[from&(ringSize-1)])
		if distance <= pos-from || distance > reach {
			break
		}

		from = pos - distance
		if f.data[from+int(best.length)] != here[best.length] {
			continue
		}
		if length := commonPrefix(here, f.data[from:]); length > best.length {
			best = match{uint16(distance), length}
			if length >= enough {
				break
			}
		}
	}
	return best
}

// commonPrefix counts the leading bytes that a and b share, up to maxMatch.
func commonPrefix(a, b []byte) uint16 {
	for i := 0; i < maxMatch; i += wordSize {
		if diff := word(a[i:]) ^ word(b[i:]); diff != 0 {
			return uint16(min(i+bits.TrailingZeros64(diff)/8, maxMatch))
		}
	}
	return maxMatch
}
