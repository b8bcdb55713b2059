package lin

import (
	"bytes"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// Parse reads a script. Published mods have wrong sizes and end offsets, so it
// trusts neither: each string runs from its own offset to its terminator.
func Parse(data []byte) (*Script, error) {
	s, err := readScript(data)
	if err != nil {
		return nil, err
	}
	if err := checkLength(s.Code); err != nil {
		return nil, err
	}
	return s, nil
}

func readScript(data []byte) (*Script, error) {
	if err := binio.CheckScriptSize(int64(len(data))); err != nil {
		return nil, err
	}

	in := binio.FromBytes(data)
	kind, codeAt := in.Uint32(), int(in.Uint32())
	if kind != withoutText && kind != withText || codeAt != headerSize(kind) || !startsWithCode(data, codeAt) {
		return nil, fault.Unrecognized("not a LIN script")
	}

	codeEnd := int64(in.Uint32())
	if codeEnd <= int64(codeAt) || codeEnd > int64(len(data)) {
		// With no table, the word is only the file's size; the code shows its own end.
		if kind == withText || !bytes.HasSuffix(bytes.TrimRight(data, "\x00"), []byte{marker, OpEnd}) {
			return nil, fault.Corrupt(8, "the code should end at byte %d, but the file has %d; was it cut short?", codeEnd, len(data))
		}
		return &Script{Code: slices.Clone(data[codeAt:]), Quirks: Quirks{SizeError: int32(codeEnd) - int32(len(data))}}, nil
	}

	s := &Script{Code: slices.Clone(data[codeAt:codeEnd]), HasTable: kind == withText}
	if kind == withoutText {
		s.Tail = append(s.Tail, data[codeEnd:]...)
		return s, nil
	}

	s.Quirks.SizeError = in.Int32() - int32(len(data))
	if err := s.readTable(data[codeEnd:], codeEnd); err != nil {
		return nil, err
	}
	return s, nil
}

// startsWithCode tells a script from the PAK of two members that has the same
// header, but for padding in place of the file's size.
func startsWithCode(data []byte, codeAt int) bool {
	if len(data) <= codeAt || data[codeAt] != marker {
		return false
	}
	return bytes.HasPrefix(data[codeAt:], []byte{marker, OpCount}) || binio.FromBytes(data[codeAt-4:]).Uint32() != 0
}

// A span is where a string lies in the table, with its terminator.
type span struct{ start, end int }

func readStrings(table []byte, base int64) ([]String, []span, error) {
	in := binio.FromBytes(table)
	offsets := binio.List(in, "strings", 4, in.Uint32)
	if in.Err() != nil {
		return nil, nil, fault.Corrupt(base, "the table of strings at byte %d does not fit in the file; was it cut short?", base)
	}

	var strings []String
	var spans []span
	strings, spans = slices.Grow(strings, len(offsets)), slices.Grow(spans, len(offsets))
	total := 0
	for i, offset := range offsets {
		if int64(offset) < in.Offset() || int64(offset) >= int64(len(table)) {
			return nil, nil, fault.Corrupt(base+4+4*int64(i), "string %d should start at byte %d, outside the text; was the file cut short?", i, base+int64(offset))
		}

		text, marked := bytes.CutPrefix(table[offset:], []byte(charset.UTF16Mark))
		n := charset.UTF16Len(text)

		// Strings that overlap could otherwise cost the square of the file.
		total += n
		if total > limits.Script {
			return nil, nil, fault.Unsupported("the strings add up to more than the limit of %d MiB", limits.Script>>20)
		}
		strings = append(strings, String{Text: string(text[:n]), Unmarked: !marked})
		spans = append(spans, span{int(offset), len(table) - len(text) + n + len(charset.UTF16End)})
	}
	return strings, spans, nil
}

func (s *Script) readTable(table []byte, base int64) error {
	strings, spans, err := readStrings(table, base)
	if err != nil {
		return err
	}

	s.Strings = strings
	offsetsEnd := 4 + 4*len(spans)
	first, end := min(offsetsEnd+4, len(table)), min(offsetsEnd+4, len(table))
	if len(spans) > 0 {
		first, end = spans[0].start, spans[len(spans)-1].end
	}

	if end > len(table) && s.Quirks.SizeError > 0 {
		return fault.Corrupt(base+int64(len(table)), "the last string has no end, and %d bytes are missing; was the file cut short?", s.Quirks.SizeError)
	}

	// A table that the writer could not lay out again is kept as it is.
	regular := end <= len(table) && (first == offsetsEnd || first == offsetsEnd+4)
	for i := 1; i < len(spans); i++ {
		regular = regular && spans[i-1].end <= spans[i].start
	}
	if !regular {
		s.Quirks.RawTable = slices.Clone(table)
		return nil
	}

	for i := 1; i < len(spans); i++ {
		s.Strings[i-1].Slack = string(table[spans[i-1].end:spans[i].start])
	}

	s.Quirks.NoEnd = first == offsetsEnd
	if !s.Quirks.NoEnd {
		s.Quirks.EndError = binio.FromBytes(table[offsetsEnd:]).Int32() - int32(end)
	}
	s.Tail = append(s.Tail, table[end:]...)
	return nil
}
