package huffman

import "encoding/binary"

type bitReader struct {
	src []byte
	pos uint64 // in bits
}

func (r *bitReader) left() uint64 { return 8*uint64(len(r.src)) - r.pos }

// bit reads one bit, which must be there.
func (r *bitReader) bit() uint {
	bit := r.src[r.pos/8] >> (7 - r.pos%8) & 1
	r.pos++
	return uint(bit)
}

// A code is a string of bits, held in the low end of a word.
type code struct {
	bits   uint64
	length uint
}

func (c code) then(bit uint) code { return code{c.bits<<1 | uint64(bit), c.length + 1} }

type bitWriter struct {
	dst     []byte
	pending code // less than a word
}

// put writes a code of 1 to 63 bits.
func (w *bitWriter) put(c code) {
	free := 64 - w.pending.length
	if c.length < free {
		w.pending = code{w.pending.bits<<c.length | c.bits, w.pending.length + c.length}
		return
	}

	// The bits already written stay above the pending ones, and are shifted out later.
	over := c.length - free
	w.dst = binary.BigEndian.AppendUint64(w.dst, w.pending.bits<<free|c.bits>>over)
	w.pending = code{c.bits, over}
}

// finish pads the last byte with zeros and returns the stream.
func (w *bitWriter) finish() []byte {
	size := len(w.dst) + int(w.pending.length+7)/8
	return binary.BigEndian.AppendUint64(w.dst, w.pending.bits<<(64-w.pending.length))[:size]
}
