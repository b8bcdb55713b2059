package nexasasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// An expression past these bounds is written in parts, so that its line keeps within
// the limits of brackets and of tokens. A level can take two brackets.
const (
	deepestValue = 30
	longestValue = 500 // instructions
)

// findValues fills w.spans with the expression that ends at each instruction. It
// returns, for each instruction, the end of the longest one that starts there, or 0.
func (w *sourceWriter) findValues() (ends []int32) {
	w.spans = make([]span, len(w.code))
	ends = make([]int32, len(w.code)+1)
	for at := range w.code {
		if s := w.valueAt(at); s.gives != nothing && s.depth <= deepestValue && at-int(s.start) < longestValue {
			w.spans[at] = s
			ends[s.start] = int32(at) + 1
		}
	}
	return ends
}

func (w *sourceWriter) valueAt(at int) span {
	in := w.code[at]
	switch in.Op {
	case flow.OpVal:
		return w.spanAt(at)
	case flow.OpArg, pushLeft.Op, popLeft.Op, opMark, opLine:
		return span{}
	case flow.OpCall:
		return w.callValue(at)
	case opLoad:
		s := w.before(at)
		if in == loadVariable && s.gives == aNumber && (w.namesVariable(at-1) || w.isElement(at-1)) {
			return s
		}
		return span{}
	}

	if w.infixSign(in.Op) != "" {
		return w.infixValue(at)
	}

	s := w.before(at)
	switch {
	case in.Operand != 0 || (s.gives != aNumber && s.gives != either):
	case prefixSigns[in.Op] != "":
		return span{s.start, s.depth + 1, aNumber}
	case w.named[in.Op] == toString:
		return span{s.start, s.depth + 1, aString}
	}
	return span{}
}

func (w *sourceWriter) infixSign(op int32) string {
	if w.named[op] == unsignedShift {
		return unsignedShiftSign
	}
	return infixSigns[op]
}

// namesVariable reports whether an instruction loads a number that can be a variable's.
func (w *sourceWriter) namesVariable(at int) bool {
	return w.code[at].Op == flow.OpVal && !w.isString[at] && isVariable(w.code[at].Operand)
}

// leftOf returns where the left side of an operator ends. The code is that side,
// pushLeft, the right side, popLeft and the operator.
func (w *sourceWriter) leftOf(operator int) int { return int(w.spans[operator-2].start) - 2 }

// isElement reports whether an operator adds an index to the number of a variable.
func (w *sourceWriter) isElement(operator int) bool {
	return w.code[operator] == nexasbin.Instruction{Op: opAdd} && w.namesVariable(w.leftOf(operator))
}

func (w *sourceWriter) infixValue(at int) span {
	in := w.code[at]
	right := w.through(popLeft, at)
	left := w.through(pushLeft, int(right.start))
	if left.gives == nothing || right.gives == nothing {
		return span{}
	}

	s := span{start: left.start, depth: max(left.depth, right.depth) + 1}
	if left.gives == aString && right.gives != aString && w.isElement(at) {
		s.gives = aString
		return s
	}

	// A run of one operator needs no brackets, unless it is a negation or a comparison.
	if w.code[w.leftOf(at)].Op == in.Op && signs[in.Op] != "" && !w.negates(at) {
		s.depth = max(left.depth, right.depth+1)
	}
	if left.gives == either && in.Operand == stringArgument {
		left.gives = aString
	}
	if gives, operand := infixType(in.Op, left.gives, right.gives); operand == in.Operand {
		s.gives = gives
	}
	return s
}

// callValue walks back over the arguments of a call, and takes in the line before them.
func (w *sourceWriter) callValue(at int) span {
	call := span{start: int32(at), gives: either}
	_, count := flow.SplitCall(w.code[at].Operand)
	for range count {
		passing := int(call.start) - 1
		arg := w.before(passing)
		if arg.gives == nothing || w.labels[passing+1] != 0 || at-passing > longestValue {
			return span{}
		}
		if in := w.code[passing]; in.Op != flow.OpArg || !passesAs(arg.gives, in.Operand, stringArgument) {
			return span{}
		}
		call.start, call.depth = arg.start, max(call.depth, arg.depth)
	}

	if line := call.start - 1; line >= 0 && w.labels[call.start] == 0 && w.code[line].Op == opLine && w.code[line].Operand > 0 {
		call.start = line
	}
	call.depth++
	return call
}

// passesAs reports whether an operand, which is 0 for a number, suits a value.
func passesAs(gives valueType, operand, ofString int32) bool {
	return (operand == intArgument && gives != aString) || (operand == ofString && gives != aNumber)
}

// spell returns the expression that ends at an instruction, and adds to the note of
// the line. A line's expressions must be spelled in the order of the code.
func (w *sourceWriter) spell(at int) vnasm.Phrase {
	switch in := w.code[at]; {
	case w.isString[at]:
		return vnasm.Atom(w.constant(in.Operand))
	case in.Op == flow.OpVal && isStringVariable(in.Operand):
		return vnasm.Atom(w.variables.spell(in.Operand))
	case in.Op == flow.OpVal:
		if in.Operand < 0 {
			w.note.addNegative(!w.shortNegatives)
		}
		return vnasm.Atom(vnasm.Decimal(in.Operand))
	case in.Op == opLoad && w.namesVariable(at-1):
		return vnasm.Atom(w.variables.spell(w.code[at-1].Operand))
	case in.Op == opLoad:
		return vnasm.Atom(w.spellElement(at - 1))
	case in.Op == flow.OpCall:
		return vnasm.Atom(w.spellCall(at))
	case w.infixSign(in.Op) != "":
		return w.spellInfix(at)
	case prefixSigns[in.Op] != "":
		return w.spell(at - 1).Prefixed(prefixSigns[in.Op])
	}

	w.declare(at)
	return vnasm.Atom(toString + "(" + w.spell(at-1).Text + ")")
}

// spellAs is spell for a place where the code says whether the value is a string.
func (w *sourceWriter) spellAs(at int, isString bool) vnasm.Phrase {
	if isString && w.spans[at].gives == either {
		return vnasm.Atom(asString + "(" + w.spell(at).Text + ")")
	}
	return w.spell(at)
}

func (w *sourceWriter) spellInfix(at int) vnasm.Phrase {
	in, left := w.code[at], w.leftOf(at)
	if w.spans[at].gives == aString && in.Operand == intArgument {
		return vnasm.Atom(w.spellElement(at))
	}

	if w.negates(at) {
		if w.code[left].Op == flow.OpVal && w.code[left].Operand >= 0 {
			w.note.addNegative(false)
		}
		return w.spell(left).Prefixed("-")
	}

	w.declare(at)
	onlyCalls := in.Operand == stringArgument && w.spans[at-2].gives == either
	return w.spellAs(left, onlyCalls).Join(w.infixSign(in.Op), w.spell(at-2))
}

func (w *sourceWriter) spellElement(operator int) string {
	return w.variables.spell(w.code[w.leftOf(operator)].Operand) + "[" + w.spell(operator-2).Text + "]"
}

// argumentsOf returns where each argument of a call ends, and where the first starts.
func (w *sourceWriter) argumentsOf(call int) (ends []int, start int) {
	_, count := flow.SplitCall(w.code[call].Operand)
	ends, start = make([]int, count), call
	for i := count - 1; i >= 0; i-- {
		ends[i] = start - 2
		start = int(w.spans[start-2].start)
	}
	return ends, start
}

func (w *sourceWriter) spellCall(at int) string {
	args, start := w.argumentsOf(at)
	line := int32(0)
	if int(w.spans[at].start) < start {
		line = w.code[start-1].Operand
	}
	w.note.lines = append(w.note.lines, line)

	id, _ := flow.SplitCall(w.code[at].Operand)
	var text strings.Builder
	text.WriteString(w.callName(id) + "(")
	for i, end := range args {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(w.spellAs(end, w.code[end+1] == passString).Text)
	}
	text.WriteString(")")
	return text.String()
}

// callName passes over a name from a profile that the language uses itself.
func (w *sourceWriter) callName(id int32) string {
	name := w.Name(vnasm.Calls, id)
	if name == toString || slices.Contains(keywords, name) {
		return numberedCall(id)
	}
	return name
}

func numberedCall(id int32) string { return fmt.Sprintf("fn%02X", id) }

// declare puts an instruction's opcode in the header, if it goes by name.
func (w *sourceWriter) declare(at int) {
	if name, ok := w.named[w.code[at].Op]; ok {
		w.Declare(name, w.code[at].Op)
	}
}
