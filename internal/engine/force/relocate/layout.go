package relocate

import (
	"slices"

	"github.com/vnkit/vnkit/format/forcebin"
)

// A Layout knows where each instruction starts.
type Layout struct {
	starts []int // and, last, the end of the code
}

// NewLayout measures code.
func NewLayout(code []forcebin.Instruction) Layout {
	starts := make([]int, len(code)+1)
	for i, in := range code {
		starts[i+1] = starts[i] + in.Size()
	}
	return Layout{starts}
}

// origin returns the offset from which instruction from counts bytes.
func (l Layout) origin(scheme Scheme, from int) int {
	switch scheme {
	case Relative:
		return l.starts[from]
	case RelativeEnd:
		return l.starts[from+1]
	}
	return 0
}

// Value returns the number with which instruction from names instruction
// target. Only the relative schemes use from.
func (l Layout) Value(scheme Scheme, from, target int) int32 {
	if scheme == Instruction {
		return int32(target)
	}
	return int32(l.starts[target] - l.origin(scheme, from))
}

// Target is the inverse of Value. It is false for a value that names neither an
// instruction nor the end of the code, which -1 never does.
func (l Layout) Target(scheme Scheme, from int, value int32) (int, bool) {
	switch {
	case scheme == Instruction:
		return int(value), value >= 0 && int(value) < len(l.starts)
	case countsBytes(scheme):
		return slices.BinarySearch(l.starts, l.origin(scheme, from)+int(value))
	}
	return 0, false
}

func countsBytes(scheme Scheme) bool {
	return scheme == Absolute || scheme == Relative || scheme == RelativeEnd
}
