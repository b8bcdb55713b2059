package nexas

import (
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

// A split is a piece of a message that goes on in further boxes.
type split struct {
	flow.Cut
	boxes []string
}

// addBoxes ends the message at each split, and opens another like it, which takes
// over the pieces that follow. The new calls lie within the old statement, so they
// share its read mark and its line number. It runs after all edits, so that a
// speaker's name is repeated as translated.
func (e *unitEditor) addBoxes(profile *engine.Profile) {
	if len(e.splits) == 0 {
		return
	}

	var out []nexasbin.Instruction
	moved := make([]int32, len(e.Code))
	// A call that added to a message is now the one that opens its last box.
	replaced := map[int]nexasbin.Instruction{}
	current := func(at int) nexasbin.Instruction {
		if in, ok := replaced[at]; ok {
			return in
		}
		return e.Code[at]
	}

	for at := range e.Code {
		moved[at] = int32(len(out))
		out = append(out, current(at))

		s := e.splits[at]
		for _, text := range s.boxes {
			out = append(out, nexasbin.Instruction{Op: flow.OpArg, Operand: 1}, current(s.Call))
			out = append(out, e.Code[s.Opening.Start:s.Opening.Text]...)
			out = append(out, nexasbin.Instruction{Op: flow.OpVal, Operand: int32(e.add(text))})
			replaced[s.Call] = e.Code[s.Opening.Call]
		}
	}

	for i, in := range out {
		if flow.IsJump(in, profile) && in.Operand >= 0 && int(in.Operand) < len(moved) {
			out[i].Operand = moved[in.Operand]
		}
	}
	e.Code = out
}

// add returns a constant that holds a new string.
func (e *unitEditor) add(text string) int {
	if _, ok := e.written[text]; !ok {
		e.written[text] = len(e.Constants)
		e.Constants = append(e.Constants, text)
	}
	return e.written[text]
}
