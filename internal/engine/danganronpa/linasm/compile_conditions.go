package linasm

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// compileTest writes the one instruction that a condition becomes.
func (b *builder) compileTest(e *vnasm.Expr) {
	if e.Shape == vnasm.Call && !e.At.IsWord("compare") {
		m, known := b.Find(vnasm.Opcodes, e.At.Text)
		if known && !isTest(m.Number, int32(b.opcode(e.At, "if_flags")), int32(b.opcode(e.At, "wait"))) {
			b.Fail(e.At, "%s is not a test", e.At)
		}
		b.compileCall(e)
		return
	}

	joiner := byte(and)
	if e.At.Is("||") {
		joiner = or
	}

	var args []byte
	var first variable
	for i, term := range b.terms(nil, e, e.At) {
		v, clause := b.compileClause(term)
		if i == 0 {
			first, args = v, clause
			continue
		}

		if v.isFlag != first.isFlag {
			b.Fail(term.At, "one condition cannot test both flags and variables; give each kind an if of its own")
		}
		args = append(append(args, joiner), clause...)
	}

	if first.isFlag {
		b.emitNamed(e.At, "if_flags", args...)
	} else {
		b.emitNamed(e.At, "if_variables", args...)
	}
}

// terms appends the clauses that a sign joins.
func (b *builder) terms(list []*vnasm.Expr, e *vnasm.Expr, sign vnasm.Token) []*vnasm.Expr {
	if !e.At.Is("&&") && !e.At.Is("||") {
		return append(list, e)
	}

	if e.At.Text != sign.Text {
		b.Fail(e.At, "one condition cannot have both && and ||; put one if inside another")
	}
	return b.terms(b.terms(list, e.Args[0], sign), e.Args[1], sign)
}

func (b *builder) compileClause(e *vnasm.Expr) (variable, []byte) {
	operator := int64(equals)
	switch {
	case e.At.Is("=="):
	case e.At.IsWord("compare") && len(e.Args) == 3:
		operator = b.number(e.Args[1], math.MaxUint8)
	default:
		b.Fail(e.At, `a condition must read like "var20 == 1" or "compare(var20, 4, 1)"; for the opposite of ==, use else`)
		return variable{}, nil
	}

	v, value := b.variable(b.leaf(e.Args[0])), e.Args[len(e.Args)-1]
	clause := append(binary.BigEndian.AppendUint16(nil, v.id), byte(operator))
	if v.isFlag {
		return v, append(clause, byte(b.number(value, math.MaxUint8)))
	}
	return v, binary.BigEndian.AppendUint16(clause, uint16(b.number(value, math.MaxUint16)))
}

// variable looks in the listing first, so that no profile can change what it means.
func (b *builder) variable(name vnasm.Token) variable {
	v, known := parseVariable(name.Text)
	if !known {
		v, known = b.aliases[name.Text]
	}
	if !known {
		if b.inProfile == nil {
			b.inProfile = namedVariables(b.Profile())
		}
		v, known = b.inProfile[name.Text]
	}

	if !known || name.Kind != vnasm.Word {
		b.Fail(name, `%s is not a variable such as var20 or flag13_2; check its spelling, or declare it above with ".alias NAME = var20"`, name)
	}
	return v
}

// declareAlias reads a statement such as .alias door_open = flag13_2.
func (b *builder) declareAlias(s *vnasm.Statement) {
	if !b.Takes(s, 2, 2) {
		return
	}

	name, v := s.Args[0], b.variable(s.Args[1])
	if old, taken := b.aliases[name.Text]; name.Kind != vnasm.Word || !isFreeName(name.Text) || taken && old != v {
		b.Fail(name, "%s is not a free name, or is already declared otherwise", name)
	}
	b.aliases[name.Text] = v
}

// declareArguments reads a statement such as .arguments sound = id, volume.
func (b *builder) declareArguments(s *vnasm.Statement) {
	const most = 64
	if !b.Takes(s, 2, most) {
		return
	}

	var names []string
	for _, name := range s.Args[1:] {
		if name.Kind != vnasm.Word || name.Text != unnamed && slices.Contains(names, name.Text) {
			b.Fail(name, "%s is not a name, or stands twice", name)
		}
		names = append(names, name.Text)
	}
	b.argumentNames[s.Args[0].Text] = names
}
