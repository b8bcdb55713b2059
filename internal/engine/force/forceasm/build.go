package forceasm

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// mostInstructions is as many as fit in a script.
const mostInstructions = limits.Script / 6

type builder struct {
	*vnasm.Assembler
	script    forcebin.Script
	sources   []source      // one for each instruction
	entries   []vnasm.Token // one for each entry of the table
	reserved  int           // the bytes that pins and .sizes ask for
	labels    vnasm.Labels
	labelUses map[int]vnasm.Token // by site

	jumps    string      // unknown, labels or none
	original vnasm.Token // the number of instructions that there were
	sizes    map[int]int // of the original instructions that were not of plainSize
}

// A source says where in the listing an instruction comes from.
type source struct {
	line, column int32
	// origin is its number in the original code. It is stated by an @ at the
	// start of its line, or else follows from the instruction before.
	origin       int32
	stated       bool  // whether an @ stands directly before it
	onMarkedLine bool  // whether its line has an @
	slot         int32 // the size that a string's pin asks for
}

func (s source) at() vnasm.Token { return vnasm.Token{Line: s.line, Column: s.column} }

func newBuilder(a *vnasm.Assembler) vnasm.Builder {
	return &builder{Assembler: a, labels: vnasm.Labels{}, labelUses: map[int]vnasm.Token{}, jumps: "unknown", sizes: map[int]int{}}
}

func (b *builder) Add(s *vnasm.Statement) {
	first := len(b.script.Code)
	b.Define(b.labels, s.Label, first)
	switch {
	case s.Source != nil:
		b.block(s)
		return
	case s.Head.Kind == vnasm.None:
	case s.IsCall:
		b.call(s)
	case s.IsDirective():
		b.directive(s)
	case s.Head.IsWord("push"):
		if values := splitValues(s.Args); len(values) == 1 {
			b.push(values[0])
		} else {
			b.Fail(s.Head, "push takes one number or string")
		}
	case s.Head.IsWord("call"):
		if b.Takes(s, 2, 2) {
			b.emitCall(s.Args[0], b.Int32(s.Args[1]))
		}
	default:
		b.instruction(s)
	}

	if s.Origin.Kind != vnasm.None {
		origin := int32(b.Number(s.Origin, 0, mostInstructions))
		for i := range b.sources[first:] {
			from := &b.sources[first+i]
			from.origin = origin + int32(i)
			from.stated, from.onMarkedLine = i == 0, true
		}
	}
}

func (b *builder) directive(s *vnasm.Statement) {
	switch s.Head.Text {
	case ".jumps":
		if !b.Takes(s, 1, 1) {
			return
		}
		b.jumps = s.Args[0].Text
		if !slices.Contains([]string{"unknown", "labels", "none"}, b.jumps) {
			b.Fail(s.Args[0], ".jumps is unknown, labels or none")
		}
	case ".table":
		for _, value := range s.Args {
			b.script.Table = append(b.script.Table, b.value(tableSite-len(b.entries), value))
			b.entries = append(b.entries, value)
		}
	case ".bytes":
		b.emit(s.Head, forcebin.Instruction{Raw: true, Data: string(b.AppendHex(nil, s))})
	case ".tail":
		b.script.Extra = b.AppendHex(b.script.Extra, s)
	case ".original":
		if b.Takes(s, 1, 1) {
			b.original = s.Args[0]
		}
	case ".sizes":
		even := len(s.Args) + len(s.Args)%2
		if b.Takes(s, even, limits.Items) {
			for pair := range slices.Chunk(s.Args, 2) {
				b.sizes[int(b.Number(pair[0], 0, mostInstructions))] = b.reserve(pair[1])
			}
		}
	default:
		b.Unknown(s)
	}
}

// reserve reads a size, and keeps all such sizes within those of a script.
func (b *builder) reserve(t vnasm.Token) int {
	n := int(b.Number(t, 0, int64(limits.Script-b.reserved)))
	b.reserved += n
	return n
}

func (b *builder) emit(at vnasm.Token, in forcebin.Instruction) {
	origin := int32(0)
	if n := len(b.sources); n > 0 {
		origin = b.sources[n-1].origin + 1
	}

	b.script.Code = append(b.script.Code, in)
	b.sources = append(b.sources, source{line: at.Line, column: at.Column, origin: origin})
}

// value reads a number, a speaker or a label, whose number comes later.
func (b *builder) value(site int, t vnasm.Token) int32 {
	if t.Kind != vnasm.Word {
		return b.Int32(t)
	}

	speaker, ok := b.Find(vnasm.Speakers, t.Text)
	if !ok {
		b.labelUses[site] = t
	}
	return speaker.Number
}

// splitValues keeps each string together with its pin.
func splitValues(tokens []vnasm.Token) (values [][]vnasm.Token) {
	for len(tokens) > 0 {
		n := 1
		if len(tokens) > 1 && tokens[0].Kind == vnasm.Quoted && tokens[1].Kind == vnasm.Mark {
			n = 2
		}
		values = append(values, tokens[:n])
		tokens = tokens[n:]
	}
	return values
}

func (b *builder) push(value []vnasm.Token) {
	if value[0].Kind != vnasm.Quoted {
		b.emit(value[0], forcebin.PushInt(b.value(len(b.script.Code), value[0])))
		return
	}

	b.emit(value[0], forcebin.PushString(b.Unquote(value[0])))
	if len(value) > 1 {
		b.sources[len(b.sources)-1].slot = int32(b.reserve(value[1]))
	}
}

func (b *builder) emitCall(name vnasm.Token, count int32) {
	function, _ := b.Lookup(vnasm.Calls, name, 8)
	b.emit(name, forcebin.Instruction{Op: forcebin.OpCall + uint16(function.Number), Operand: count})
}

func (b *builder) call(s *vnasm.Statement) {
	// The last argument is pushed first.
	values := splitValues(s.Args)
	for _, value := range slices.Backward(values) {
		b.push(value)
	}

	b.emitCall(s.Head, int32(len(values)))
	if s.Suffix.Kind == vnasm.None {
		b.emit(s.Head, endCall)
	} else if !s.Suffix.IsWord("open") {
		b.Fail(s.Suffix, `only "open" may follow a call`)
	}
}

func (b *builder) instruction(s *vnasm.Statement) {
	switch op, known := b.Lookup(vnasm.Opcodes, s.Head, 16); {
	case op.Number == forcebin.OpPushString:
		b.Fail(s.Head, `write this instruction as push "text"`)
	case known && b.Takes(s, 1, 1):
		b.emit(s.Head, forcebin.Instruction{Op: uint16(op.Number), Operand: b.value(len(b.script.Code), s.Args[0])})
	}
}

// fillSlots pads each string to its pin, or to the size that it had.
func (b *builder) fillSlots() {
	total := 0
	for i, from := range b.sources {
		in := &b.script.Code[i]
		if in.Raw || in.Op != forcebin.OpPushString {
			continue
		}

		slot := max(int(from.slot), b.sizes[int(from.origin)]-plainSize)
		if len(in.Data) > max(slot, relocate.MaxString+1) {
			b.Fail(from.at(), "the string takes %d bytes, and the limit is %d; shorten it", len(in.Data)-1, relocate.MaxString)
		}

		total += slot
		if total > limits.Script {
			b.Fail(from.at(), "the script would pass the limit of %d MiB", limits.Script>>20)
			return
		}
		in.Data += strings.Repeat("\x00", max(slot-len(in.Data), 0))
	}
}

func (b *builder) Finish() format.Script {
	// A line that failed leaves a hole, which would pass for a move.
	whole := !b.Failed()
	positions := b.settleOrigins()
	b.fillSlots()

	rules := relocate.Pinned(b.Override)
	schemes := b.schemes(rules)
	layout := relocate.NewLayout(b.script.Code)
	if whole && b.checkMoves(rules) {
		b.relocate(schemes, positions, layout)
	}
	b.resolveLabels(schemes, layout)
	return &b.script
}
