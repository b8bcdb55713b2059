package linasm

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// compile takes a statement of structured source.
func (b *builder) compile(s *vnasm.Source) {
	if s.Keyword.IsWord("if") {
		b.compileIf(s)
		return
	}
	if i := slices.IndexFunc(groups, func(g group) bool { return s.Keyword.IsWord(g.keyword) }); i >= 0 {
		b.compileGroup(s, groups[i])
		return
	}
	if s.Keyword.Kind != vnasm.None {
		b.Fail(s.Keyword, "%s opens no block here; a LIN script has if, menu with option, and handlers with character and object", s.Keyword)
		return
	}

	b.refuseNote(s)
	switch e := s.Values[0]; {
	case e.Shape == vnasm.Call && (e.At.IsWord("say") || e.At.IsWord("text")):
		b.compileText(e)
	case e.Shape == vnasm.Call:
		b.compileCall(e)
	case e.Shape == vnasm.Assignment && e.At.Is("="):
		b.compileAssignment(e)
	default:
		b.Fail(e.At, "%s is out of place; a LIN script can call an instruction, or set a variable with =", e.At)
	}
}

func (b *builder) refuseNote(s *vnasm.Source) {
	if s.Note.Kind != vnasm.None {
		b.Fail(s.Note, "this line takes no note; remove it")
	}
}

// opcode returns that of an instruction which a statement stands for.
func (b *builder) opcode(at vnasm.Token, name string) byte {
	m, _ := b.Lookup(vnasm.Opcodes, vnasm.Token{Kind: vnasm.Word, Text: name, Line: at.Line, Column: at.Column}, 8)
	return byte(m.Number)
}

func (b *builder) emit(code ...lin.Instruction) {
	b.script.Code = append(b.script.Code, lin.Encode(code)...)
}

func (b *builder) emitNamed(at vnasm.Token, name string, args ...byte) {
	b.emit(lin.Instruction{Op: b.opcode(at, name), Args: args})
}

func (b *builder) compileBody(s *vnasm.Source) {
	for _, inner := range s.Body {
		b.Add(inner)
	}
	if s.End.End == nil {
		b.refuseNote(s.End)
	}
}

func (b *builder) compileIf(s *vnasm.Source) {
	// Each else if stands within the else before it, so their labels come last, from the inside out.
	var ends []*label
	for ; s.End != nil; s = s.End {
		if s.Keyword.IsWord("else") {
			b.compileBody(s)
			continue
		}

		b.compileTest(s.Values[0])
		b.emitNamed(s.Keyword, "then")
		skip := b.jumpAhead(s.Keyword, s.Note)
		b.compileBody(s)

		if next := s.End; next.Keyword.IsWord("else") {
			ends = append(ends, b.jumpAhead(next.Keyword, next.Note))
		} else if next.Keyword.IsWord("if") {
			ends = append(ends, b.jumpAhead(next.Keyword, vnasm.Token{}))
		}
		b.place(skip)
	}

	for _, end := range slices.Backward(ends) {
		b.place(end)
	}
}

func (b *builder) compileGroup(s *vnasm.Source, g group) {
	if len(s.Values) > 0 {
		b.Fail(s.Keyword, `this line must read like "%s {"`, g.keyword)
	}

	parts := make([][]*vnasm.Source, len(g.parts))
	for _, inner := range s.Body {
		kind := slices.IndexFunc(g.parts, func(p part) bool { return inner.Source != nil && inner.Source.Keyword.IsWord(p.keyword) })
		if kind < 0 || inner.Label.Kind != vnasm.None || len(inner.Source.Values) != 1 {
			b.Fail(cmp.Or(inner.Label, inner.Head), `only blocks such as "%s 1 {" can stand directly in %s`, g.parts[0].keyword, s.Keyword)
			continue
		}
		parts[kind] = append(parts[kind], inner.Source)
	}

	end := b.jumpAhead(s.Keyword, s.Note)
	for kind, p := range g.parts {
		for _, inner := range parts[kind] {
			b.refuseNote(inner)
			b.emitNamed(inner.Keyword, p.instruction, byte(b.number(inner.Values[0], closing-1)))
			b.compileBody(inner)
		}
		b.emitNamed(s.Keyword, p.instruction, closing)
	}
	b.place(end)
	b.refuseNote(s.End)
}

// leaf returns the token of a value that must be a single one.
func (b *builder) leaf(e *vnasm.Expr) vnasm.Token {
	if e.Shape == vnasm.Leaf {
		return e.At
	}

	b.Fail(e.At, "%s is out of place; a LIN script computes no values, and has no negative numbers", e.At)
	return vnasm.Token{Kind: vnasm.Numeral, Text: "0"}
}

func (b *builder) number(e *vnasm.Expr, most int64) int64 { return b.Number(b.leaf(e), 0, most) }

func (b *builder) compileText(call *vnasm.Expr) {
	if len(call.Args) == 0 || call.Args[0].At.Kind != vnasm.Quoted {
		b.Fail(call.At, `this line must read like %s("Hello\n")`, call.At.Text)
		return
	}

	text := call.Args[0]
	entry := b.entry(text.At, b.quirks(call.Args[1:]))
	before, after := Mirror(charset.UTF16.Decode(entry.Text), b.opcode(call.At, "style"), b.opcode(call.At, "wait_frame"))

	b.emit(before...)
	b.show(text.At, entry, text.Pin)
	b.emit(after...)
	if call.At.IsWord("say") {
		b.emitNamed(call.At, "wait")
	}
}

// quirks returns the values after a string as a plain instruction has them.
func (b *builder) quirks(values []*vnasm.Expr) (tokens []vnasm.Token) {
	for _, value := range values {
		if value.Label.Kind != vnasm.None {
			tokens = append(tokens, value.Label)
		}
		tokens = append(tokens, b.leaf(value))
	}
	return tokens
}

// compileCall puts each named value in its place, and leaves the others where they stand.
func (b *builder) compileCall(call *vnasm.Expr) {
	names, declared := b.argumentNames[call.At.Text]
	if !declared {
		names = argumentNames(b.Profile(), call.At.Text)
	}

	args := make([]vnasm.Token, len(call.Args))
	for i, value := range call.Args {
		if value.Label.Kind != vnasm.None {
			i = slices.Index(names, value.Label.Text)
		}

		switch at := cmp.Or(value.Label, value.At); {
		case i < 0 && len(names) == 0:
			b.Fail(at, "the values of %s have no names; remove %s", call.At, at)
		case i < 0 || at.IsWord(unnamed):
			b.Fail(at, "%s has no value named %s; it has %s", call.At, at, strings.Join(names, ", "))
		case i >= len(args):
			b.Fail(call.At, "a value is missing: %s has %s", call.At, strings.Join(names, ", "))
		case args[i].Kind != vnasm.None:
			b.Fail(at, "value %d of %s is given twice", i+1, call.At)
		default:
			args[i] = b.leaf(value)
			continue
		}
		return
	}

	if len(args) > 0 && call.Args[0].Pin.Kind != vnasm.None {
		args = slices.Insert(args, 1, call.Args[0].Pin)
	}
	if len(args) > 0 && args[0].Kind == vnasm.Word && call.At.IsWord("set_variable") {
		v := b.variable(args[0])
		if v.isFlag {
			b.Fail(args[0], "%s is a flag; set it with =", args[0])
			return
		}
		args[0].Kind, args[0].Text = vnasm.Numeral, vnasm.Decimal(int(v.id))
	}
	b.instruction(&vnasm.Statement{Head: call.At, Args: args})
}

func (b *builder) compileAssignment(e *vnasm.Expr) {
	name := b.leaf(e.Args[0])
	switch v := b.variable(name); {
	case v.isFlag:
		b.emitNamed(name, "set_flag", byte(v.id>>8), byte(v.id), byte(b.number(e.Args[1], math.MaxUint8)))
	case v.id > math.MaxUint8:
		b.Fail(name, "only the variables up to var%d can be set", math.MaxUint8)
	default:
		value := b.number(e.Args[1], math.MaxUint16)
		b.emitNamed(name, "set_variable", byte(v.id), assigns, byte(value>>8), byte(value))
	}
}
