package nexasasm

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

const (
	opAdd = 0x09
	opMul = 0x0B
)

// signs holds the operators, which all the games number alike.
var signs = map[int32]string{opAdd: "+", 0x0A: "-", opMul: "*", 0x0C: "/", 0x0D: "%", 0x11: "|", 0x12: "&", 0x13: "^"}

// The games' compiler writes "a + b" as a, pushLeft, b, popLeft, add, and a
// negation as a multiplication by minusOne.
var (
	pushLeft     = nexasbin.Instruction{Op: 0x04}
	popLeft      = nexasbin.Instruction{Op: 0x06, Operand: 1}
	minusOne     = nexasbin.Instruction{Op: flow.OpVal, Operand: -1}
	loadVariable = nexasbin.Instruction{Op: opLoad}
)

// A valueType is what an expression gives.
type valueType uint8

const (
	nothing valueType = iota // no expression, or one that has no spelling
	aNumber
	aString
	either // a call's result: a number, unless it is joined to a string
)

// operand is that of the argument or operator that handles the type.
func (v valueType) operand() int32 {
	if v == aString {
		return stringArgument
	}
	return intArgument
}

// combine returns the type of an operation, or nothing if it has no spelling.
func combine(op int32, left, right valueType) valueType {
	switch {
	case left == nothing || right == nothing:
	case left != aString && right != aString:
		return aNumber
	case op == opAdd && left != aNumber && right != aNumber:
		return aString
	}
	return nothing
}

// A callParser emits the code of one line's call.
type callParser struct {
	*scriptBuilder
	rest []vnasm.Token
	// Commas are optional between simple arguments. Beside an operator they are
	// not, or "1 + var0 -1" would pass for two arguments.
	needsCommas bool
	stopped     bool
}

func (b *scriptBuilder) call(s *vnasm.Statement) {
	p := callParser{scriptBuilder: b, rest: s.Args}
	p.needsCommas = slices.ContainsFunc(s.Args, func(t vnasm.Token) bool { return t.Kind == vnasm.Punctuation })
	p.arguments(s.Head, 1)
}

// stop reports a fault after which the rest of the line makes no sense.
func (p *callParser) stop(at vnasm.Token, message string, args ...any) {
	if !p.stopped {
		p.Fail(at, message, args...)
	}
	p.rest, p.stopped = nil, true
}

// take returns the next token, or the zero one at the end of the line.
func (p *callParser) take() (t vnasm.Token) {
	if len(p.rest) > 0 {
		t, p.rest = p.rest[0], p.rest[1:]
	}
	return t
}

func (p *callParser) atEnd() bool { return len(p.rest) == 0 || p.rest[0].Is(")") }

func (p *callParser) put(in nexasbin.Instruction) { p.emit(in.Op, in.Operand) }

// arguments reads a call from after its opening bracket.
func (p *callParser) arguments(name vnasm.Token, depth int) {
	count := 0
	for ; !p.atEnd(); count++ {
		if count > 0 && p.needsCommas && !p.rest[0].AfterComma {
			p.stop(p.rest[0], "a comma or an operator is missing before %s; to subtract, put a space on each side of the -", p.rest[0])
		}
		p.emit(flow.OpArg, p.expression(name, depth).operand())
	}

	p.take() // the closing bracket
	p.emitCall(name, count)
}

// operator returns the opcode of the operator that comes next, if one does.
func (p *callParser) operator() (int32, bool) {
	if !p.atEnd() && p.rest[0].Kind == vnasm.Punctuation && !p.rest[0].AfterComma {
		for op, sign := range signs {
			if p.rest[0].Text == sign {
				return op, true
			}
		}
	}
	return 0, false
}

// expression reads terms that one operator joins. The operators have no
// precedence, so a mix of them needs brackets. Errors name the token after which it stands.
func (p *callParser) expression(after vnasm.Token, depth int) valueType {
	gives := p.term(after, depth)
	first, _ := p.operator()
	for op, ok := p.operator(); ok; op, ok = p.operator() {
		sign := p.take()
		if op != first {
			p.stop(sign, "%s follows another operator; add brackets to say which comes first", sign)
		} else if !p.atEnd() && p.rest[0].AfterComma {
			p.stop(sign, "a value is missing after %s", sign)
		}

		p.put(pushLeft)
		gives = p.operate(sign, op, gives, p.term(sign, depth))
	}
	return gives
}

func (p *callParser) operate(sign vnasm.Token, op int32, left, right valueType) valueType {
	gives := combine(op, left, right)
	if gives == nothing {
		p.stop(sign, "%s cannot take these values; a string can only be joined, with +, to a string", sign)
	}
	p.put(popLeft)
	p.emit(op, gives.operand())
	return gives
}

func (p *callParser) term(after vnasm.Token, depth int) valueType {
	if p.atEnd() {
		p.stop(after, "a value is missing after %s", after)
		return nothing
	}
	if p.rest[0].Kind == vnasm.Quoted {
		p.rest = p.load(flow.OpVal, p.rest)
		return aString
	}

	t := p.take()
	n, isVariable := variableOf(t)
	isCall := t.Kind == vnasm.Word && !isVariable && len(p.rest) > 0 && p.rest[0].Is("(")
	switch {
	case (isCall || t.Opens()) && depth == limits.Brackets:
		p.stop(t, "the brackets nest deeper than the limit of %d; store a part in a variable first", limits.Brackets)
	case isCall:
		p.take()
		p.arguments(t, depth+1)
		return either
	case t.Opens():
		return p.bracket(t, depth+1)
	case t.Kind == vnasm.Punctuation || strings.HasPrefix(t.Text, "-var"):
		p.stop(t, "%s is out of place; an operator stands between two values, and a negation reads -(var0)", t)
	case t.Kind == vnasm.Mark:
		p.Fail(t, "only a string takes a pin")
	case isVariable && isStringVariable(n):
		p.emit(flow.OpVal, n)
		return aString
	case isVariable:
		p.emit(flow.OpVal, n)
		p.put(loadVariable)
	default:
		p.emit(flow.OpVal, p.Int32(t))
	}
	return aNumber
}

// bracket reads from after an opening bracket, which may be a negation.
func (p *callParser) bracket(open vnasm.Token, depth int) valueType {
	gives := p.expression(open, depth)
	if t := p.take(); !t.Is(")") {
		p.stop(t, "%s is out of place; these brackets hold one value, and a - that subtracts has a space on each side", t)
	}

	if open.Is(vnasm.Negation) {
		p.put(pushLeft)
		p.put(minusOne)
		return p.operate(open, opMul, gives, aNumber)
	}
	return gives
}
