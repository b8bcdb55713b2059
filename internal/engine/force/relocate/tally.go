package relocate

import (
	"math"

	"github.com/vnkit/vnkit/format/forcebin"
)

// ample is how many different values must cross a string and land on an
// instruction, with no miss, to settle a scheme.
const ample = 20

// chance bounds how often an arbitrary offset starts an instruction.
const chance = 1.0 / 6

// readings are the ways to read a number. Those that count bytes come first.
// Of these, the last three cannot be relocated: they are tried so that a game
// that uses one is refused, and not taken to have no jumps.
var readings = [...]Scheme{Absolute, Relative, RelativeEnd,
	"bytes from the start of the file", "bytes from the operand", "bytes from the call", Instruction, TableIndex}

// These are the indexes of readings.
const (
	asAbsolute = iota
	asRelative
	asRelativeEnd
	asFileOffset
	asFromOperand
	asFromCall
	asInstruction
	asTableIndex
)

// A tally counts how one group's values, other than 0 and -1, fare.
type tally struct {
	values int
	hits   [len(readings)]int
	// trials holds the values that say something: as offsets, they stay in the
	// code and cross a string. Each counts once, as a constant repeats its luck.
	trials [asInstruction]map[int32]trial
	// statements holds up to ample different values that number a statement.
	statements map[int32]bool
}

// A trial counts how often one value was read as an offset, and how often it
// landed on an instruction.
type trial struct{ tries, hits int32 }

// A survey is one script, measured.
type survey struct {
	*forcebin.Script
	Layout
	// at maps an offset to the first instruction from there on.
	at      []int32
	strings []int32 // how many come before each instruction
}

func newSurvey(s *forcebin.Script) survey {
	v := survey{Script: s, Layout: NewLayout(s.Code), strings: make([]int32, len(s.Code)+1)}
	v.at = make([]int32, 1, v.starts[len(s.Code)]+1)
	for i, in := range s.Code {
		for range in.Size() {
			v.at = append(v.at, int32(i+1))
		}
		v.strings[i+1] = v.strings[i]
		if in.Op == forcebin.OpPushString {
			v.strings[i+1]++
		}
	}
	return v
}

// add counts one number under every reading.
func (t *tally) add(v survey, s site) {
	t.values++
	value := int(s.value)
	t.try(v, asAbsolute, 0, s.value)
	t.try(v, asFileOffset, -16-4*len(v.Table), s.value) // the header and the table precede the code
	if v.startsStatement(value) {
		t.hits[asInstruction]++
		if len(t.statements) < ample {
			t.statements[s.value] = true
		}
	}

	// The table lies outside the code, so nothing in it is relative.
	if s.kind == inTable {
		return
	}

	t.try(v, asRelative, v.starts[s.index], s.value)
	t.try(v, asRelativeEnd, v.starts[s.index+1], s.value)
	t.try(v, asFromOperand, v.starts[s.index]+2, s.value)
	if s.kind == inArgument {
		t.try(v, asFromCall, v.starts[s.index+int(s.argument)], s.value)
	}

	if value > 0 && value < len(v.Table) && v.Table[value] != noPlace {
		t.hits[asTableIndex]++
	}
}

// try reads a value as an offset from origin.
func (t *tally) try(v survey, reading, origin int, value int32) {
	offset := origin + int(value)
	if offset < 0 || offset >= len(v.at) {
		return
	}

	target := v.at[offset]
	hit := int32(0)
	if v.starts[target] == offset {
		t.hits[reading]++
		hit = 1
	}

	// An offset that crosses no string is the same however strings grow.
	if v.strings[target] == v.strings[v.at[max(origin, 0)]] {
		return
	}

	if t.trials[reading] == nil {
		t.trials[reading] = map[int32]trial{}
	}
	old := t.trials[reading][value]
	t.trials[reading][value] = trial{old.tries + 1, old.hits + hit}
}

// startsStatement is stricter than a range check, which any small number passes.
func (v survey) startsStatement(i int) bool {
	if i <= 0 || i > len(v.Code) {
		return false
	}
	_, afterCall := v.Code[i-1].Function()
	endsCall := afterCall && i < len(v.Code) && v.Code[i].Op == forcebin.OpEndCall
	return !IsPush(v.Code[i-1]) && !endsCall
}

// fits reports whether a reading explains every value.
func (t *tally) fits(reading int) bool { return t.values > 0 && t.hits[reading] == t.values }

// beatsChance reports whether too many values hit for the group to be constants.
func (t *tally) beatsChance(reading int) bool {
	n := float64(len(t.trials[reading]))
	score := 0.0
	for _, trial := range t.trials[reading] {
		score += float64(trial.hits) / float64(trial.tries)
	}
	if score < 3 || score <= n*chance {
		return false
	}

	share := score / n
	if share >= 2.0/3 && 3*t.hits[reading] >= 2*t.values {
		return true
	}

	// By Chernoff's bound, luck does this less than once in 10,000 groups.
	divergence := share * math.Log(share/chance)
	if share < 1 {
		divergence += (1 - share) * math.Log((1-share)/(1-chance))
	}
	return n*divergence > math.Log(10_000)
}
