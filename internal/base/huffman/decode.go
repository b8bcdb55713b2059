package huffman

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

// Decode returns the first size bytes that src codes, and ignores spare input.
// When src ends early it returns the bytes decoded so far with the error.
//
// It never allocates more output than src could produce. A tree of one leaf
// produces any amount from no bits at all, so the caller must cap size.
func Decode(src []byte, size int) ([]byte, error) {
	if size < 0 {
		return nil, fmt.Errorf("the Huffman data cannot unpack to %d bytes", size)
	}
	if size == 0 {
		return []byte{}, nil
	}

	d := decoder{bitReader: bitReader{src: src}}
	var err error
	d.root, err = d.read(&d.bitReader)
	switch {
	case errors.Is(err, errEndsEarly):
		return nil, endsEarly(0, size)
	case err != nil:
		return nil, err
	case d.root.isLeaf():
		return bytes.Repeat([]byte{byte(d.root)}, size), nil
	}

	dst := make([]byte, min(uint64(size), d.left())) // a byte costs at least a bit
	out := d.decodeBulk(dst)
	for out < len(dst) && d.decodeByte(&dst[out], d.root) {
		out++
	}

	if out < size {
		return dst[:out], endsEarly(out, size)
	}
	return dst, nil
}

func endsEarly(decoded, size int) error {
	return fmt.Errorf("%w: %d of %d bytes are missing", errEndsEarly, size-decoded, size)
}

const (
	maxTableBits   = 11
	lookupsPerWord = 5 // a word read at any bit offset holds 57 bits or more
	maxRun         = 7
)

// A run is what some bits of input decode to. From its low end: 5 bits for the
// number of input bits used, 3 for the number of bytes, then the bytes. When the
// first code is longer than the table is wide, both numbers are zero and the
// branch reached stands in place of the bytes.
type run uint64

func (r run) used() uint64  { return uint64(r & 31) }
func (r run) count() int    { return int(r >> 5 & 7) }
func (r run) bytes() uint64 { return uint64(r >> 8) }

// with adds a byte whose code ends after used bits of the input.
func (r run) with(value byte, used int) run {
	count := r.count() + 1
	return r&^0xFF | run(value)<<(8*count) | run(count)<<5 | run(used)
}

type decoder struct {
	bitReader
	tree
	table [1 << maxTableBits]run // by the next bits of input
}

// fill sets the part of the table whose first depth bits give r and then lead to n.
func (d *decoder) fill(part []run, n node, depth int, r run) {
	if n.isLeaf() {
		r, n = r.with(byte(n), depth), d.root
	}
	if len(part) == 1 && r.count() == 0 {
		r = run(n) << 8
	}

	if len(part) == 1 || r.count() == maxRun {
		for i := range part {
			part[i] = r
		}
		return
	}

	half := len(part) / 2
	d.fill(part[:half], d.child(n, 0), depth+1, r)
	d.fill(part[half:], d.child(n, 1), depth+1, r)
}

// decodeBulk decodes by table while both buffers have room for whole words,
// and returns how much of dst it has filled.
func (d *decoder) decodeBulk(dst []byte) (out int) {
	// A wide table would take longer to fill than a short stream takes to decode.
	width := min(bits.Len(uint(len(dst)/32))+1, maxTableBits)
	d.fill(d.table[:1<<width], d.root, 0, 0)
	shift := uint(64-width) & 63

	for d.left() >= 64 && out+lookupsPerWord*maxRun < len(dst) {
		pos := d.pos
		word := binary.BigEndian.Uint64(d.src[pos/8:]) << (pos % 8)
		var r run
		for range lookupsPerWord {
			r = d.table[word>>shift]
			binary.LittleEndian.PutUint64(dst[out:out+8], r.bytes())
			word <<= r.used()
			pos += r.used()
			out += r.count()
		}

		d.pos = pos
		if r.count() == 0 { // a long code has stalled the lookups
			d.pos += uint64(width)
			if !d.decodeByte(&dst[out], node(r.bytes())) {
				break
			}
			out++
		}
	}
	return out
}

// decodeByte walks down from n to the end of a code. It reports false,
// having used up the input, if that ends first.
func (d *decoder) decodeByte(dst *byte, n node) bool {
	for !n.isLeaf() {
		if d.left() == 0 {
			return false
		}
		n = d.child(n, d.bit())
	}
	*dst = byte(n)
	return true
}
