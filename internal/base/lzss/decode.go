// Package lzss reads and writes the LZSS streams of NeXAS PAC archives.
//
// A flag byte governs the next eight items, lowest bit first: 1 is a literal
// byte, 0 a two-byte match. A match holds a length and an absolute position in
// a ring of the latest output. There is no header and no end mark.
package lzss

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	ringSize  = 4096
	ringStart = 0xFEE // where the first output byte lands in the ring
	minMatch  = 3
	maxMatch  = 18

	groupItems  = 8
	groupInput  = 1 + 2*groupItems // the most that a flag byte and its items take
	groupOutput = maxMatch * groupItems

	wordSize  = 8
	matchSpan = 3 * wordSize // the longest match, in whole words
)

// Decode returns the first size bytes that src codes, and ignores spare input.
func Decode(src []byte, size int) ([]byte, error) {
	if size < 0 || int64(size) > maxOutput(len(src)) {
		return nil, fmt.Errorf("%d bytes of LZSS data cannot unpack to %d bytes", len(src), size)
	}

	dst := make([]byte, size)
	in, out := decodeBulk(dst, src)
	out = decodeRest(dst, src[in:], out)
	if out < size {
		return nil, fmt.Errorf("LZSS data ends early: %d of %d bytes are missing", size-out, size)
	}
	return dst, nil
}

// maxOutput is what n bytes of input give when every item is a longest match.
func maxOutput(n int) int64 {
	flagBytes := (n + groupInput - 1) / groupInput
	itemBytes := int64(n - flagBytes)
	return itemBytes/2*maxMatch + itemBytes%2
}

// parseMatch reads the match a, b that is due at output offset out.
func parseMatch(a, b byte, out int) (distance, length int) {
	ringPos := int(a) | int(b&0xF0)<<4
	return (out+ringStart-ringPos-1)&(ringSize-1) + 1, int(b&0x0F) + minMatch
}

// decodeBulk decodes whole groups while both buffers have room to spare, which
// lets it copy fixed widths. What it writes past an item, the next overwrites.
func decodeBulk(dst, src []byte) (in, out int) {
	for in+groupInput+wordSize <= len(src) && out+groupOutput+matchSpan <= len(dst) {
		flags := uint(src[in]) | 1<<groupItems // the top bit marks the group's end
		in++
		for flags > 1 {
			if flags&1 != 0 {
				literals := min(bits.TrailingZeros(^flags), bits.Len(flags)-1)
				copyWord(dst[out:out+wordSize], src[in:in+wordSize])
				in, out, flags = in+literals, out+literals, flags>>literals
				continue
			}

			distance, length := parseMatch(src[in], src[in+1], out)
			if from := out - distance; from >= 0 && distance >= min(length, wordSize) {
				to, from := dst[out:out+matchSpan], dst[from:from+matchSpan]
				copyWord(to, from)
				copyWord(to[wordSize:], from[wordSize:])
				copyWord(to[2*wordSize:], from[2*wordSize:])
			} else {
				copyMatch(dst, out, distance, length)
			}
			in, out, flags = in+2, out+length, flags>>1
		}
	}
	return in, out
}

// decodeRest goes item by item from the start of a group until either buffer
// ends, and returns how much of dst is then filled.
func decodeRest(dst, src []byte, out int) int {
	for flags := uint(1); out < len(dst) && len(src) > 0; {
		switch {
		case flags == 1:
			flags, src = uint(src[0])|1<<groupItems, src[1:]
		case flags&1 != 0:
			dst[out] = src[0]
			out, flags, src = out+1, flags>>1, src[1:]
		case len(src) < 2:
			return out
		default:
			distance, length := parseMatch(src[0], src[1], out)
			length = min(length, len(dst)-out)
			copyMatch(dst, out, distance, length)
			out, flags, src = out+length, flags>>1, src[2:]
		}
	}
	return out
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

func copyWord(dst, src []byte) { binary.LittleEndian.PutUint64(dst, word(src)) }

// copyMatch copies a match that may overlap itself, or reach back before the
// output into the zeros that the ring starts with.
func copyMatch(dst []byte, out, distance, length int) {
	for i := out; i < out+length; i++ {
		if i < distance {
			dst[i] = 0
		} else {
			dst[i] = dst[i-distance]
		}
	}
}
