package pak

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// prefix comes before the table in some files.
const prefix = "\xF0\x30\x60\x90"

// maxPadding bounds the gap after the table, which is all that stands in for a
// magic number.
const maxPadding = 2048

type table struct {
	base    int64 // what the offsets count from
	offsets []int64
	end     int64 // the optional word after the offsets, or 0
}

// A head is what the first bytes of a PAK claim.
type head struct{ base, count, first int64 }

func readHead(start []byte) (h head) {
	if bytes.HasPrefix(start, []byte(prefix)) {
		h.base = int64(len(prefix))
	}
	var words [8]byte
	copy(words[:], start[h.base:])
	h.count, h.first = int64(binary.LittleEndian.Uint32(words[:])), int64(binary.LittleEndian.Uint32(words[4:]))
	return h
}

func (h head) tableEnd() int64 { return 4 + 4*h.count }

func (h head) fits(size int64) bool {
	return h.count > 0 && h.count <= limits.Entries && h.first >= h.tableEnd() && h.first <= min(h.tableEnd()+maxPadding, size-h.base)
}

func readTable(source io.ReaderAt, size int64) (t table, err error) {
	start, err := binio.ReadAt(source, 0, min(size, sniffSize))
	if err != nil {
		return t, err
	}
	if isScript(start) {
		return t, fault.Unrecognized("a LIN script, not a PAK")
	}

	h := readHead(start)
	if !h.fits(size) {
		return t, fault.Unrecognized("not a PAK: it claims %d members, the first at byte %d of %d", h.count, h.first, size-h.base)
	}

	t.base, size = h.base, size-h.base
	count, first, tableEnd := h.count, h.first, h.tableEnd()
	data, err := binio.ReadAt(source, t.base+4, first-4)
	if err != nil {
		return t, err
	}

	in := binio.FromBytes(data)
	t.offsets = make([]int64, 0, count)
	previous := first
	for i := range int(count) {
		offset := int64(in.Uint32())
		if offset < previous || offset > size {
			return t, t.misplaced(i, offset, previous, size, first-tableEnd)
		}
		t.offsets = append(t.offsets, offset)
		previous = offset
	}

	// A single word between the offsets and the data may say where the last member ends.
	if in.Left() == 4 {
		if word := int64(in.Uint32()); word >= t.offsets[count-1] && word <= size {
			t.end = word
		} else if word > size {
			return t, fault.Corrupt(t.base+tableEnd, "the last member should end at byte %d, but the PAK has %d; was it cut short?", word, size)
		}
	}
	return t, nil
}

// misplaced calls it damage only where the table's start is just as a PAK's.
func (t table) misplaced(member int, offset, previous, size, padding int64) error {
	const message = "member %d should start at byte %d, but the one before starts at %d and the PAK has %d bytes; it is damaged or cut short"
	if padding < 16 {
		return fault.Corrupt(t.base+4+4*int64(member), message, member, offset, previous, size)
	}
	return fault.Unrecognized(message, member, offset, previous, size)
}

// isScript tells a LIN from the PAK of one or two members that its header reads as.
func isScript(start []byte) bool {
	if len(start) < 8 {
		return false
	}

	kind, codeAt := binary.LittleEndian.Uint32(start), int(binary.LittleEndian.Uint32(start[4:]))
	if kind != 1 && kind != 2 || codeAt != 8+4*int(kind) || len(start) <= codeAt || start[codeAt] != 0x70 {
		return false
	}

	code := start[codeAt:]
	if len(code) < 2 || code[1] != 0 {
		// Not the usual first instruction, so it takes a file size where a PAK has padding.
		return binary.LittleEndian.Uint32(start[codeAt-4:]) != 0
	}
	// A member that is a PAK of 0x70 members starts alike, but no instruction follows.
	return len(code) < 5 || binary.LittleEndian.Uint32(code) != 0x70 || code[4] == 0x70
}
