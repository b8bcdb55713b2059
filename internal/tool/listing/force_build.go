package listing

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
)

// mostInstructions is as many as fit in a script.
const mostInstructions = limits.Script / 6

type forceBuilder struct {
	*assembler
	script  forcebin.Script
	sources []source // one for each instruction
	entries []token  // one for each entry of the table
	size    int      // of the strings' slots
	labels  labels
	uses    map[int]token // the labels used, by site

	jumps    string // unknown, labels or none
	original token  // the number of instructions that there were
	sizes    map[int]int
}

// A source says where in the listing an instruction comes from.
type source struct {
	line, column int32
	// origin is its number in the original code. It is stated by an @ at the
	// start of its line, or else follows from the instruction before.
	origin           int32
	stated, lineMark bool
	slot             int32 // the size that a string's pin asks for
}

func (s source) at() token { return token{line: s.line, column: s.column} }

func newForceBuilder(a *assembler) builder {
	return &forceBuilder{assembler: a, labels: labels{}, uses: map[int]token{}, jumps: "unknown", sizes: map[int]int{}}
}

func (b *forceBuilder) statement(s *statement) {
	first := len(b.script.Code)
	b.define(b.labels, s.label, first)
	switch {
	case s.head.kind == none:
	case s.isCall:
		b.call(s)
	case strings.HasPrefix(s.head.text, "."):
		b.directive(s)
	case s.head.isWord("push"):
		if values := splitValues(s.args); len(values) == 1 {
			b.push(values[0])
		} else {
			b.fail(s.head, "push takes one number or string")
		}
	case s.head.isWord("call"):
		if b.takes(s, 2, 2) {
			b.emitCall(s.args[0], b.int32(s.args[1]))
		}
	default:
		b.instruction(s)
	}

	if s.origin.kind != none {
		origin := int32(b.number(s.origin, 0, mostInstructions))
		for i := range b.sources[first:] {
			source := &b.sources[first+i]
			source.origin, source.stated, source.lineMark = origin+int32(i), i == 0, true
		}
	}
}

func (b *forceBuilder) directive(s *statement) {
	switch s.head.text {
	case ".jumps":
		if !b.takes(s, 1, 1) {
			return
		}
		b.jumps = s.args[0].text
		if !slices.Contains([]string{"unknown", "labels", "none"}, b.jumps) {
			b.fail(s.args[0], ".jumps is unknown, labels or none")
		}
	case ".table":
		for _, value := range s.args {
			b.script.Table, b.entries = append(b.script.Table, b.value(tableSite-len(b.entries), value)), append(b.entries, value)
		}
	case ".bytes":
		b.emit(s.head, forcebin.Instruction{Raw: true, Data: string(b.appendHex(nil, s))})
	case ".tail":
		b.script.Extra = b.appendHex(b.script.Extra, s)
	case ".original":
		if b.takes(s, 1, 1) {
			b.original = s.args[0]
		}
	case ".sizes":
		if b.takes(s, len(s.args)+len(s.args)%2, limits.Items) {
			for pair := range slices.Chunk(s.args, 2) {
				b.sizes[int(b.number(pair[0], 0, mostInstructions))] = b.reserve(pair[1])
			}
		}
	default:
		b.unknown(s)
	}
}

// reserve reads a size, and keeps all such sizes within those of a script.
func (b *forceBuilder) reserve(t token) int {
	n := int(b.number(t, 0, int64(limits.Script-b.size)))
	b.size += n
	return n
}

func (b *forceBuilder) emit(at token, in forcebin.Instruction) {
	origin := int32(0)
	if n := len(b.sources); n > 0 {
		origin = b.sources[n-1].origin + 1
	}
	b.script.Code, b.sources = append(b.script.Code, in), append(b.sources, source{line: at.line, column: at.column, origin: origin})
}

// value reads a number, a speaker or a label, whose number comes later.
func (b *forceBuilder) value(site int, t token) int32 {
	if t.kind != word {
		return b.int32(t)
	}
	speaker, ok := b.find(speakers, t.text)
	if !ok {
		b.uses[site] = t
	}
	return speaker.number
}

// splitValues keeps each string together with its pin.
func splitValues(tokens []token) (values [][]token) {
	for len(tokens) > 0 {
		n := 1
		if len(tokens) > 1 && tokens[0].kind == quoted && tokens[1].kind == mark {
			n = 2
		}
		values, tokens = append(values, tokens[:n]), tokens[n:]
	}
	return values
}

func (b *forceBuilder) push(value []token) {
	if value[0].kind != quoted {
		b.emit(value[0], forcebin.PushInt(b.value(len(b.script.Code), value[0])))
		return
	}
	b.emit(value[0], forcebin.PushString(b.unquote(value[0])))
	if len(value) > 1 {
		b.sources[len(b.sources)-1].slot = int32(b.reserve(value[1]))
	}
}

func (b *forceBuilder) emitCall(name token, count int32) {
	function, _ := b.lookup(calls, name, 8)
	b.emit(name, forcebin.Instruction{Op: forcebin.OpCall + uint16(function.number), Operand: count})
}

func (b *forceBuilder) call(s *statement) {
	values := splitValues(s.args)
	for _, value := range slices.Backward(values) {
		b.push(value)
	}

	b.emitCall(s.head, int32(len(values)))
	if s.suffix.kind == none {
		b.emit(s.head, endCall)
	} else if !s.suffix.isWord("open") {
		b.fail(s.suffix, `only "open" may follow a call`)
	}
}

func (b *forceBuilder) instruction(s *statement) {
	switch op, known := b.lookup(opcodes, s.head, 16); {
	case op.number == forcebin.OpPushString:
		b.fail(s.head, `write this instruction as push "text"`)
	case known && b.takes(s, 1, 1):
		b.emit(s.head, forcebin.Instruction{Op: uint16(op.number), Operand: b.value(len(b.script.Code), s.args[0])})
	}
}

// fillSlots pads each string to its pin, or to the size that it had.
func (b *forceBuilder) fillSlots() {
	total := 0
	for i, source := range b.sources {
		in := &b.script.Code[i]
		if in.Raw || in.Op != forcebin.OpPushString {
			continue
		}

		slot := max(int(source.slot), b.sizes[int(source.origin)]-plainSize)
		if len(in.Data) > max(slot, relocate.MaxString+1) {
			b.fail(source.at(), "the string takes %d bytes, and the limit is %d; shorten it", len(in.Data)-1, relocate.MaxString)
		}

		total += slot
		if total > limits.Script {
			b.fail(source.at(), "the script would pass the limit of %d MiB", limits.Script>>20)
			return
		}
		in.Data += strings.Repeat("\x00", max(slot-len(in.Data), 0))
	}
}

func (b *forceBuilder) finish() format.Script {
	// A line that failed leaves a hole, which would pass for a move.
	whole := len(b.problems) == 0
	positions := b.settleOrigins()
	b.fillSlots()
	rules := relocate.Pinned(b.override)
	schemes := b.schemes(rules)
	layout := relocate.NewLayout(b.script.Code)
	if whole && b.checkMoves(rules) {
		b.relocate(schemes, positions, layout)
	}
	b.resolveLabels(schemes, layout)
	return &b.script
}
