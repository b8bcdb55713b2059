package patch

import (
	"io"
	"iter"
	"math/rand/v2"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Content too long for one delta is cut into pieces. The dictionary of each is
// the place where it lay in the base, and a margin on either side.
const (
	longPiece  = 8 << 20
	leastPiece = 64 << 10
	margin     = 2 << 20
	anchorBits = 13 // an anchor for every 8 KiB
	ambiguous  = -1
)

// A cut is the content of a piece, and where in the base to look for it.
type cut struct {
	data       []byte
	dictionary span
	expected   int64 // where data starts in the base, if it is unchanged
}

// gear gives each byte its value in the rolling hash. The seed is fixed, so
// that the same files give the same patch.
var gear = func() (table [256]uint64) {
	random := rand.NewPCG(1, 1)
	for i := range table {
		table[i] = random.Uint64()
	}
	return table
}()

// anchors yields the places that a rolling hash picks, with their hashes. They
// depend only on the 64 bytes before them, so they move with the content.
func anchors(data []byte) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		var hash uint64
		last := 0
		for i, b := range data {
			hash = hash<<1 + gear[b]
			if hash>>(64-anchorBits) == 0 && i-last >= 256 {
				last = i
				if !yield(int64(i), hash) {
					return
				}
			}
		}
	}
}

// An aligner follows how far edits have shifted content from its base.
type aligner struct {
	places map[uint64]int64 // where each anchor lies in the base, or ambiguous
	size   int64            // of the base
	shift  int64            // the latest offset in the base, less that in the content
}

func newAligner(t task.Task, base io.ReaderAt, size int64) (*aligner, error) {
	a := &aligner{places: map[uint64]int64{}, size: size}
	for at := int64(0); at < size; at += longPiece {
		data, err := readSpan(base, span{at, min(size-at, longPiece)})
		if err == nil {
			err = t.Err()
		}
		if err != nil {
			return nil, err
		}

		for i, hash := range anchors(data) {
			if _, seen := a.places[hash]; seen {
				a.places[hash] = ambiguous
			} else {
				a.places[hash] = at + i
			}
		}
	}
	return a, nil
}

// cut takes a piece from the start of data, which lies at an offset in the new
// content. It ends the piece where the content jumps out of the margin.
func (a *aligner) cut(data []byte, at int64) cut {
	found := false
	for i, hash := range anchors(data) {
		place, ok := a.places[hash]
		if !ok || place == ambiguous {
			continue
		}

		shift := place - (at + i)
		if found && max(shift-a.shift, a.shift-shift) <= margin {
			continue
		}
		if found && i >= leastPiece {
			data = data[:i]
			break
		}
		a.shift, found = shift, true
	}

	expected := at + a.shift
	start := min(max(expected-margin, 0), a.size)
	end := min(max(expected+int64(len(data))+margin, start), a.size)
	return cut{data, span{start, end - start}, expected}
}
