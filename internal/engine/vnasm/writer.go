package vnasm

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine"
)

// Indent starts the line of an instruction.
const Indent = "    "

// ValuesInLine is how many values of a long list stand on one line.
const ValuesInLine = 10

// namesInLine is how many names structured source declares on one line.
const namesInLine = 6

// A Writer gathers the body of a listing, and the names to declare above it.
type Writer struct {
	// Profile describes the game that the script belongs to.
	Profile *engine.Profile
	// Shared is the file that structured source may include, or nil.
	Shared *engine.Include
	// Depth counts the blocks around the instructions that are being written.
	Depth int

	dialect      Dialect
	version      int
	charset      *charset.Charset
	body         bytes.Buffer
	names        words
	declarations [len(spaces)]map[int32]string // of the names in use
}

// NewWriter starts a listing for a game. It also serves to spell code for other ends.
func (d Dialect) NewWriter(p *engine.Profile, encoding *charset.Charset) *Writer {
	w := &Writer{Profile: p, dialect: d, version: plainVersion, charset: encoding}
	for in, names := range d.wordsOf(p) {
		w.names[in], w.declarations[in] = maps.Clone(names), map[int32]string{}
	}
	return w
}

// Name returns the word for a number, and sees to its declaration.
func (w *Writer) Name(in Space, number int32) string {
	name, ok := w.names[in][number]
	switch {
	case !ok && in == Speakers:
		return Decimal(number)
	case !ok:
		return fmt.Sprintf("%s%02X", spaces[in].prefix, uint32(number))
	case w.declarations[in][number] != "":
		// It is declared already.
	case in == Speakers:
		w.declarations[in][number] = fmt.Sprintf("%s = %d", name, number)
	default:
		w.declarations[in][number] = fmt.Sprintf("%s = 0x%02X", name, uint32(number))
	}
	return name
}

// Declare declares an opcode that structured source needs under the very name given.
func (w *Writer) Declare(name string, op int32) {
	if w.names[Opcodes][op] != name {
		w.names[Opcodes][op], w.declarations[Opcodes][op] = name, ""
	}
	w.Name(Opcodes, op)
}

// Charset returns the encoding of the script's strings.
func (w *Writer) Charset() *charset.Charset { return w.charset }

// DeclareShape declares an opcode with its shape, even if it has no name.
func (w *Writer) DeclareShape(op int32, shape string) {
	w.declarations[Opcodes][op] = fmt.Sprintf("%s = 0x%02X, %q", w.Name(Opcodes, op), op, shape)
}

// Write adds text as it is. It stops once the listing is too long, since a pooled
// string may be repeated without bound.
func (w *Writer) Write(parts ...string) {
	for _, part := range parts {
		if w.body.Len() <= limits.TextFile {
			w.body.WriteString(part)
		}
	}
}

// Line writes a whole line with no indent, such as a directive.
func (w *Writer) Line(head string, values ...string) {
	if len(values) > 0 {
		head += " "
	}
	w.Write(head, strings.Join(values, ", "), "\n")
}

// Instruction writes a whole line with an indent.
func (w *Writer) Instruction(name string, values ...string) {
	w.Line(strings.Repeat(Indent, w.Depth+1)+name, values...)
}

// Hex writes bytes, on as many lines of the directive as they need.
func (w *Writer) Hex(directive string, data []byte) {
	for row := range slices.Chunk(data, 24) {
		w.Line(directive, fmt.Sprintf(`"% X"`, row))
	}
}

// finish puts the header above the body.
func (w *Writer) finish() []byte {
	var header strings.Builder
	fmt.Fprintf(&header, "%s %d %s\n.game %s\n", magic, w.version, w.dialect.Format, w.Profile.Base)
	if w.charset != charset.UTF16 {
		fmt.Fprintf(&header, ".encoding %s\n", w.charset)
	}
	for in, declarations := range w.declarations {
		var entries []string
		for _, number := range slices.Sorted(maps.Keys(declarations)) {
			entries = append(entries, declarations[number])
		}

		inLine := 1
		if w.version == sourceVersion && (Space(in) != Opcodes || w.dialect.ShapeOf == nil) {
			inLine = namesInLine
		}
		for line := range slices.Chunk(entries, inLine) {
			fmt.Fprintf(&header, "%s %s\n", spaces[in].directive, strings.Join(line, ", "))
		}
	}
	return append([]byte(header.String()), w.body.Bytes()...)
}

// Decimal returns a number as it stands in a listing.
func Decimal[N int | int32 | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// NumberLabels turns the nonzero entries of targets into 1, 2, 3 and so on.
func NumberLabels(targets []int32) {
	n := int32(0)
	for i := range targets {
		if targets[i] != 0 {
			n++
			targets[i] = n
		}
	}
}

// LabelName returns the name of a label that NumberLabels has numbered.
func LabelName(n int32) string { return "L" + Decimal(n) }

// Label writes the line that defines a label, unless its number is 0.
func (w *Writer) Label(n int32) {
	if n != 0 {
		w.Line(LabelName(n) + ":")
	}
}
