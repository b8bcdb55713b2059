package listing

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

const indent = "    "

// A writer gathers the body of a listing, and the names to declare above it.
type writer struct {
	profile *engine.Profile
	charset *charset.Charset
	body    bytes.Buffer
	names   [len(spaces)]map[int32]string
	used    [len(spaces)]map[int32]string // the declarations
}

func newWriter(p *engine.Profile, in *charset.Charset) *writer {
	w := &writer{profile: p, charset: in}
	for in, names := range newVocabulary(p) {
		w.names[in], w.used[in] = map[int32]string{}, map[int32]string{}
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(names))) {
			w.names[in][names[name].number] = name
		}
	}
	return w
}

// name returns the word for a number, and sees to its declaration.
func (w *writer) name(in space, number int32) string {
	name, ok := w.names[in][number]
	switch {
	case !ok && in == speakers:
		return decimal(number)
	case !ok:
		return fmt.Sprintf("%s%02X", spaces[in].prefix, uint32(number))
	case w.used[in][number] != "":
	case in == speakers:
		w.used[in][number] = fmt.Sprintf("%s = %d", name, number)
	default:
		w.used[in][number] = fmt.Sprintf("%s = 0x%02X", name, uint32(number))
	}
	return name
}

// write stops once the listing is too long: a pooled string may be repeated
// without bound.
func (w *writer) write(parts ...string) {
	for _, part := range parts {
		if w.body.Len() <= limits.TextFile {
			w.body.WriteString(part)
		}
	}
}

func (w *writer) values(values []string) {
	for i, value := range values {
		if i > 0 {
			w.write(", ")
		}
		w.write(value)
	}
}

// line writes a directive or, with an indent before head, an instruction.
func (w *writer) line(head string, values ...string) {
	w.write(head)
	if len(values) > 0 {
		w.write(" ")
	}
	w.values(values)
	w.write("\n")
}

func (w *writer) instruction(name string, values ...string) {
	w.write(indent)
	w.line(name, values...)
}

func (w *writer) call(name string, args []string, suffix string) {
	w.write(indent, name, "(")
	w.values(args)
	w.write(")", suffix, "\n")
}

func (w *writer) hex(directive string, data []byte) {
	for row := range slices.Chunk(data, 24) {
		w.line(directive, fmt.Sprintf(`"% X"`, row))
	}
}

func (w *writer) quote(raw string) string { return quote(raw, w.charset) }

func (w *writer) finish(format string) []byte {
	var header strings.Builder
	fmt.Fprintf(&header, "%s %d %s\n.game %s\n", magic, version, format, w.profile.Base)
	if w.charset != charset.UTF16 {
		fmt.Fprintf(&header, ".encoding %s\n", w.charset)
	}

	for in, used := range w.used {
		for _, number := range slices.Sorted(maps.Keys(used)) {
			fmt.Fprintf(&header, "%s %s\n", spaces[in].directive, used[number])
		}
	}
	return append([]byte(header.String()), w.body.Bytes()...)
}

func decimal[N int | int32 | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// numberLabels turns the nonzero entries of targets into 1, 2, 3 and so on.
func numberLabels(targets []int32) {
	n := int32(0)
	for i := range targets {
		if targets[i] != 0 {
			n++
			targets[i] = n
		}
	}
}

func labelName(n int32) string { return "L" + decimal(n) }

func (w *writer) label(n int32) {
	if n != 0 {
		w.line(labelName(n) + ":")
	}
}
