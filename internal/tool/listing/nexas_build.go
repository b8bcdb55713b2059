package listing

import (
	"math"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

type nexasBuilder struct {
	*assembler
	script nexasbin.Script

	unit        *nexasbin.Unit
	pool        pool[string]
	loads       []stringLoad
	banksListed bool

	code   *[]nexasbin.Instruction // nil before .code
	labels labels
	jumps  []nexasJump
	fixed  token // the length that code must keep
}

type stringLoad struct {
	code    *[]nexasbin.Instruction
	at, use int
}

type nexasJump struct {
	at    int
	label token
}

func newNexasBuilder(a *assembler) builder {
	b := &nexasBuilder{assembler: a, script: nexasbin.Script{Layout: nexasbin.Standard}, pool: pool[string]{shared: true}}
	b.unit, a.expressions = &b.script.Main, true
	return b
}

func (b *nexasBuilder) statement(s *statement) {
	b.plain(s)
	isDirective := strings.HasPrefix(s.head.text, ".")
	if b.code == nil && (!isDirective || s.label.kind != none) {
		b.fail(token{line: b.line}, "instructions and labels belong below a .code line")
		b.startCode(&b.unit.Code)
	}

	if b.code != nil {
		b.define(b.labels, s.label, len(*b.code))
	}

	switch {
	case s.head.kind == none:
	case isDirective:
		b.directive(s)
	case s.isCall:
		b.call(s)
	default:
		b.instruction(s)
	}
}

func (b *nexasBuilder) directive(s *statement) {
	switch s.head.text {
	case ".layout":
		if b.takes(s, 1, 1) {
			b.script.Layout = nexasbin.Layout(s.args[0].text)
		}
	case ".sized":
		b.script.Sized = b.takes(s, 0, 0)
	case ".version":
		if b.takes(s, 1, limits.Items) {
			b.script.Version = b.text(s.args[0])
			for _, n := range s.args[1:] {
				b.script.VersionData = append(b.script.VersionData, b.int32(n))
			}
		}
	case ".function":
		b.endUnit()
		var f nexasbin.Function
		if b.takes(s, 1, 1) {
			f.ID = b.int32(s.args[0])
		}
		b.script.Functions = append(b.script.Functions, f)
		b.unit = &b.script.Functions[len(b.script.Functions)-1].Unit
	case ".startup":
		b.section(s, &b.unit.Startup)
	case ".code":
		b.section(s, &b.unit.Code)
	case ".string":
		if b.takes(s, 2, 2) {
			b.pool.list(b.assembler, s.args[0], b.text(s.args[1]))
		}
	case ".var_name":
		b.addName(s, &b.unit.IntNames)
	case ".str_name":
		b.addName(s, &b.unit.StringNames)
	case ".banks":
		b.banksListed = true
		if b.takes(s, 1, 1) && !s.args[0].isWord("listed") {
			b.fail(s.args[0], `this line reads ".banks listed"`)
		}
	case ".bank":
		b.addBank(s)
	default:
		b.unknown(s)
	}
}

func (b *nexasBuilder) addName(s *statement, to *[]string) {
	if b.takes(s, 1, 1) {
		*to = append(*to, b.text(s.args[0]))
	}
}

func (b *nexasBuilder) section(s *statement, code *[]nexasbin.Instruction) {
	if len(*code) > 0 {
		b.fail(s.head, "a second %s needs a .function line above it", s.head.text)
	}

	b.startCode(code)
	if len(s.args) == 2 && s.args[0].isWord("fixed") {
		b.fixed = s.args[1]
	} else {
		b.takes(s, 0, 0)
	}
}

func (b *nexasBuilder) startCode(code *[]nexasbin.Instruction) {
	b.endCode()
	b.code, b.labels = code, labels{}
}

func (b *nexasBuilder) addBank(s *statement) (number int32) {
	var bank nexasbin.Bank
	if !b.takes(s, len(s.args)|1, 1+2*len(bank.Variables)) {
		return 0
	}

	bank.Number = b.int32(s.args[0])
	for i := range bank.Variables {
		bank.Variables[i] = -1
		if 2*i+2 < len(s.args) {
			bank.Variables[i], bank.Defaults[i] = b.operand(s.args[2*i+1]), b.int32(s.args[2*i+2])
		}
	}
	b.unit.Banks = append(b.unit.Banks, bank)
	return bank.Number
}

func (b *nexasBuilder) emit(op, operand int32) {
	if len(*b.code) == limits.Items {
		b.fail(token{line: b.line}, "the code has more than the limit of %d instructions", limits.Items)
		return
	}
	*b.code = append(*b.code, nexasbin.Instruction{Op: op, Operand: operand})
}

// variableOf reads var3 or str3.
func variableOf(t token) (operand int32, ok bool) {
	if t.kind != word || !strings.HasPrefix(t.text, "var") && !strings.HasPrefix(t.text, "str") {
		return 0, false
	}
	n, err := strconv.ParseUint(t.text[3:], 10, 32)
	if t.text[0] == 's' {
		operand = firstStringVariable
	}
	return operand + int32(n), err == nil && n < variables
}

func (b *nexasBuilder) operand(t token) int32 {
	if n, ok := variableOf(t); ok {
		return n
	}
	return b.int32(t)
}

// load emits op with the string that starts values, and returns the rest.
func (b *nexasBuilder) load(op int32, values []token) []token {
	use, rest := b.pool.add(b.assembler, b.text(values[0]), values[1:])
	b.emit(op, 0)
	b.loads = append(b.loads, stringLoad{b.code, len(*b.code) - 1, use})
	return rest
}

func (b *nexasBuilder) emitCall(name token, count int) {
	id, _ := b.lookup(calls, name, 16)
	if count > math.MaxUint16 {
		b.fail(name, "a call takes at most %d arguments", math.MaxUint16)
	}
	b.emit(flow.OpCall, id.number|int32(count)<<16)
}

func (b *nexasBuilder) instruction(s *statement) {
	m, known := b.lookup(opcodes, s.head, 32)
	switch op := m.number; {
	case !known:
	case op == flow.OpCall:
		if b.takes(s, 2, 2) {
			b.emitCall(s.args[0], int(b.number(s.args[1], 0, math.MaxUint16)))
		}
	case op == opStart && b.code == &b.unit.Code && !b.banksListed:
		b.emit(op, b.addBank(s))
	case op == flow.OpVal && len(s.args) > 0 && s.args[0].kind == quoted:
		if rest := b.load(op, s.args); len(rest) > 0 {
			b.takes(s, 1, len(s.args)-len(rest))
		}
	case b.takes(s, 1, 1):
		if _, ok := variableOf(s.args[0]); ok || s.args[0].kind != word {
			b.emit(op, b.operand(s.args[0]))
		} else {
			b.emit(op, 0)
			b.jumps = append(b.jumps, nexasJump{len(*b.code) - 1, s.args[0]})
		}
	}
}

func (b *nexasBuilder) endCode() {
	for _, jump := range b.jumps {
		(*b.code)[jump.at].Operand = int32(b.resolve(b.labels, jump.label)) - 1
	}
	if b.fixed.kind != none && len(b.problems) == 0 && b.number(b.fixed, 0, limits.Items) != int64(len(*b.code)) {
		b.fail(b.fixed, "the code now has %d instructions, and this game's jumps were not known; run disasm with --game, or on all of its scripts at once", len(*b.code))
	}
	b.code, b.jumps, b.fixed = nil, b.jumps[:0], token{}
}

func (b *nexasBuilder) endUnit() {
	b.endCode()
	var numbers []int
	b.unit.Constants, numbers = b.pool.settle(b.assembler)
	for _, load := range b.loads {
		(*load.code)[load.at].Operand = int32(numbers[load.use])
	}
	b.pool.uses, b.loads, b.banksListed = b.pool.uses[:0], b.loads[:0], false
}

func (b *nexasBuilder) finish() format.Script {
	b.endUnit()
	return &b.script
}
