package nexasasm

import (
	"math"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A sourceState is what structured source adds to a unitState.
type sourceState struct {
	variables map[string]declared
	nameOf    map[int32]string // of each variable and array that is declared
	// inFunction says that the unit is a function's block, and blocks counts those within it.
	inFunction bool
	blocks     int

	shortNegatives bool
	givesMarks     bool  // whether new statements get read marks
	nextMark       int64 // the first of those

	// breaks and continues gather the jumps to the nearest such place, or are nil.
	breaks, continues *[]int
}

// sourceDirective reads a directive in a listing that may hold structured source.
func (b *scriptBuilder) sourceDirective(s *vnasm.Statement) {
	switch name := s.Head.Text; {
	case name == ".function" && b.inFunction, b.blocks > 0 && (name == ".function" || name == ".code" || name == ".startup"):
		b.Fail(s.Head, "%s cannot stand inside a block", s.Head)
	case name == ".include":
		b.include(s)
	case name == ".alias":
		b.alias(s)
	case name == ".short_negatives":
		b.shortNegatives = b.Takes(s, 0, 0)
	case name == ".marks":
		if b.Takes(s, 1, 1) {
			b.givesMarks, b.nextMark = true, b.Number(s.Args[0], 0, math.MaxInt32)
		}
	default:
		b.directive(s)
	}
}

func (b *scriptBuilder) statement(s *vnasm.Source) {
	n := b.readNote(s.Note)
	switch word := s.Keyword.Text; word {
	case "":
		b.markedAction(s, n)
	case "if":
		b.compileIf(s, n)
	case "while":
		b.compileLoop(s, n, nil, s.Values[0], nil)
	case "for":
		b.compileLoop(s, n, s.Values[0], s.Values[1], s.Values[2])
	case "switch":
		b.compileSwitch(s, n)
	case "case", "default":
		b.Fail(s.Keyword, "%s belongs straight inside a switch", s.Keyword)
	case "break":
		b.leave(s, n, b.breaks, "a loop or a switch")
	case "continue":
		b.leave(s, n, b.continues, "a loop")
	case "return", "let", "eval":
		b.oneValue(s, n)
	case "int", "string":
		b.declareVariables(s)
	case "start":
		b.compileBank(s, n)
	case "function":
		b.compileFunction(s)
	default:
		b.Fail(s.Keyword, "%s cannot open a block; use if, while, for, switch, start or function", s.Keyword)
	}
}

// reads checks that a line has one value, and a block or none.
func (b *scriptBuilder) reads(s *vnasm.Source, block bool, example string) bool {
	sound := len(s.Values) == 1 && (s.End != nil) == block
	if !sound {
		b.Fail(s.Keyword, "this line must read like %q", example)
	}
	return sound
}

func (b *scriptBuilder) mark(n *note) {
	if n.hasMark {
		b.emit(opMark, n.mark)
	}
}

// markedAction puts a call or an assignment between two read marks. A new one gets
// numbers that no other has, so that the others keep theirs.
func (b *scriptBuilder) markedAction(s *vnasm.Source, n *note) {
	if s.Note.Kind == vnasm.None && b.givesMarks && b.code == &b.unit.Code {
		n.hasMark, n.mark = true, int32(min(b.nextMark, math.MaxInt32))
		b.nextMark += 2
	}
	if n.hasMark && n.mark == math.MaxInt32 {
		b.Fail(s.Values[0].At, "no number is left for this line's read marks")
	}

	b.mark(n)
	b.action(s.Values[0], n, false)
	if n.hasMark {
		b.emit(opMark, n.mark+1)
	}
}

func (b *scriptBuilder) oneValue(s *vnasm.Source, n *note) {
	examples := map[string]string{"return": "return 0", "let": "let a = 1", "eval": "eval a + 1"}
	if !b.reads(s, false, examples[s.Keyword.Text]) {
		return
	}

	b.mark(n)
	if s.Keyword.IsWord("let") {
		b.action(s.Values[0], n, true)
		return
	}

	gives := b.value(s.Values[0], n)
	if s.Keyword.IsWord("return") {
		op, operand := b.ownOpcode("return", s.Keyword), int32(intArgument)
		if gives == aString {
			operand = stringReturn(op)
		}
		b.emit(op, operand)
	}
}

// ownOpcode returns an opcode that differs from game to game, for the word or sign that needs it.
func (b *scriptBuilder) ownOpcode(name string, at vnasm.Token) int32 {
	m, ok := b.Find(vnasm.Opcodes, name)
	if !ok {
		b.Fail(at, "%w", remedy.Game.Errorf(`%s needs the instruction %s, whose number in this game is not known; declare it with ".op %[2]s = NUMBER"`, at, name))
	}
	return m.Number
}

// jumpAhead emits a jump whose target is not known yet, and returns its place.
func (b *scriptBuilder) jumpAhead(name string, at vnasm.Token) int {
	b.emit(b.ownOpcode(name, at), 0)
	return len(*b.code) - 1
}

// jumpUnless is jumpAhead for a test that has just been computed.
func (b *scriptBuilder) jumpUnless(at vnasm.Token, n *note) int {
	if n.variant {
		b.emit(opIsZero, 0)
		return b.jumpAhead("jump_nonzero", at)
	}
	return b.jumpAhead("jump_zero", at)
}

// land makes jumps resume at the next instruction, which is one past their operand.
func (b *scriptBuilder) land(jumps ...int) {
	for _, at := range jumps {
		(*b.code)[at].Operand = int32(len(*b.code)) - 1
	}
}

func (b *scriptBuilder) leave(s *vnasm.Source, n *note, jumps *[]int, where string) {
	if jumps == nil {
		b.Fail(s.Keyword, "%s belongs inside %s", s.Keyword, where)
		return
	}
	b.mark(n)
	*jumps = append(*jumps, b.jumpAhead("jump", s.Keyword))
}

// body compiles a block, and the mark of the line that closes it. It returns that line's note.
func (b *scriptBuilder) body(s *vnasm.Source) *note {
	b.blocks++
	for _, inner := range s.Body {
		b.Add(inner)
	}
	b.blocks--

	n := b.readNote(s.End.Note)
	b.mark(n)
	return n
}

func (b *scriptBuilder) compileIf(s *vnasm.Source, n *note) {
	b.mark(n)

	var leaves []int
	for ; s.Keyword.IsWord("if"); s = s.End {
		b.number(s.Values[0], n)
		skip := b.jumpUnless(s.Keyword, n)
		n = b.body(s)
		leaves = append(leaves, b.jumpAhead("jump", s.Keyword))
		b.land(skip)
	}

	if s.Keyword.IsWord("else") {
		b.body(s)
	}
	b.land(leaves...)
}

// compileLoop takes the three clauses of a for, each of which may be nil.
func (b *scriptBuilder) compileLoop(s *vnasm.Source, n *note, first, test, again *vnasm.Expr) {
	b.mark(n)
	if first != nil {
		b.action(first, n, true)
	}

	top := len(*b.code)
	if test == nil {
		b.put(valueOf(1))
	} else {
		b.number(test, n)
	}

	breaks, continues := []int{b.jumpUnless(s.Keyword, n)}, []int{}
	outerBreaks, outerContinues := b.breaks, b.continues
	b.breaks, b.continues = &breaks, &continues
	b.body(s)
	b.breaks, b.continues = outerBreaks, outerContinues

	if again != nil {
		b.land(continues...)
		continues = nil
		b.action(again, n, true)
	}
	for _, at := range append(continues, b.jumpAhead("jump", s.Keyword)) {
		(*b.code)[at].Operand = int32(top) - 1
	}
	b.land(breaks...)
}

func isCase(s *vnasm.Statement) bool {
	return s.Source != nil && (s.Source.Keyword.IsWord("case") || s.Source.Keyword.IsWord("default"))
}

func (b *scriptBuilder) compileSwitch(s *vnasm.Source, n *note) {
	if len(s.Body) > 0 && !isCase(s.Body[0]) && !b.Failed() {
		b.Fail(s.Keyword, `a switch starts with a line such as "case 1:"`)
	}

	b.mark(n)
	b.number(s.Values[0], n)
	entries, breaks := b.dispatch(s)

	outerBreaks := b.breaks
	b.breaks = &breaks
	b.blocks++
	for _, inner := range s.Body {
		if !isCase(inner) {
			b.Add(inner)
			continue
		}

		b.Define(b.labels, inner.Label, len(*b.code))
		b.land(entries[inner]...)
		b.mark(b.readNote(inner.Source.Note))
	}
	b.blocks--
	b.breaks = outerBreaks

	b.land(breaks...)
	b.mark(b.readNote(s.End.Note))
}

// dispatch emits the tests of a switch. It returns the jumps to each case and, if
// there is no default, the jump to the end.
func (b *scriptBuilder) dispatch(s *vnasm.Source) (entries map[*vnasm.Statement][]int, breaks []int) {
	b.put(pushLeft, popLeft)

	entries = map[*vnasm.Statement][]int{}
	var otherwise *vnasm.Statement
	for _, inner := range s.Body {
		if !isCase(inner) {
			continue
		}

		for _, value := range inner.Source.Values {
			b.put(valueOf(b.Constant(value)), isEqual)
			entries[inner] = append(entries[inner], b.jumpAhead("jump_nonzero", s.Keyword))
		}
		if inner.Source.Keyword.IsWord("default") {
			if otherwise != nil {
				b.Fail(inner.Source.Keyword, "this switch has a default already")
			}
			otherwise = inner
		}
	}

	last := []int{b.jumpAhead("jump", s.Keyword)}
	if otherwise == nil {
		return entries, last
	}
	entries[otherwise] = last
	return entries, nil
}

// compileBank reads a block such as start 1002, a = 5 { ... }.
func (b *scriptBuilder) compileBank(s *vnasm.Source, n *note) {
	bank := nexasbin.Bank{Variables: [8]int32{-1, -1, -1, -1, -1, -1, -1, -1}}
	if len(s.Values) == 0 || len(s.Values) > 1+len(bank.Variables) {
		b.Fail(s.Keyword, `start takes a number and up to %d parameters, as in "start 1002, a = 5 {"`, len(bank.Variables))
		return
	}
	if b.banksListed || b.code != &b.unit.Code {
		b.Fail(s.Keyword, `below ".startup" or ".banks listed", start takes no block`)
	}

	bank.Number = b.Constant(s.Values[0])
	for i, parameter := range s.Values[1:] {
		if !parameter.At.Is("=") {
			b.Fail(parameter.At, `a parameter has a default, as in "a = 5"`)
			continue
		}
		bank.Variables[i], bank.Defaults[i] = b.integerTarget(parameter.Args[0], false), b.Constant(parameter.Args[1])
	}
	b.unit.Banks = append(b.unit.Banks, bank)

	b.mark(n)
	b.emit(opStart, bank.Number)
	b.body(s)
	b.put(endBank)
}

func (b *scriptBuilder) compileFunction(s *vnasm.Source) {
	if !b.reads(s, true, "function fn8100(a, name: string) {") {
		return
	}

	head := s.Values[0]
	if b.inFunction || b.blocks > 0 {
		b.Fail(s.Keyword, "a function cannot stand inside a block; is a closing brace missing above?")
		return
	}
	if head.Shape != vnasm.Call {
		b.Fail(head.At, "brackets follow a function's name, even if it has no parameters")
		return
	}

	id, known := b.functionID(head.At)
	if known && b.inBlocks[id] {
		b.Fail(head.At, "the function %s is defined twice", head.At)
	}
	b.inBlocks[id] = true

	outer := b.unitState
	b.startFunction(id)
	b.inFunction = true
	b.declareParameters(head.Args)
	for _, inner := range s.Body {
		b.Add(inner)
	}
	b.endUnit()
	b.unitState = outer
}
