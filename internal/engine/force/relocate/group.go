package relocate

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
)

type groupKind int

const (
	inTable groupKind = iota
	inOperand
	inArgument
	beforeOpcode
)

// A group is the numbers, in all scripts, that are taken to share one meaning.
type group struct {
	kind     groupKind
	number   int32 // the opcode or function
	argument int32 // from 1
}

func (g group) String() string {
	switch {
	case g.kind == inTable:
		return "header table"
	case g.kind == inArgument:
		return fmt.Sprintf("call 0x%02X argument %d", g.number, g.argument)
	case g.kind == beforeOpcode:
		return fmt.Sprintf("push before opcode 0x%02X", g.number)
	case g.number == forcebin.OpPushInt:
		return "other pushes"
	}
	return fmt.Sprintf("opcode 0x%02X", g.number)
}

// key returns the group's name within a profile's [jumps].
func (g group) key() string {
	switch g.kind {
	case inTable:
		return "table"
	case inArgument:
		return fmt.Sprintf("calls.0x%02X.%d", g.number, g.argument)
	case beforeOpcode:
		return fmt.Sprintf("before.0x%02X", g.number)
	}
	return fmt.Sprintf("opcodes.0x%02X", g.number)
}

func (g group) compare(h group) int {
	return cmp.Or(cmp.Compare(g.kind, h.kind), cmp.Compare(g.number, h.number), cmp.Compare(g.argument, h.argument))
}

// A site is one number in a script.
type site struct {
	group
	index int // of the table entry or instruction
	value int32
}

func (s site) place() string {
	if s.kind == inTable {
		return fmt.Sprintf("table entry %d", s.index)
	}
	return fmt.Sprintf("instruction %d (%v)", s.index, s.group)
}

// sites yields every number that could be a reference, in the file's order.
func sites(s *forcebin.Script) iter.Seq[site] {
	return func(yield func(site) bool) {
		for i, value := range s.Table {
			if !yield(site{group{kind: inTable}, i, value}) {
				return
			}
		}

		taker := 0 // the first instruction from i on that is no push
		for i, in := range s.Code {
			taker = max(taker, i)
			for taker < len(s.Code) && IsPush(s.Code[taker]) {
				taker++
			}

			if _, isCall := in.Function(); isCall || in.Raw || in.Op == forcebin.OpPushString {
				continue
			}

			// A pushed number belongs with whatever takes it.
			g := group{kind: inOperand, number: int32(in.Op)}
			if distance := int32(taker - i); distance > 0 && taker < len(s.Code) {
				next := s.Code[taker]
				if function, isCall := next.Function(); isCall && distance <= next.Operand {
					g = group{inArgument, int32(function), distance}
				} else if !isCall && distance == 1 {
					g = group{kind: beforeOpcode, number: int32(next.Op)}
				}
			}

			if !yield(site{g, i, in.Operand}) {
				return
			}
		}
	}
}

// IsPush reports whether an instruction pushes a number or a string.
func IsPush(in forcebin.Instruction) bool {
	return !in.Raw && (in.Op == forcebin.OpPushInt || in.Op == forcebin.OpPushString)
}

// pin states the group's scheme in jumps, whose maps must exist.
func (g group) pin(jumps *engine.Jumps, scheme Scheme) {
	number := engine.Number{N: g.number}
	switch g.kind {
	case inTable:
		jumps.Table = scheme
	case inOperand:
		jumps.Opcodes[number] = scheme
	case beforeOpcode:
		jumps.Before[number] = scheme
	case inArgument:
		if jumps.Calls[number] == nil {
			jumps.Calls[number] = map[engine.Number]Scheme{}
		}
		jumps.Calls[number][engine.Number{N: g.argument}] = scheme
	}
}
