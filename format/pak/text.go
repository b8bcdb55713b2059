package pak

import (
	"bytes"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// A String is a member of a text PAK. It is a format.Script.
type String struct {
	Text string // UTF-16LE, without the byte order mark
	// Rest is the terminator and the padding. Fan tools have left characters
	// in it, or left it out. A new String needs "\x00\x00".
	Rest string
}

// ParseString reads a member of a text PAK.
func ParseString(data []byte) (*String, error) {
	text, marked := bytes.CutPrefix(data, []byte(charset.UTF16Mark))
	if !marked {
		return nil, fault.Unrecognized("not a string of a text PAK")
	}
	n := charset.UTF16Len(text)
	return &String{Text: string(text[:n]), Rest: string(text[n:])}, nil
}

// Info names the format.
func (*String) Info() format.Info { return format.Info{Format: "pak", Variant: "string"} }

// MarshalBinary returns the member.
func (s *String) MarshalBinary() ([]byte, error) {
	if !charset.IsWholeUTF16(s.Text) {
		return nil, fault.Unsupported("the string has an odd length or holds a NUL")
	}
	if charset.UTF16Len(s.Rest) > 0 {
		return nil, fault.Unsupported("what follows the string must start with its terminator")
	}
	return slices.Concat([]byte(charset.UTF16Mark), []byte(s.Text), []byte(s.Rest)), nil
}
