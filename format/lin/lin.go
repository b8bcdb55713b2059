// Package lin reads and writes the scripts (.lin) of Danganronpa 1 and 2.
package lin

import (
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
)

const (
	withoutText = 1
	withText    = 2
)

func headerSize(kind uint32) int { return 8 + 4*int(kind) }

// A Script is a parsed file. It is a format.Script.
type Script struct {
	// Code includes its padding. The two games number their instructions
	// differently, so it is left to Decode.
	Code []byte
	// HasTable says whether a table of strings, maybe empty, follows the code.
	HasTable bool
	Strings  []String
	// Tail follows all else: padding, or a table that the header denies.
	Tail   []byte
	Quirks Quirks
}

// A String is an entry of the table.
type String struct {
	Text     string // UTF-16LE, without the byte order mark and the terminator
	Unmarked bool   // whether the byte order mark is missing
	Slack    string // leftovers between the terminator and the next string
}

// Quirks are the faults of a file that the games tolerate. The zero value has none.
type Quirks struct {
	// SizeError and EndError are by how much the header's file size, and the
	// table's last offset, are off.
	SizeError, EndError int32
	// NoEnd is set where the table lacks its last offset.
	NoEnd bool
	// RawTable is the whole table, with the Tail, where its strings overlap,
	// are out of order or lack a terminator. It is written for as long as
	// Strings are what it holds.
	RawTable []byte
}

// Info says whether the script has text.
func (s *Script) Info() format.Info {
	if len(s.Strings) == 0 {
		return format.Info{Format: "lin", Variant: "no text"}
	}
	return format.Info{Format: "lin", Variant: "with text"}
}

// MarshalBinary returns the file.
func (s *Script) MarshalBinary() ([]byte, error) {
	if len(s.Code) == 0 || s.Code[0] != marker {
		return nil, fault.Unsupported("a LIN script starts with an instruction")
	}
	if err := checkLength(s.Code); err != nil {
		return nil, err
	}

	if !s.HasTable {
		if len(s.Strings) > 0 {
			return nil, fault.Unsupported("a script with strings needs HasTable")
		}
		size := int32(headerSize(withoutText) + len(s.Code))
		return finish(binio.AppendInt32(nil, withoutText, int32(headerSize(withoutText)), size+s.Quirks.SizeError), s.Code, s.Tail)
	}

	table, err := s.table()
	if err != nil {
		return nil, err
	}
	tableAt := int32(headerSize(withText) + len(s.Code))
	return finish(binio.AppendInt32(nil, withText, int32(headerSize(withText)), tableAt, tableAt+int32(len(table))+s.Quirks.SizeError), s.Code, table)
}

func finish(parts ...[]byte) ([]byte, error) {
	out := slices.Concat(parts...)
	return out, binio.CheckScriptSize(int64(len(out)))
}

func (s *Script) table() ([]byte, error) {
	if raw := s.Quirks.RawTable; raw != nil {
		if strings, _, err := readStrings(raw, 0); err == nil && slices.Equal(strings, s.Strings) {
			return raw, nil
		}
	}

	start := 4 + 4*len(s.Strings)
	if !s.Quirks.NoEnd {
		start += 4
	}

	size := 0
	for _, str := range s.Strings {
		size += len(charset.UTF16Mark) + len(str.Text) + len(charset.UTF16End) + len(str.Slack)
	}

	out := binio.AppendInt32(make([]byte, 0, start+size+len(s.Tail)), int32(len(s.Strings)))
	text := make([]byte, 0, size)
	for i, str := range s.Strings {
		if !charset.IsWholeUTF16(str.Text) {
			return nil, fault.Unsupported("string %d has an odd length or holds a NUL", i)
		}
		out = binio.AppendInt32(out, int32(start+len(text)))
		if !str.Unmarked {
			text = append(text, charset.UTF16Mark...)
		}
		text = append(append(append(text, str.Text...), charset.UTF16End...), str.Slack...)
	}

	if !s.Quirks.NoEnd {
		out = binio.AppendInt32(out, int32(start+len(text))+s.Quirks.EndError)
	}
	return append(append(out, text...), s.Tail...), nil
}
