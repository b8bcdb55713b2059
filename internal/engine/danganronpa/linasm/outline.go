package linasm

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/structure"
)

// A step is the instructions from one up to, but not including, another.
type step struct {
	from, to int
	// call is "text" or "say" for a string with the instructions that mirror it.
	call string
	show int // the instruction that shows that string
}

// An outline is a script's code as blocks. Labels are instructions, so each is a step.
type outline struct {
	*writer
	// names holds the built-in name of each opcode, which no user's profile changes.
	names  [256]string
	ops    map[string]int32
	steps  []step
	blocks []structure.Block
	// private holds the step of each label that stands once, and that one jump leads to.
	// Only such a label can vanish into a block.
	private map[int]int
	mirrors map[int]mirror
}

type mirror struct{ before, after []lin.Instruction }

func newOutline(w *writer) *outline {
	o := &outline{writer: w, ops: w.Profile.Engine.Profile(w.Profile.Base).Opcodes, mirrors: map[int]mirror{}}
	for name, op := range o.ops {
		o.names[byte(op)] = name
	}

	o.cut()
	o.findPrivateLabels()

	// The patterns go by the labels, so the graph needs no edges.
	o.blocks = structure.Build(make([]structure.Step, len(o.steps)), o.condition, o.group).Blocks
	return o
}

// is reports whether there is an instruction of that name at a place in the code.
func (o *outline) is(at int, name string) bool {
	return at < len(o.code) && o.names[o.code[at].Op] == name
}

// stepIs is the same for the start of a step.
func (o *outline) stepIs(at int, name string) bool { return o.is(o.steps[at].from, name) }

// first returns the instruction that a step starts with.
func (o *outline) first(at int) lin.Instruction { return o.code[o.steps[at].from] }

// label returns the number of the label or the jump that a step ends with.
func (o *outline) label(at int) int {
	return int(binary.BigEndian.Uint16(o.code[o.steps[at].to-1].Args))
}

// isTest reports whether an opcode is a test. In both games, those are numbered in a row.
func isTest(op, ifFlags, wait int32) bool { return ifFlags <= op && op < wait }

// branchLength counts a test, its "then" and the jump that is made if it fails.
const branchLength = 3

// longestTest, in bytes, keeps a condition well within the length that a line may have.
const longestTest = 256

func (o *outline) isBranch(at int) bool {
	if len(o.code[at].Args) > longestTest {
		return false
	}
	return isTest(int32(o.code[at].Op), o.ops["if_flags"], o.ops["wait"]) && o.is(at+1, "then") && o.is(at+2, "go_to")
}

func (o *outline) cut() {
	o.steps = make([]step, 0, len(o.code))
	loose := 0 // the steps at the end that are one instruction each
	for at := 0; at < len(o.code); {
		next := step{from: at, to: at + 1}
		if o.isBranch(at) {
			next.to = at + branchLength
		} else if text, ok := o.textAt(at, loose); ok {
			next = text
			o.steps = o.steps[:len(o.steps)-(at-text.from)]
		}

		loose++
		if next.to-next.from > 1 {
			loose = 0
		}
		o.steps = append(o.steps, next)
		at = next.to
	}
}

// textAt returns the step of a string that the code around it mirrors. It may take
// in so many instructions from before.
func (o *outline) textAt(at, loose int) (step, bool) {
	n, ok := o.shown(o.code[at])
	if !ok || o.blocksOnly {
		return step{}, false
	}

	m, known := o.mirrors[n]
	if !known {
		m.before, m.after = Mirror(charset.UTF16.Decode(o.Strings[n].Text), byte(o.ops["style"]), byte(o.ops["wait_frame"]))
		o.mirrors[n] = m
	}

	s := step{from: at - len(m.before), to: at + 1 + len(m.after), call: "text", show: at}
	if len(m.before) > loose || s.to > len(o.code) || !sameCode(o.code[s.from:at], m.before) || !sameCode(o.code[at+1:s.to], m.after) {
		return step{}, false
	}

	if o.is(s.to, "wait") {
		s.call = "say"
		s.to++
	}
	return s, true
}

func sameCode(a, b []lin.Instruction) bool {
	return slices.EqualFunc(a, b, func(x, y lin.Instruction) bool { return x.Op == y.Op && bytes.Equal(x.Args, y.Args) })
}

func (o *outline) findPrivateLabels() {
	o.private = map[int]int{}
	places, jumps := map[int]int{}, map[int]int{}
	for at, s := range o.steps {
		if o.is(s.from, "label") {
			o.private[o.label(at)] = at
			places[o.label(at)]++
		} else if o.is(s.to-1, "go_to") {
			jumps[o.label(at)]++
		}
	}

	for label := range o.private {
		if places[label] != 1 || jumps[label] != 1 {
			delete(o.private, label)
		}
	}
}

// ahead returns the private label that a step jumps to, if it lies after it and before end.
func (o *outline) ahead(at, end int) (int, bool) {
	if !o.is(o.steps[at].to-1, "go_to") {
		return 0, false
	}
	target, ok := o.private[o.label(at)]
	return target, ok && at < target && target < end
}

// condition is the pattern of an if. With an else, its first arm ends in a jump over that.
func (o *outline) condition(_ *structure.Graph, at, end int) (structure.Block, bool) {
	target, ok := o.ahead(at, end)
	if !ok || o.stepIs(at, "go_to") {
		return structure.Block{}, false
	}

	block := structure.Block{Kind: structure.If, From: at, To: target + 1, Arms: []structure.Arm{{Test: at, From: at + 1, To: target}}}
	if last, ok := o.ahead(target-1, end); ok && last > target && o.stepIs(target-1, "go_to") {
		block.To = last + 1
		block.Arms[0].To--
		block.Arms = append(block.Arms, structure.Arm{Test: structure.NoTest, From: target + 1, To: last})
	}
	return block, true
}

// groupAt returns the kind of group whose first part starts at a step.
func (o *outline) groupAt(at int) (group, bool) {
	for _, g := range groups {
		if o.stepIs(at, g.parts[0].instruction) {
			return g, true
		}
	}
	return group{}, false
}

// group is the pattern of a menu or the handlers. The Test of an arm is the step that starts its part.
func (o *outline) group(_ *structure.Graph, at, end int) (structure.Block, bool) {
	target, ok := o.groupEnd(at)
	if !ok || target >= end {
		return structure.Block{}, false
	}

	g, _ := o.groupAt(at + 1)
	block := structure.Block{Kind: structure.Group, From: at, To: target + 1}
	at++
	for _, p := range g.parts {
		for o.stepIs(at, p.instruction) && o.first(at).Args[0] != closing {
			next := o.partEnd(at, target, p)
			if next < 0 {
				return structure.Block{}, false
			}
			block.Arms = append(block.Arms, structure.Arm{Test: at, From: at + 1, To: next})
			at = next
		}
		if !o.stepIs(at, p.instruction) {
			return structure.Block{}, false
		}
		at++
	}
	return block, at == target
}

// groupEnd returns the label of what starts and ends as a group does, if a step is its jump.
func (o *outline) groupEnd(at int) (int, bool) {
	label, ok := o.ahead(at, len(o.steps))
	if !ok || !o.stepIs(at, "go_to") {
		return 0, false
	}

	g, ok := o.groupAt(at + 1)
	return label, ok && o.stepIs(label-1, g.parts[len(g.parts)-1].instruction) && o.first(label - 1).Args[0] == closing
}

// partEnd returns the step that starts the next part, or end. It passes over the groups
// within, and returns -1 if one reaches past end, so that no code is searched again and again.
func (o *outline) partEnd(at, end int, p part) int {
	for at++; at < end && !o.stepIs(at, p.instruction); at++ {
		inner, ok := o.groupEnd(at)
		if ok && inner >= end {
			return -1
		}
		if ok {
			at = inner
		}
	}
	return at
}

// partOf returns the kind of part that an arm of a group is, and its number.
func (o *outline) partOf(block structure.Block, arm structure.Arm) (part, byte) {
	g, _ := o.groupAt(block.From + 1)
	kind := slices.IndexFunc(g.parts, func(p part) bool { return o.stepIs(arm.Test, p.instruction) })
	return g.parts[kind], o.first(arm.Test).Args[0]
}
