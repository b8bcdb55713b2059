package nexasasm

import (
	"slices"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A span is the expression that ends at an instruction. The zero span is none.
type span struct {
	start int32
	depth uint8
	gives valueType
}

// fold finds the expressions of the code. It returns, for each instruction, the
// end of the outermost call that starts there, or 0.
func (w *unitWriter) fold() (ends []int32) {
	w.spans = make([]span, len(w.code))
	ends = make([]int32, len(w.code))
	for at, in := range w.code {
		if s := w.spanAt(at); s.gives != nothing && s.depth <= limits.Brackets {
			w.spans[at] = s
			if in.Op == flow.OpCall {
				ends[s.start] = int32(at) + 1
			}
		}
	}
	return ends
}

// before returns the expression that runs straight into an instruction.
func (w *unitWriter) before(at int) span {
	if at <= 0 || w.labels[at] != 0 {
		return span{}
	}
	return w.spans[at-1]
}

// through is before, for an expression with one given instruction in between.
func (w *unitWriter) through(between nexasbin.Instruction, at int) span {
	if at <= 0 || w.labels[at] != 0 || w.code[at-1] != between {
		return span{}
	}
	return w.before(at - 1)
}

// spanAt returns the expression that ends at an instruction. It needs the spans of all earlier instructions.
func (w *unitWriter) spanAt(at int) span {
	switch in := w.code[at]; {
	case in.Op == flow.OpVal && (w.isString[at] || isStringVariable(in.Operand)):
		return span{start: int32(at), gives: aString}
	case in.Op == flow.OpVal:
		return span{start: int32(at), gives: aNumber}
	case in == loadVariable:
		// Only a variable that one plain number names has a spelling.
		if s := w.before(at); s.gives == aNumber && int(s.start) == at-1 && uint32(w.code[at-1].Operand) < mostVariables {
			return s
		}
	case in.Op == flow.OpCall:
		return w.callAt(at)
	case signs[in.Op] != "":
		right := w.through(popLeft, at)
		left := w.through(pushLeft, int(right.start))
		if gives := combine(in.Op, left.gives, right.gives); gives != nothing && in.Operand == gives.operand() {
			return span{left.start, max(left.depth, right.depth) + 1, gives}
		}
	}
	return span{}
}

// callAt walks back over the arguments of a call. All must be expressions.
func (w *unitWriter) callAt(at int) span {
	call := span{start: int32(at), gives: either}
	_, count := flow.SplitCall(w.code[at].Operand)
	for range count {
		next := int(call.start)
		arg := w.before(next - 1)
		if arg.gives == nothing || w.through(nexasbin.Instruction{Op: flow.OpArg, Operand: arg.gives.operand()}, next) != arg {
			return span{}
		}
		call.start, call.depth = arg.start, max(call.depth, arg.depth)
	}
	call.depth++
	return call
}

// writeExpression writes the span that ends at an instruction.
func (w *unitWriter) writeExpression(at int) {
	switch in := w.code[at]; {
	case w.isString[at]:
		w.Write(w.strings[in.Operand])
	case in.Op == flow.OpVal:
		w.Write(operand(in.Operand))
	case in == loadVariable:
		w.Write(variable(w.code[at-1].Operand))
	case in.Op == flow.OpCall:
		w.writeCall(at)
	case w.negates(at):
		w.Write(vnasm.Negation)
		w.writeExpression(at - 4) // before pushLeft, minusOne, popLeft and opMul
		w.Write(")")
	default:
		// The code is the left operand, pushLeft, the right one, popLeft and the operator.
		left := int(w.spans[at-2].start) - 2
		w.writeOperand(left, w.code[left].Op == in.Op)
		w.Write(" ", signs[in.Op], " ")
		w.writeOperand(at-2, false)
	}
}

func (w *unitWriter) negates(at int) bool { return w.code[at].Op == opMul && w.code[at-2] == minusOne }

// writeOperand brackets an operation, unless it continues a chain of one operator.
func (w *unitWriter) writeOperand(at int, chained bool) {
	if chained || signs[w.code[at].Op] == "" || w.negates(at) {
		w.writeExpression(at)
		return
	}
	w.Write("(")
	w.writeExpression(at)
	w.Write(")")
}

func (w *unitWriter) writeCall(at int) {
	id, count := flow.SplitCall(w.code[at].Operand)
	args := make([]int, 0, 8) // where each argument ends, the last one first
	for range count {
		args = append(args, at-2)
		at = int(w.spans[at-2].start)
	}

	w.Write(w.Name(vnasm.Calls, id), "(")
	for i, end := range slices.Backward(args) {
		w.writeExpression(end)
		if i > 0 {
			w.Write(", ")
		}
	}
	w.Write(")")
}
