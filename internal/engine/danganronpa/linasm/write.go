package linasm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

// padding returns how many bytes bring a size to a multiple of four.
func padding(size int) int { return -size & 3 }

func isZeros(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }

type writer struct {
	*vnasm.Writer
	*lin.Script
	code   []lin.Instruction
	rest   []byte // what follows the instructions
	places []vnasm.Placement
	shows  int
	shapes map[byte]string
	// blocksOnly spares looking for the code that mirrors each string, where nothing is written.
	blocksOnly bool
}

func newWriter(base *vnasm.Writer, s *lin.Script) *writer {
	w := &writer{Writer: base, Script: s, shapes: map[byte]string{}}
	w.code, w.rest = lin.Decode(s.Code, Numbering(w.Profile))

	var order []int
	for _, in := range w.code {
		if in.Op == lin.OpShow {
			w.shows++
		}
		if n, ok := w.shown(in); ok {
			order = append(order, n)
		}
	}
	w.places = vnasm.Place(s.Strings, order, false)
	return w
}

func write(base *vnasm.Writer, model format.Script) error {
	w := newWriter(base, model.(*lin.Script))
	w.writeQuirks()
	w.Line("")
	for _, in := range w.code {
		w.writeInstruction(in)
	}
	w.writeRest()
	return nil
}

// writeRest writes all that comes after the instructions.
func (w *writer) writeRest() {
	rest := w.rest
	if isZeros(rest) && padding(len(w.Code)) == 0 {
		rest = rest[:len(rest)&^3] // the assembler pads
	} else if !isZeros(rest) {
		w.Line("# The rest does not decode as code of this game.")
	}
	w.Hex(".bytes", rest)

	for n, place := range w.places {
		if place == vnasm.Unused {
			w.Line(".string", append([]string{vnasm.Decimal(n)}, w.stringValues(n, "slack ")...)...)
		}
	}
	w.Hex(".raw_table", w.Quirks.RawTable)

	if w.tailIsPadding() {
		w.Line(".pad")
	} else {
		w.Hex(".tail", w.Tail)
	}
}

// tailIsPadding reports whether the tail only fills the file up to a multiple of
// four bytes. The first game always does so, even where that takes no bytes.
func (w *writer) tailIsPadding() bool {
	data, _ := w.MarshalBinary() // Disassemble reports its error
	padded := len(w.Tail) > 0 || Numbering(w.Profile) == lin.DR1
	return padded && w.HasTable && len(w.Tail) < 4 && isZeros(w.Tail) && padding(len(data)) == 0
}

// shown returns the string that an instruction shows, if the script has it.
func (w *writer) shown(in lin.Instruction) (int, bool) {
	if in.Op != lin.OpShow {
		return 0, false
	}
	n := int(binary.BigEndian.Uint16(in.Args))
	return n, n < len(w.Strings)
}

func (w *writer) writeQuirks() {
	for _, quirk := range []struct {
		has  bool
		line string
	}{
		{w.HasTable && len(w.Strings) == 0, ".empty_table"},
		{padding(len(w.Code)) != 0, ".unpadded_code"},
		{w.Quirks.NoEnd, ".no_end_offset"},
		{w.Quirks.SizeError != 0, ".size_error " + vnasm.Decimal(w.Quirks.SizeError)},
		{w.Quirks.EndError != 0, ".end_error " + vnasm.Decimal(w.Quirks.EndError)},
	} {
		if quirk.has {
			w.Line(quirk.line)
		}
	}
}

// stringValues spells a string and its quirks, with the given words before its slack.
func (w *writer) stringValues(n int, slack string) []string {
	s := w.Strings[n]
	values := []string{w.Quote(s.Text) + w.places[n].Pin(n)}
	if s.Unmarked {
		values = append(values, "unmarked")
	}
	if s.Slack != "" {
		values = append(values, fmt.Sprintf(`%s"% X"`, slack, s.Slack))
	}
	return values
}

// declared returns the name and the shape of an opcode, and sees to its declaration.
func (w *writer) declared(op byte) (name, shape string) {
	name = w.Name(vnasm.Opcodes, int32(op))
	shape, ok := w.shapes[op]
	if !ok {
		shape = shapeOf(w.Profile, int32(op))
		w.shapes[op] = shape
		w.DeclareShape(int32(op), shape)
	}
	return name, shape
}

func (w *writer) writeInstruction(in lin.Instruction) {
	name, shape := w.declared(in.Op)
	switch n, isShow := w.shown(in); {
	case isShow:
		w.Instruction(name, w.stringValues(n, "slack ")...)
	case in.Op == lin.OpCount && int(binary.LittleEndian.Uint16(in.Args)) == w.shows:
		w.Instruction(name)
	case in.Op == lin.OpCount:
		w.Instruction(name, vnasm.Decimal(int(binary.LittleEndian.Uint16(in.Args)))+"  # wrong in the file; without the number, it is worked out")
	case w.Depth == 0 && slices.Contains([]string{"label", "on_character", "on_object"}, name):
		// These start a block, so they stand out as a label does.
		w.Line("\n"+name, w.values(shape, in.Args)...)
	default:
		w.Instruction(name, w.values(shape, in.Args)...)
	}
}

func (w *writer) values(shape string, args []byte) (values []string) {
	for i := 0; len(args) > 0; i++ {
		switch n := int32(args[0]); {
		case shape != vnasm.AnyShape && shape[i] == 'w':
			values, args = append(values, vnasm.Decimal(n<<8|int32(args[1]))), args[2:]
		case shape != vnasm.AnyShape && shape[i] == 's':
			values, args = append(values, w.Name(vnasm.Speakers, n)), args[1:]
		default:
			values, args = append(values, vnasm.Decimal(n)), args[1:]
		}
	}
	return values
}
