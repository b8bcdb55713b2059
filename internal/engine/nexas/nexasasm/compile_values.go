package nexasasm

import (
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

var (
	infixOpcodes    = inverse(infixSigns)
	prefixOpcodes   = inverse(prefixSigns)
	stepOpcodes     = inverse(stepSigns)
	assignmentNames = inverse(assignmentSigns)
)

func (b *scriptBuilder) put(code ...nexasbin.Instruction) {
	for _, in := range code {
		b.emit(in.Op, in.Operand)
	}
}

// action compiles a call, or something that changes a variable. In a let and in the
// clauses of a for, the code ends by loading that variable.
func (b *scriptBuilder) action(e *vnasm.Expr, n *note, isLet bool) {
	switch e.Shape {
	case vnasm.Call:
		b.value(e, n)
	case vnasm.Assignment:
		b.assign(e, n, isLet)
	case vnasm.PreStep:
		variable := b.integerTarget(e.Args[0], isLet)
		b.emit(stepOpcodes[e.At.Text], variable)
		b.endChange(variable, n, isLet)
	case vnasm.PostStep:
		variable := b.integerTarget(e.Args[0], isLet)
		b.put(valueOf(variable), loadVariable, pushLeft)
		b.emit(stepOpcodes[e.At.Text], variable)
		b.put(valueOf(variable), popResult)
	default:
		b.Fail(e.At, "this value is not used; a statement is a call or an assignment")
	}
}

func (b *scriptBuilder) endChange(variable int32, n *note, isLet bool) {
	if n.variant {
		return
	}

	b.put(valueOf(variable))
	if isLet && !isStringVariable(variable) {
		b.put(loadVariable)
	}
}

func (b *scriptBuilder) assign(e *vnasm.Expr, n *note, isLet bool) {
	op := int32(flow.OpStore)
	if !e.At.Is("=") {
		op = b.ownOpcode(assignmentNames[e.At.Text], e.At)
	}

	gives := b.value(e.Args[1], n)
	variable, computed, known := b.target(e.Args[0], isLet)
	if known && gives != nothing && !canAssign(variable, e.At.Text, gives) {
		b.Fail(e.At, "%s cannot take this value; a string variable takes strings, with = or +=, and any other takes numbers", e.Args[0].At)
	}

	if computed {
		b.put(pushLeft)
		b.address(variable, e.Args[0].Args[0], n)
		b.put(popLeft)
		b.emit(op, computedTarget)
		return
	}
	b.emit(op, variable)
	b.endChange(variable, n, isLet)
}

// address computes the number of an array's element.
func (b *scriptBuilder) address(array int32, index *vnasm.Expr, n *note) {
	b.put(valueOf(array), pushLeft)
	b.number(index, n)
	b.put(popLeft)
	b.emit(opAdd, intArgument)
}

// number is value for a place that takes no string.
func (b *scriptBuilder) number(e *vnasm.Expr, n *note) {
	if b.value(e, n) == aString {
		b.Fail(e.At, "a number belongs here, and this is a string")
	}
}

// value compiles an expression. It gives nothing once it has reported a fault.
func (b *scriptBuilder) value(e *vnasm.Expr, n *note) valueType {
	if e.Label.Kind != vnasm.None {
		b.Fail(e.Label, "values go by their order here; remove %s and its colon", e.Label)
	}

	switch e.Shape {
	case vnasm.Leaf, vnasm.Element:
		return b.leaf(e, n)
	case vnasm.Call:
		return b.compileCall(e, n)
	case vnasm.Prefix:
		b.prefix(e, n)
		return aNumber
	case vnasm.Infix:
		return b.infix(e, n)
	}

	b.Fail(e.At, "%s changes a variable, and needs a line of its own; to compare, write ==", e.At)
	return nothing
}

func (b *scriptBuilder) leaf(e *vnasm.Expr, n *note) valueType {
	switch e.At.Kind {
	case vnasm.Numeral:
		b.put(valueOf(b.Int32(e.At)))
		return aNumber
	case vnasm.Quoted:
		b.load(flow.OpVal, []vnasm.Token{e.At, e.Pin})
		return aString
	}

	variable, known := b.lookUp(e.At)
	if e.Shape == vnasm.Element {
		b.address(variable.first, e.Args[0], n)
	} else {
		b.put(valueOf(variable.first))
	}

	switch {
	case !known:
		return nothing
	case isStringVariable(variable.first):
		return aString
	}
	b.put(loadVariable)
	return aNumber
}

func (b *scriptBuilder) prefix(e *vnasm.Expr, n *note) {
	if e.IsNegativeNumber() && (n.nextIsShort() || b.shortNegatives) {
		b.put(valueOf(b.Constant(e)))
		return
	}

	b.number(e.Args[0], n)
	if e.At.Is("-") {
		b.put(pushLeft, minusOne, popLeft)
		b.emit(opMul, intArgument)
	} else {
		b.emit(prefixOpcodes[e.At.Text], 0)
	}
}

func (b *scriptBuilder) infix(e *vnasm.Expr, n *note) valueType {
	op, shared := infixOpcodes[e.At.Text]
	if !shared {
		op = b.ownOpcode(unsignedShift, e.At)
	}

	left := b.value(e.Args[0], n)
	b.put(pushLeft)
	right := b.value(e.Args[1], n)
	b.put(popLeft)

	gives, operand := infixType(op, left, right)
	if gives == nothing && left != nothing && right != nothing {
		b.Fail(e.At, "%s cannot take these values; a string can only be joined with +, or compared with == and !=, to a string", e.At)
	}
	b.emit(op, operand)
	return gives
}

func (b *scriptBuilder) compileCall(e *vnasm.Expr, n *note) valueType {
	if e.At.IsWord(asString) || e.At.IsWord(toString) {
		b.convert(e, n)
		return aString
	}

	if line := n.nextLine(); line != 0 {
		b.emit(opLine, line)
	}
	for _, arg := range e.Args {
		b.emit(flow.OpArg, b.value(arg, n).operand())
	}
	b.emitCall(e.At, len(e.Args))
	return either
}

func (b *scriptBuilder) convert(e *vnasm.Expr, n *note) {
	switch {
	case len(e.Args) != 1:
		b.Fail(e.At, "%s takes one value", e.At)
	case e.At.IsWord(toString):
		b.number(e.Args[0], n)
		b.emit(b.ownOpcode(toString, e.At), 0)
	case b.value(e.Args[0], n) == aNumber:
		b.Fail(e.At, "%s only says that a call returns a string; to turn a number into one, use %s", e.At, toString)
	}
}
