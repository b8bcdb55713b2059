package flow

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
)

// A Signature is a call's id and its arguments, an "i" or "s" for each.
type Signature struct {
	ID    int32
	Types string
}

// A Survey is what a script shows of its game, with no profile to go by.
type Survey struct {
	// Calls counts the calls that have a string argument, and Plain holds the
	// ids of those that have none.
	Calls map[Signature]int
	Plain map[int32]bool
	// Jump is the opcode of the plain jump, or 0 where nothing shows it.
	Jump int32
}

const (
	// Below lowestJumpIfZero, an operand is a variable, and may look like a target by chance.
	lowestJumpIfZero = 0x3C
	lastOpcode       = 0x7F
)

// Examine surveys a script.
func Examine(s *nexasbin.Script) Survey {
	survey := Survey{Calls: map[Signature]int{}, Plain: map[int32]bool{}}
	var hits, misses [lastOpcode + 1]int
	for unit := Main; unit < len(s.Functions); unit++ {
		code := UnitOf(s, unit).Code
		survey.countCalls(code)

		// The compiler points every jump-if-zero at a jump, the opcode below it.
		for _, in := range code {
			if in.Op <= opFirstOwn || in.Op > lastOpcode {
				continue
			}
			if in.Operand >= 0 && int(in.Operand) < len(code) && code[in.Operand].Op == in.Op-1 {
				hits[in.Op]++
			} else {
				misses[in.Op]++
			}
		}
	}

	best := 0
	for op := lowestJumpIfZero; op <= lastOpcode; op++ {
		if hits[op] > max(best, 9*misses[op]) {
			best = hits[op]
			survey.Jump = int32(op - 1)
		}
	}
	return survey
}

func (s *Survey) countCalls(code []nexasbin.Instruction) {
	var types []byte
	for _, in := range code {
		switch {
		case in.Op == OpArg && in.Operand == 1:
			types = append(types, 's')
		case in.Op == OpArg:
			types = append(types, 'i')
		case in.Op == OpCall:
			id, count := SplitCall(in.Operand)
			first := max(len(types)-count, 0)
			if slices.Contains(types[first:], 's') {
				s.Calls[Signature{id, string(types[first:])}]++
			} else {
				s.Plain[id] = true
			}
			types = types[:first]
		}
	}
}
