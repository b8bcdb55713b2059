package flow

import "github.com/vnkit/vnkit/internal/engine"

// A passing is a string argument of a call.
type passing struct {
	code Site // Its At is not set.
	call int  // the instruction
	sink int
	// pieces holds the uses that make the string.
	pieces []int
}

// findMessages numbers the messages. One is made of the pieces of a dialogue
// argument, and those of each "more" argument that can run after it.
func (t *tracer) findMessages() {
	var last passing
	message, size := 0, 0
	for _, p := range t.passed {
		role := t.graph.roleOf(p.sink)
		if role != engine.RoleDialogue && role != engine.RoleMore {
			continue
		}

		continues := role == engine.RoleMore && message > 0 && size+len(p.pieces) <= engine.MaxPieces && t.leadsTo(last, p)
		if !continues {
			message++
			size = 0
		}

		for _, i := range p.pieces {
			use := &t.uses[i]
			use.Message, use.Continues = message, size > 0
			if UnitOf(t.script, use.Unit).Constants[use.Constant] != "" {
				size++
			}
		}
		last = p
	}
}

// leadsTo reports whether the code can run forward from one call to a later one.
// It cannot if they are in the two branches of one test.
func (t *tracer) leadsTo(from, to passing) bool {
	if from.code != to.code {
		return false
	}
	jump, known := t.profile.Opcodes["jump"]
	if !known {
		return true
	}

	unit := UnitOf(t.script, from.code.Unit)
	code := unit.Code
	if from.code.Startup {
		code = unit.Startup
	}

	// A jump names the instruction before the one that runs next.
	running := true
	named := map[int]bool{}
	for at := from.call; at < to.call; at++ {
		if in := code[at]; running && IsJump(in, t.profile) {
			named[int(in.Operand)] = true
			running = in.Op != jump
		}
		running = running || named[at]
	}
	return running
}
