package pak

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/vnkit/vnkit/internal/binio"
	"github.com/vnkit/vnkit/internal/fault"
	"github.com/vnkit/vnkit/internal/limits"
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

func readTable(source io.ReaderAt, size int64) (t table, err error) {
	start, err := binio.ReadAt(source, 0, min(size, sniffSize))
	if err != nil {
		return t, err
	}
	if isScript(start) {
		return t, fault.Unrecognized("a LIN script, not a PAK")
	}
	if bytes.HasPrefix(start, []byte(prefix)) {
		t.base = int64(len(prefix))
	}
	size -= t.base
	head := binio.FromBytes(start[t.base:])
	count, first := int64(head.Uint32()), int64(head.Uint32())
	tableEnd := 4 + 4*count
	if count == 0 || count > limits.Entries || first < tableEnd || first > tableEnd+maxPadding || first > size {
		return t, fault.Unrecognized("not a PAK: it claims %d members, the first at byte %d of %d", count, first, size)
	}
	data, err := binio.ReadAt(source, t.base+4, first-4)
	if err != nil {
		return t, err
	}
	in := binio.FromBytes(data)
	for i, previous := 0, first; i < int(count); i++ {
		offset := int64(in.Uint32())
		if offset < previous || offset > size {
			return t, t.misplaced(i, offset, previous, size, first-tableEnd)
		}
		t.offsets, previous = append(t.offsets, offset), offset
	}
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
	in := binio.FromBytes(start)
	kind, codeAt := in.Uint32(), int(in.Uint32())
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
