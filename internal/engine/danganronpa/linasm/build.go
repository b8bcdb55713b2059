package linasm

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

type builder struct {
	*vnasm.Assembler
	script        lin.Script
	pool          vnasm.Pool[lin.String]
	strings       []stringUse
	counts        []int // the offsets of the counts to work out
	shows         int
	unpadded, pad bool

	// The rest serves structured source.
	labels        labels
	aliases       map[string]variable
	inProfile     map[string]variable // made when first needed
	argumentNames map[string][]string
}

// A stringUse is a place in the code that Finish gives the number of a string.
type stringUse struct {
	at          vnasm.Token
	offset, use int
}

func newBuilder(a *vnasm.Assembler) vnasm.Builder {
	return &builder{
		Assembler:     a,
		labels:        labels{named: map[string]*label{}, taken: map[int]bool{}},
		aliases:       map[string]variable{},
		argumentNames: map[string][]string{},
	}
}

func (b *builder) Add(s *vnasm.Statement) {
	if s.Label.Kind != vnasm.None {
		if !b.IsSource() {
			b.Fail(s.Label, `the labels of a LIN script are instructions, such as "label 12"`)
			return
		}
		b.placeNamed(s.Label)
	}

	switch {
	case s.Head.Kind == vnasm.None:
	case s.Source != nil:
		b.compile(s.Source)
	case b.IsSource() && s.Head.IsWord(".alias"):
		b.declareAlias(s)
	case b.IsSource() && s.Head.IsWord(".arguments"):
		b.declareArguments(s)
	case s.IsDirective():
		b.directive(s)
	default:
		b.instruction(s)
	}
}

func (b *builder) directive(s *vnasm.Statement) {
	switch quirks := &b.script.Quirks; s.Head.Text {
	case ".string":
		if b.Takes(s, 2, 5) {
			b.pool.List(b.Assembler, s.Args[0], b.entry(s.Args[1], s.Args[2:]))
		}
	case ".bytes":
		b.script.Code = b.AppendHex(b.script.Code, s)
	case ".tail":
		b.script.Tail = b.AppendHex(b.script.Tail, s)
	case ".raw_table":
		quirks.RawTable = b.AppendHex(quirks.RawTable, s)
	case ".pad":
		b.pad = b.Takes(s, 0, 0)
	case ".empty_table":
		b.script.HasTable = b.Takes(s, 0, 0)
	case ".unpadded_code":
		b.unpadded = b.Takes(s, 0, 0)
	case ".no_end_offset":
		quirks.NoEnd = b.Takes(s, 0, 0)
	case ".size_error":
		if b.Takes(s, 1, 1) {
			quirks.SizeError = b.Int32(s.Args[0])
		}
	case ".end_error":
		if b.Takes(s, 1, 1) {
			quirks.EndError = b.Int32(s.Args[0])
		}
	default:
		b.Unknown(s)
	}
}

// entry reads a string and the quirks that may follow it.
func (b *builder) entry(text vnasm.Token, rest []vnasm.Token) lin.String {
	entry := lin.String{Text: b.Text(text)}
	entry.Unmarked = len(rest) > 0 && rest[0].IsWord("unmarked")
	if entry.Unmarked {
		rest = rest[1:]
	}
	if len(rest) > 1 && rest[0].IsWord("slack") {
		entry.Slack = string(b.Hex(rest[1]))
		rest = rest[2:]
	}

	if len(rest) > 0 {
		b.Fail(rest[0], `%s follows the string; write a quote within it as \"`, rest[0])
	}
	return entry
}

func (b *builder) instruction(s *vnasm.Statement) {
	m, known := b.Lookup(vnasm.Opcodes, s.Head, 8)
	if !known {
		return
	}

	in := lin.Instruction{Op: byte(m.Number)}
	argsAt := len(b.script.Code) + 2
	switch {
	case in.Op == lin.OpShow && len(s.Args) > 0 && s.Args[0].Kind == vnasm.Quoted:
		pin, rest := vnasm.CutPin(s.Args[1:])
		b.show(s.Args[0], b.entry(s.Args[0], rest), pin)
		return
	case b.IsSource() && len(s.Args) == 1 && s.Args[0].Kind == vnasm.Word && b.isNamed(in.Op, "go_to"):
		b.refer("go_to", b.namedLabel(s.Args[0]))
		return
	case in.Op == lin.OpCount && len(s.Args) == 0:
		b.counts = append(b.counts, argsAt)
		in.Args = make([]byte, 2)
	case in.Op == lin.OpCount && b.Takes(s, 1, 1):
		in.Args = binary.LittleEndian.AppendUint16(nil, uint16(b.Number(s.Args[0], 0, math.MaxUint16)))
	case in.Op == lin.OpCount:
		// Takes has reported it.
	case m.Shape == vnasm.AnyShape:
		in.Args = b.arguments(strings.Repeat("b", len(s.Args)), s.Args)
	case b.Takes(s, len(m.Shape), len(m.Shape)):
		in.Args = b.arguments(m.Shape, s.Args)
	}

	if in.Op == lin.OpShow {
		b.shows++
	}
	if b.IsSource() && len(in.Args) == 2 && (b.isNamed(in.Op, "label") || b.isNamed(in.Op, "go_to")) {
		b.labels.taken[int(binary.BigEndian.Uint16(in.Args))] = true
	}
	b.emit(in)
}

// show writes the instruction that shows a string, whose number comes later.
func (b *builder) show(at vnasm.Token, entry lin.String, pin vnasm.Token) {
	b.shows++
	b.strings = append(b.strings, stringUse{at, len(b.script.Code) + 2, b.pool.Add(b.Assembler, entry, pin)})
	b.emit(lin.Instruction{Op: lin.OpShow, Args: make([]byte, 2)})
}

func (b *builder) arguments(shape string, values []vnasm.Token) (args []byte) {
	for i, value := range values {
		switch {
		case shape[i] == 'w':
			args = binary.BigEndian.AppendUint16(args, uint16(b.Number(value, 0, math.MaxUint16)))
		case value.Kind == vnasm.Word:
			speaker, _ := b.Lookup(vnasm.Speakers, value, 8)
			args = append(args, byte(speaker.Number))
		default:
			args = append(args, byte(b.Number(value, 0, math.MaxUint8)))
		}
	}
	return args
}

func (b *builder) Finish() format.Script {
	b.numberLabels()

	s := &b.script
	var numbers []int
	s.Strings, numbers = b.pool.Settle(b.Assembler)
	s.HasTable = s.HasTable || len(s.Strings) > 0

	for _, str := range b.strings {
		if numbers[str.use] > math.MaxUint16 {
			b.Fail(str.at, "a LIN script can show no more than %d strings", math.MaxUint16+1)
		}
		binary.BigEndian.PutUint16(s.Code[str.offset:], uint16(numbers[str.use]))
	}

	for _, offset := range b.counts {
		binary.LittleEndian.PutUint16(s.Code[offset:], uint16(min(b.shows, math.MaxUint16)))
	}

	if !b.unpadded {
		s.Code = append(s.Code, make([]byte, padding(len(s.Code)))...)
	}
	if b.pad {
		data, _ := s.MarshalBinary() // Assemble reports its error
		s.Tail = append(s.Tail, make([]byte, padding(len(data)))...)
	}
	return s
}
