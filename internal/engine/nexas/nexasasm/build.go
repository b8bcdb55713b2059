package nexasasm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// A scriptBuilder fills one unit at a time, and within it one body of code.
type scriptBuilder struct {
	*vnasm.Assembler
	script    nexasbin.Script
	functions []*nexasbin.Function
	inBlocks  map[int32]bool // the ids of the functions that were written as blocks
	library   library
	nameBytes int // of all the variables declared so far
	unitState
}

// A unitState belongs to the unit being read: the main one, or a function.
type unitState struct {
	sourceState
	unit        *nexasbin.Unit
	pool        vnasm.Pool[string]
	loads       []stringLoad
	banksListed bool

	// These belong to the code being read: the unit's .startup or its .code.
	code   *[]nexasbin.Instruction // nil before .code
	labels vnasm.Labels
	jumps  []jump
	fixed  vnasm.Token // the length that code must keep
}

// A stringLoad is an instruction that endUnit gives the number of a string.
type stringLoad struct {
	code    *[]nexasbin.Instruction
	at, use int
}

// A jump is an instruction that endCode gives the place of a label.
type jump struct {
	at    int
	label vnasm.Token
}

func newScriptBuilder(a *vnasm.Assembler) vnasm.Builder {
	b := &scriptBuilder{Assembler: a, script: nexasbin.Script{Layout: nexasbin.Standard}, inBlocks: map[int32]bool{}}
	b.startUnit(&b.script.Main)
	return b
}

func (b *scriptBuilder) startUnit(unit *nexasbin.Unit) {
	b.unitState = unitState{unit: unit, pool: vnasm.Pool[string]{Shared: true}}
}

func (b *scriptBuilder) startFunction(id int32) {
	f := &nexasbin.Function{ID: id}
	b.functions = append(b.functions, f)
	b.startUnit(&f.Unit)
}

func (b *scriptBuilder) Add(s *vnasm.Statement) {
	if b.code == nil && (!s.IsDirective() || s.Label.Kind != vnasm.None) {
		if !b.IsSource() {
			b.Fail(b.Here(), "instructions and labels belong below a .code line")
		}
		b.startCode(&b.unit.Code)
	}
	if b.code != nil {
		b.Define(b.labels, s.Label, len(*b.code))
	}

	switch {
	case s.Head.Kind == vnasm.None:
	case s.Source != nil:
		b.statement(s.Source)
	case s.IsDirective() && b.IsSource():
		b.sourceDirective(s)
	case s.IsDirective():
		b.directive(s)
	case s.IsCall:
		b.call(s)
	default:
		b.instruction(s)
	}
}

func (b *scriptBuilder) directive(s *vnasm.Statement) {
	switch s.Head.Text {
	case ".layout":
		if b.Takes(s, 1, 1) {
			b.script.Layout = nexasbin.Layout(s.Args[0].Text)
		}
	case ".sized":
		b.script.Sized = b.Takes(s, 0, 0)
	case ".version":
		if b.Takes(s, 1, limits.Items) {
			b.script.Version = b.Text(s.Args[0])
			for _, n := range s.Args[1:] {
				b.script.VersionData = append(b.script.VersionData, b.Int32(n))
			}
		}
	case ".function":
		b.endUnit()
		var id int32
		if b.Takes(s, 1, 1) {
			id = b.Int32(s.Args[0])
		}
		b.startFunction(id)
	case ".startup":
		b.section(s, &b.unit.Startup)
	case ".code":
		b.section(s, &b.unit.Code)
	case ".string":
		if b.Takes(s, 2, 2) {
			b.pool.List(b.Assembler, s.Args[0], b.Text(s.Args[1]))
		}
	case ".var_name":
		b.addName(s, &b.unit.IntNames)
	case ".str_name":
		b.addName(s, &b.unit.StringNames)
	case ".banks":
		b.banksListed = true
		if b.Takes(s, 1, 1) && !s.Args[0].IsWord("listed") {
			b.Fail(s.Args[0], `this line reads ".banks listed"`)
		}
	case ".bank":
		b.addBank(s)
	default:
		b.Unknown(s)
	}
}

func (b *scriptBuilder) addName(s *vnasm.Statement, to *[]string) {
	if b.Takes(s, 1, 1) {
		*to = append(*to, b.Text(s.Args[0]))
	}
}

// section reads a .startup or a .code line.
func (b *scriptBuilder) section(s *vnasm.Statement, code *[]nexasbin.Instruction) {
	if len(*code) > 0 {
		b.Fail(s.Head, "a second %s needs a .function line above it", s.Head.Text)
	}

	b.startCode(code)
	if len(s.Args) == 2 && s.Args[0].IsWord("fixed") {
		b.fixed = s.Args[1]
	} else {
		b.Takes(s, 0, 0)
	}
}

func (b *scriptBuilder) startCode(code *[]nexasbin.Instruction) {
	b.endCode()
	b.code, b.labels = code, vnasm.Labels{}
}

// addBank reads a bank's number, and its pairs of a variable and a default.
func (b *scriptBuilder) addBank(s *vnasm.Statement) (number int32) {
	var bank nexasbin.Bank
	odd := len(s.Args) | 1 // the number, and then whole pairs
	if !b.Takes(s, odd, 1+2*len(bank.Variables)) {
		return 0
	}

	bank.Number = b.Int32(s.Args[0])
	for i := range bank.Variables {
		bank.Variables[i] = -1
		if 2*i+2 < len(s.Args) {
			bank.Variables[i] = b.operand(s.Args[2*i+1])
			bank.Defaults[i] = b.Int32(s.Args[2*i+2])
		}
	}
	b.unit.Banks = append(b.unit.Banks, bank)
	return bank.Number
}

func (b *scriptBuilder) emit(op, operand int32) {
	if len(*b.code) == limits.Items {
		b.Fail(b.Here(), "the code has more than the limit of %d instructions", limits.Items)
		return
	}
	*b.code = append(*b.code, nexasbin.Instruction{Op: op, Operand: operand})
}

// variableOf reads var3 or str3.
func variableOf(t vnasm.Token) (operand int32, ok bool) {
	if t.Kind != vnasm.Word || !(strings.HasPrefix(t.Text, "var") || strings.HasPrefix(t.Text, "str")) {
		return 0, false
	}

	n, err := strconv.ParseUint(t.Text[3:], 10, 32)
	if t.Text[0] == 's' {
		operand = firstStringVariable
	}
	return operand + int32(n), err == nil && n < mostVariables
}

// operand reads a variable or a number.
func (b *scriptBuilder) operand(t vnasm.Token) int32 {
	if n, ok := variableOf(t); ok {
		return n
	}
	return b.Int32(t)
}

// load emits op with the string that starts values, and returns the rest.
func (b *scriptBuilder) load(op int32, values []vnasm.Token) []vnasm.Token {
	pin, rest := vnasm.CutPin(values[1:])
	use := b.pool.Add(b.Assembler, b.Text(values[0]), pin)
	b.emit(op, 0)
	b.loads = append(b.loads, stringLoad{b.code, len(*b.code) - 1, use})
	return rest
}

func (b *scriptBuilder) emitCall(name vnasm.Token, count int) {
	id, _ := b.Lookup(vnasm.Calls, name, 16)
	if count > math.MaxUint16 {
		b.Fail(name, "a call takes at most %d arguments", math.MaxUint16)
	}
	b.emit(flow.OpCall, id.Number|int32(count)<<16)
}

func (b *scriptBuilder) instruction(s *vnasm.Statement) {
	m, known := b.Lookup(vnasm.Opcodes, s.Head, 32)
	switch op := m.Number; {
	case !known:
	case op == flow.OpCall:
		if b.Takes(s, 2, 2) {
			b.emitCall(s.Args[0], int(b.Number(s.Args[1], 0, math.MaxUint16)))
		}
	case op == opStart && b.code == &b.unit.Code && !b.banksListed:
		b.emit(op, b.addBank(s))
	case op == flow.OpVal && len(s.Args) > 0 && s.Args[0].Kind == vnasm.Quoted:
		if rest := b.load(op, s.Args); len(rest) > 0 {
			b.Takes(s, 1, len(s.Args)-len(rest))
		}
	case b.Takes(s, 1, 1):
		if _, ok := variableOf(s.Args[0]); ok || s.Args[0].Kind != vnasm.Word {
			b.emit(op, b.operand(s.Args[0]))
		} else {
			b.emit(op, 0)
			b.jumps = append(b.jumps, jump{len(*b.code) - 1, s.Args[0]})
		}
	}
}

func (b *scriptBuilder) endCode() {
	for _, j := range b.jumps {
		// A jump resumes one past its operand.
		(*b.code)[j.at].Operand = int32(b.Resolve(b.labels, j.label)) - 1
	}

	if b.fixed.Kind != vnasm.None && !b.Failed() && b.Number(b.fixed, 0, limits.Items) != int64(len(*b.code)) {
		b.Fail(b.fixed, "%w", remedy.Game.Errorf("the code now has %d instructions, and this game's jumps were not known when the listing was made; make it anew, from all of the game's scripts at once or for a named game", len(*b.code)))
	}

	b.code = nil
	b.jumps = b.jumps[:0]
	b.fixed = vnasm.Token{}
}

func (b *scriptBuilder) endUnit() {
	b.endCode()

	var numbers []int
	b.unit.Constants, numbers = b.pool.Settle(b.Assembler)
	for _, load := range b.loads {
		(*load.code)[load.at].Operand = int32(numbers[load.use])
	}
}

func (b *scriptBuilder) Finish() format.Script {
	b.endUnit()
	for _, f := range b.functions {
		b.script.Functions = append(b.script.Functions, *f)
	}
	if len(b.inBlocks) == len(b.functions) {
		slices.SortFunc(b.script.Functions, byID)
	}
	b.library.link(&b.script)
	return &b.script
}
