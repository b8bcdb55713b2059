package flow

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine"
)

const (
	opStart  = 0x1B
	opLabel  = 0x29
	opIsZero = 0x2B
)

// A Cut is a place where the text of a message can end, and go on in a new box.
// Its numbers are those of instructions.
type Cut struct {
	// After is where the text up to a piece's end is in the first register, with
	// nothing on the stack.
	After int
	// Call takes the text.
	Call int
	// Opening is the call that opened the box, which is Call unless that adds more.
	Opening Opening
}

// An Opening is a call that starts a message.
type Opening struct {
	// The code from Start up to Text passes all arguments but the text.
	Start, Text, Call int
}

// IsJump reports whether an instruction's operand names another instruction. The
// two opcodes after the plain jump are the conditional ones.
func IsJump(in nexasbin.Instruction, profile *engine.Profile) bool {
	jump, known := profile.Opcodes["jump"]
	return known && jump <= in.Op && in.Op <= jump+2
}

// A Cutter finds the cuts of a script.
type Cutter struct {
	script  *nexasbin.Script
	profile *engine.Profile
	units   map[int]map[int]Cut
	// speaking has the ids of the script's functions that may show a message.
	speaking map[int32]bool
}

// NewCutter returns a Cutter, which looks at a unit only when asked about it.
func NewCutter(s *nexasbin.Script, profile *engine.Profile) *Cutter {
	return &Cutter{script: s, profile: profile, units: map[int]map[int]Cut{}}
}

// CutAfter returns the cut after the piece of a message that is loaded at a site.
func (c *Cutter) CutAfter(site Site) (cut Cut, possible bool) {
	if site.Startup {
		return Cut{}, false
	}
	if c.units[site.Unit] == nil {
		c.units[site.Unit] = c.cuts(UnitOf(c.script, site.Unit).Code)
	}
	cut, possible = c.units[site.Unit][site.At]
	return cut, possible
}

// A statement is a call that shows text, which is its last argument.
type statement struct {
	Opening
	more bool
	// ends has the After of each piece that can be cut, by the instruction that loads it.
	ends map[int]int
}

func (c *Cutter) cuts(code []nexasbin.Instruction) map[int]Cut {
	cuts := map[int]Cut{}
	if !c.movable(code) {
		return cuts
	}

	statements := c.statements(code)
	open := c.openMessages(code, statements)
	for call, s := range statements {
		opening := s.Opening
		if s.more && open[call] < 0 {
			continue
		} else if s.more {
			opening = statements[open[call]].Opening
		}

		for piece, after := range s.ends {
			cuts[piece] = Cut{after, call, opening}
		}
	}
	return cuts
}

// movable reports whether every operand that may name an instruction is understood.
func (c *Cutter) movable(code []nexasbin.Instruction) bool {
	_, knowsJumps := c.profile.Opcodes["jump"]
	return !slices.ContainsFunc(code, func(in nexasbin.Instruction) bool {
		return in.Op == opLabel && in.Operand != 0 || in.Op >= opFirstOwn && !knowsJumps
	})
}

// statements returns the calls whose text can be cut, by their instruction.
func (c *Cutter) statements(code []nexasbin.Instruction) map[int]statement {
	branches := map[int]bool{}
	for at, in := range code {
		if IsJump(in, c.profile) {
			branches[at], branches[int(in.Operand)] = true, true
		}
	}

	statements := map[int]statement{}
	straight := 0 // From here on, no jump leaves or arrives, and no text is shown.
	for at, in := range code {
		if branches[at] {
			straight = at + 1
		}
		if in.Op != OpCall {
			continue
		}

		id, count := SplitCall(in.Operand)
		call := c.profile.Call(id)
		more := count == 1 && call.Args.At(0) == engine.RoleMore
		if !more && !opensBox(call, count) {
			continue
		}

		if s, ok := readStatement(code, straight, at, count); ok {
			s.more = more
			statements[at] = s
		}
		straight = at + 1
	}
	return statements
}

// opensBox reports whether a call shows one text and waits for the player. Speech
// outside the message box is not known to wait.
func opensBox(call engine.Call, count int) bool {
	return count > 0 && slices.Index(call.Args, engine.RoleDialogue) == count-1 && len(call.Args) == count && call.Name != "speech"
}

// readStatement reads a call's arguments backwards, down to first at most. All but
// the text must be safe to work out again.
func readStatement(code []nexasbin.Instruction, first, call, count int) (s statement, ok bool) {
	s.Call = call
	s.Text, ok = argumentStart(code, first, call)
	s.Start = s.Text
	for n := 1; ok && n < count; n++ {
		s.Start, ok = argumentStart(code, first, s.Start)
	}
	if !ok || slices.ContainsFunc(code[s.Start:s.Text], hasEffect) {
		return s, false
	}

	s.ends = pieceEnds(code, s.Text, call)
	return s, true
}

// argumentStart returns where the code of the argument that ends before end starts.
func argumentStart(code []nexasbin.Instruction, first, end int) (start int, ok bool) {
	if end <= first || code[end-1].Op != OpArg {
		return 0, false
	}

	owed := 0 // the pushes and arguments that later instructions take
	for at := end - 2; at >= first; at-- {
		in := code[at]
		owed -= held(in)
		if owed == 0 && (in.Op == OpVal || in.Op == OpCall) {
			return at, true
		}
	}
	return 0, false
}

// held returns by how much an instruction adds to the stack and the pending arguments.
func held(in nexasbin.Instruction) int {
	switch in.Op {
	case opPush, OpArg:
		return 1
	case opPop:
		return -1
	case OpCall:
		_, count := SplitCall(in.Operand)
		return -count
	}
	return 0
}

func hasEffect(in nexasbin.Instruction) bool {
	computes := in.Op == OpVal || opPush <= in.Op && in.Op <= opNotEqual || in.Op == opIsZero
	return !computes || in.Op == OpCall || in.Op == OpStore
}

// pieceEnds finds the pieces of a text that nothing after them is nested with.
func pieceEnds(code []nexasbin.Instruction, text, call int) map[int]int {
	join := []nexasbin.Instruction{{Op: opPop, Operand: 1}, {Op: opAdd, Operand: 1}}
	ends := map[int]int{}
	depth := 0
	for at := text; at < call; at++ {
		depth += held(code[at])
		if code[at].Op != OpVal {
			continue
		}

		after, left := at, depth
		for after+2 < call && slices.Equal(code[after+1:after+3], join) {
			after, left = after+2, left-1
		}
		if left == 0 && (after+2 == call || code[after+1] == nexasbin.Instruction{Op: opPush}) {
			ends[at] = after
		}
	}
	return ends
}
