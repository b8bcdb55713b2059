package listing

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
)

type linBuilder struct {
	*assembler
	script        lin.Script
	pool          pool[lin.String]
	strings       []linString
	counts        []int // the offsets of the counts to work out
	shows         int
	unpadded, pad bool
}

type linString struct {
	at          token
	offset, use int
}

func newLINBuilder(a *assembler) builder {
	a.charset = charset.UTF16
	return &linBuilder{assembler: a}
}

func (b *linBuilder) statement(s *statement) {
	b.plain(s)
	switch {
	case s.label.kind != none:
		b.fail(s.label, `the labels of a LIN script are instructions, such as "label 12"`)
	case strings.HasPrefix(s.head.text, "."):
		b.directive(s)
	default:
		b.instruction(s)
	}
}

func (b *linBuilder) directive(s *statement) {
	switch quirks := &b.script.Quirks; s.head.text {
	case ".string":
		if b.takes(s, 2, 5) {
			b.pool.list(b.assembler, s.args[0], b.entry(s.args[1], s.args[2:]))
		}
	case ".bytes":
		b.script.Code = b.appendHex(b.script.Code, s)
	case ".tail":
		b.script.Tail = b.appendHex(b.script.Tail, s)
	case ".raw_table":
		quirks.RawTable = b.appendHex(quirks.RawTable, s)
	case ".pad":
		b.pad = b.takes(s, 0, 0)
	case ".empty_table":
		b.script.HasTable = b.takes(s, 0, 0)
	case ".unpadded_code":
		b.unpadded = b.takes(s, 0, 0)
	case ".no_end_offset":
		quirks.NoEnd = b.takes(s, 0, 0)
	case ".size_error":
		if b.takes(s, 1, 1) {
			quirks.SizeError = b.int32(s.args[0])
		}
	case ".end_error":
		if b.takes(s, 1, 1) {
			quirks.EndError = b.int32(s.args[0])
		}
	default:
		b.unknown(s)
	}
}

func (b *linBuilder) entry(text token, rest []token) lin.String {
	entry := lin.String{Text: b.text(text)}
	entry.Unmarked = len(rest) > 0 && rest[0].isWord("unmarked")
	if entry.Unmarked {
		rest = rest[1:]
	}
	if len(rest) > 1 && rest[0].isWord("slack") {
		entry.Slack, rest = string(b.hex(rest[1])), rest[2:]
	}

	if len(rest) > 0 {
		b.fail(rest[0], `%s follows the string; write a quote within it as \"`, rest[0])
	}
	return entry
}

func (b *linBuilder) instruction(s *statement) {
	m, known := b.lookup(opcodes, s.head, 8)
	if !known {
		return
	}

	in := lin.Instruction{Op: byte(m.number)}
	argsAt := len(b.script.Code) + 2
	if in.Op == lin.OpShow {
		b.shows++
	}

	switch {
	case in.Op == lin.OpShow && len(s.args) > 0 && s.args[0].kind == quoted:
		use, rest := b.pool.add(b.assembler, lin.String{}, s.args[1:])
		b.pool.uses[use].value = b.entry(s.args[0], rest)
		b.strings, in.Args = append(b.strings, linString{s.args[0], argsAt, use}), make([]byte, 2)
	case in.Op == lin.OpCount && len(s.args) == 0:
		b.counts, in.Args = append(b.counts, argsAt), make([]byte, 2)
	case in.Op == lin.OpCount && b.takes(s, 1, 1):
		in.Args = binary.LittleEndian.AppendUint16(nil, uint16(b.number(s.args[0], 0, math.MaxUint16)))
	case in.Op == lin.OpCount:
	case m.shape == anyBytes:
		in.Args = b.arguments(strings.Repeat("b", len(s.args)), s.args)
	case b.takes(s, len(m.shape), len(m.shape)):
		in.Args = b.arguments(m.shape, s.args)
	}
	b.script.Code = append(b.script.Code, lin.Encode([]lin.Instruction{in})...)
}

func (b *linBuilder) arguments(shape string, values []token) (args []byte) {
	for i, value := range values {
		switch {
		case shape[i] == 'w':
			args = binary.BigEndian.AppendUint16(args, uint16(b.number(value, 0, math.MaxUint16)))
		case value.kind == word:
			speaker, _ := b.lookup(speakers, value, 8)
			args = append(args, byte(speaker.number))
		default:
			args = append(args, byte(b.number(value, 0, math.MaxUint8)))
		}
	}
	return args
}

func (b *linBuilder) finish() format.Script {
	s := &b.script
	var numbers []int
	s.Strings, numbers = b.pool.settle(b.assembler)
	s.HasTable = s.HasTable || len(s.Strings) > 0
	for _, str := range b.strings {
		if numbers[str.use] > math.MaxUint16 {
			b.fail(str.at, "a LIN script can show no more than %d strings", math.MaxUint16+1)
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
