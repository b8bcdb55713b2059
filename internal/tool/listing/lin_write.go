package listing

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
)

// A shape lists an instruction's values: b for a byte, w for a big-endian word
// and s for a speaker. anyBytes is the shape of one whose length varies.
const anyBytes = "*"

// linShapes holds how instructions start, where that is more than bytes.
var linShapes = map[string]string{
	"show": "w", "animation": "w", "voice": "sbw", "sound": "w", "sprite": "bs", "speaker": "s", "trial_camera": "sw",
	"label": "w", "go_to": "w", "background": "w", "set_variable": "bbw",
}

var dr2Shapes = map[string]string{"load_room": "w", "go_to_script": "bww", "call_script": "bww"}

func linShape(p *engine.Profile, op byte) string {
	// The decoder knows the lengths. 6 is the byte that makes a test go on.
	var lengths []int
	for n := range 16 {
		probe := lin.Encode([]lin.Instruction{{Op: op, Args: bytes.Repeat([]byte{6}, n)}, {Op: lin.OpEnd}})
		if list, _ := lin.Decode(probe, p.LIN()); len(list) == 2 && len(list[0].Args) == n {
			lengths = append(lengths, n)
		}
	}

	if len(lengths) != 1 {
		return anyBytes
	}

	shape := ""
	for name, number := range engine.BuiltIn(p.Base).Opcodes {
		if number == int32(op) {
			shape = linShapes[name]
			if shape == "" && p.LIN() == lin.DR2 {
				shape = dr2Shapes[name]
			}
		}
	}
	return shape + strings.Repeat("b", lengths[0]-len(shape)-strings.Count(shape, "w"))
}

func padding(size int) int { return -size & 3 }

func isZeros(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }

type linWriter struct {
	*writer
	*lin.Script
	places []placement
	shows  int
	shapes map[byte]string
}

func writeLIN(base *writer, s *lin.Script) {
	w := &linWriter{writer: base, Script: s, shapes: map[byte]string{}}
	code, rest := lin.Decode(s.Code, w.profile.LIN())
	var order []int
	for _, in := range code {
		if in.Op == lin.OpShow {
			w.shows++
		}
		if n, ok := w.shown(in); ok {
			order = append(order, n)
		}
	}

	w.places = place(s.Strings, order, false)
	w.writeQuirks()
	w.line("")
	for _, in := range code {
		w.writeInstruction(in)
	}

	if isZeros(rest) && padding(len(s.Code)) == 0 {
		rest = rest[:len(rest)&^3] // the assembler pads
	} else if !isZeros(rest) {
		w.line("# The rest does not decode as code of this game.")
	}

	w.hex(".bytes", rest)
	for n, place := range w.places {
		if place == unused {
			w.line(".string", append([]string{decimal(n)}, w.stringValues(n)...)...)
		}
	}

	w.hex(".raw_table", s.Quirks.RawTable)
	data, _ := s.MarshalBinary() // Disassemble reports its error
	if padded := len(s.Tail) > 0 || w.profile.LIN() == lin.DR1; padded && s.HasTable && len(s.Tail) < 4 && isZeros(s.Tail) && padding(len(data)) == 0 {
		w.line(".pad")
	} else {
		w.hex(".tail", s.Tail)
	}
}

func (w *linWriter) shown(in lin.Instruction) (int, bool) {
	if in.Op != lin.OpShow {
		return 0, false
	}
	n := int(binary.BigEndian.Uint16(in.Args))
	return n, n < len(w.Strings)
}

func (w *linWriter) writeQuirks() {
	for _, quirk := range []struct {
		has  bool
		line string
	}{
		{w.HasTable && len(w.Strings) == 0, ".empty_table"},
		{padding(len(w.Code)) != 0, ".unpadded_code"},
		{w.Quirks.NoEnd, ".no_end_offset"},
		{w.Quirks.SizeError != 0, ".size_error " + decimal(w.Quirks.SizeError)},
		{w.Quirks.EndError != 0, ".end_error " + decimal(w.Quirks.EndError)},
	} {
		if quirk.has {
			w.line(quirk.line)
		}
	}
}

func (w *linWriter) stringValues(n int) []string {
	s := w.Strings[n]
	values := []string{w.quote(s.Text) + w.places[n].pin(n)}
	if s.Unmarked {
		values = append(values, "unmarked")
	}
	if s.Slack != "" {
		values = append(values, fmt.Sprintf(`slack "% X"`, s.Slack))
	}
	return values
}

func (w *linWriter) writeInstruction(in lin.Instruction) {
	op := int32(in.Op)
	name := w.name(opcodes, op)
	shape, ok := w.shapes[in.Op]
	if !ok {
		shape = linShape(w.profile, in.Op)
		w.shapes[in.Op], w.used[opcodes][op] = shape, fmt.Sprintf("%s = 0x%02X, %q", name, op, shape)
	}

	switch n, isShow := w.shown(in); {
	case isShow:
		w.instruction(name, w.stringValues(n)...)
	case in.Op == lin.OpCount && int(binary.LittleEndian.Uint16(in.Args)) == w.shows:
		w.instruction(name)
	case in.Op == lin.OpCount:
		w.instruction(name, decimal(int(binary.LittleEndian.Uint16(in.Args)))+"  # wrong in the file; without the number, it is worked out")
	case slices.Contains([]string{"label", "on_character", "on_object"}, name):
		w.line("\n"+name, w.linValues(shape, in.Args)...)
	default:
		w.instruction(name, w.linValues(shape, in.Args)...)
	}
}

func (w *linWriter) linValues(shape string, args []byte) (values []string) {
	for i := 0; len(args) > 0; i++ {
		switch n := int32(args[0]); {
		case shape != anyBytes && shape[i] == 'w':
			values, args = append(values, decimal(n<<8|int32(args[1]))), args[2:]
		case shape != anyBytes && shape[i] == 's':
			values, args = append(values, w.name(speakers, n)), args[1:]
		default:
			values, args = append(values, decimal(n)), args[1:]
		}
	}
	return values
}
