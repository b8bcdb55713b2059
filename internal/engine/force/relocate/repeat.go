package relocate

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format/forcebin"
)

// A Repeat asks for copies of a statement directly after it, each with another text.
type Repeat struct {
	// The statement is Code[Start:End], and Code[String] pushes its text.
	Start, End, String int
	Texts              []string
}

// A shift says where code lay before a change, and where it lies after it.
type shift struct {
	before, after Layout
	// index has the new number of each old instruction, and of the end.
	index []int
	// copied marks the old instructions that were repeated.
	copied map[int]bool
}

// insert returns code with the copies in it. A jump to what follows a statement
// thus passes over its copies too.
func (m *shift) insert(code []forcebin.Instruction, repeats []Repeat) ([]forcebin.Instruction, error) {
	m.copied = map[int]bool{}
	copies := map[int][]forcebin.Instruction{}
	for _, repeat := range repeats {
		for _, text := range repeat.Texts {
			if len(text) > MaxString {
				return nil, tooLong(repeat.String, len(text))
			}
			statement := slices.Clone(code[repeat.Start:repeat.End])
			statement[repeat.String-repeat.Start] = forcebin.PushString(text)
			copies[repeat.End-1] = append(copies[repeat.End-1], statement...)
		}
		for i := repeat.Start; i < repeat.End; i++ {
			m.copied[i] = true
		}
	}

	out := make([]forcebin.Instruction, 0, len(code))
	for i, in := range code {
		m.index = append(m.index, len(out))
		out = append(append(out, in), copies[i]...)
	}
	m.index = append(m.index, len(out))
	m.after = NewLayout(out)
	return out, nil
}

// endsCopied reports whether copies follow an old instruction.
func (m *shift) endsCopied(i int) bool { return m.copied[i] && m.index[i+1] > m.index[i]+1 }

func tooLong(at, size int) error {
	return fmt.Errorf("the string at instruction %d takes %d bytes, and the limit is %d; shorten it", at, size, MaxString)
}
