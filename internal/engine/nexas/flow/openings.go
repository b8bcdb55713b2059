package flow

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/engine"
)

// What openMessages holds in place of a call.
const (
	unreached = -1
	uncertain = -2
)

// openMessages says, for each instruction, which call opened the box that is on
// screen there. That is certain only if all ways to it open the box alike, with
// arguments that cannot have changed since.
func (c *Cutter) openMessages(code []nexasbin.Instruction, statements map[int]statement) []int {
	open := slices.Repeat([]int{unreached}, len(code))
	var pending []int
	reach := func(at, call int) {
		switch {
		case at < 0 || at >= len(code) || open[at] == uncertain || open[at] == call:
			return
		case open[at] == unreached:
			open[at] = call
		default:
			open[at] = uncertain
		}
		pending = append(pending, at)
	}

	reach(0, uncertain)
	for at, in := range code {
		if in.Op == opStart {
			reach(at, uncertain)
		}
	}

	alike := firstAlike(code, statements)
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]

		in, call := code[at], open[at]
		if first, ok := alike[at]; ok {
			call = first
		} else if in.Op == OpCall && c.speaks(in) {
			call = uncertain
		}

		jumps := IsJump(in, c.profile)
		if jumps {
			reach(int(in.Operand)+1, call)
		}
		if !jumps || in.Op != c.profile.Opcodes["jump"] {
			reach(at+1, call)
		}
	}
	return open
}

// firstAlike maps each opening whose arguments are constant to the first with the same code.
func firstAlike(code []nexasbin.Instruction, statements map[int]statement) map[int]int {
	readsVariable := func(in nexasbin.Instruction) bool {
		return in.Op == opLoad || in.Op == OpVal && isStringVariable(in.Operand)
	}

	alike := map[int]int{}
	firsts := map[string]int{}
	for at := range code {
		s, ok := statements[at]
		if !ok || s.more || slices.ContainsFunc(code[s.Start:s.Text], readsVariable) {
			continue
		}

		key := spell(code[s.Start:s.Text]) + spell(code[at:at+1])
		if _, seen := firsts[key]; !seen {
			firsts[key] = at
		}
		alike[at] = firsts[key]
	}
	return alike
}

func spell(code []nexasbin.Instruction) string {
	var out []byte
	for _, in := range code {
		out = binio.AppendInt32(out, in.Op, in.Operand)
	}
	return string(out)
}

// speaks reports whether a call may open a message, itself or by way of functions.
func (c *Cutter) speaks(call nexasbin.Instruction) bool {
	if c.speaking == nil {
		c.findSpeaking()
	}
	id, _ := SplitCall(call.Operand)
	return c.speaking[id]
}

func (c *Cutter) findSpeaking() {
	callers := map[int32][]int32{}
	for _, f := range c.script.Functions {
		for _, in := range f.Code {
			if id, _ := SplitCall(in.Operand); in.Op == OpCall {
				callers[id] = append(callers[id], f.ID|ScriptFunction)
			}
		}
	}

	var pending []int32
	for id, call := range c.profile.Calls {
		if slices.Contains(call.Args, engine.RoleDialogue) {
			pending = append(pending, id.N)
		}
	}

	c.speaking = map[int32]bool{}
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !c.speaking[id] {
			c.speaking[id] = true
			pending = append(pending, callers[id]...)
		}
	}
}
