// Package charset converts the text of game files, by an encoding that is
// named and never guessed.
package charset

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// A Charset converts between text and a game's bytes, both held in strings.
type Charset struct {
	name     string
	encoding encoding.Encoding
	wide     bool
	// codes gives characters bytes of their own, ahead of the encoding. If the
	// charset is closed, they are all that it has.
	codes  map[rune]string
	closed bool
	// letters, if it is set, decides in place of codes and the encoding.
	letters func(rune) string
	sizes   atomic.Pointer[sizeCache]
}

// The encodings that games use unless told otherwise.
var (
	ShiftJIS = &Charset{name: "Shift-JIS", encoding: cp932{}}
	UTF8     = &Charset{name: "UTF-8", encoding: unicode.UTF8}
	UTF16    = &Charset{name: "UTF-16LE", encoding: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), wide: true}
)

// codePages adds the Windows names that the web's list of encodings lacks.
var codePages = map[string]string{"cp932": "shift_jis", "shiftjis": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "windows-874"}

// Lookup returns the encoding of that name. It must keep ASCII as it is, since
// the games' strings end at a zero byte.
func Lookup(name string) (*Charset, error) {
	label := strings.ToLower(strings.TrimSpace(name))
	if known, ok := codePages[label]; ok {
		label = known
	}

	found, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; try shift-jis, utf-8, gbk, big5, euc-kr or windows-1252", name)
	}

	switch canonical, _ := htmlindex.Name(found); canonical {
	case "shift_jis":
		return ShiftJIS, nil
	case "utf-8":
		return UTF8, nil
	case "utf-16le", "utf-16be", "iso-2022-jp", "replacement":
		return nil, fmt.Errorf("encoding %q does not keep ASCII as single bytes, so it cannot be used here", name)
	default:
		return &Charset{name: strings.ToUpper(canonical), encoding: found}, nil
	}
}

// String returns a name that Lookup accepts, UTF-16 and mapped charsets aside.
func (c *Charset) String() string { return c.name }

// Encoding returns the underlying encoding.
func (c *Charset) Encoding() encoding.Encoding { return c.encoding }

// Decode returns raw as text, with U+FFFD for bytes that do not decode.
func (c *Charset) Decode(raw string) string {
	if !c.wide && IsASCII(raw) {
		return raw
	}
	text, _ := c.encoding.NewDecoder().String(raw) // decoders substitute; they do not fail
	return text
}

// Encode returns text as the game's bytes. The error is a *MissingError.
func (c *Charset) Encode(text string) (string, error) {
	if c.codes != nil || c.letters != nil {
		return c.encodeMapped(text)
	}
	if !c.wide && IsASCII(text) {
		return text, nil
	}
	if raw, err := c.encoding.NewEncoder().String(text); err == nil && utf8.ValidString(text) {
		return raw, nil
	}
	return "", &MissingError{c.name, c.Missing(text)}
}

// A Piece is a run of raw bytes. It is Exact when its Text encodes back to them.
type Piece struct {
	Raw, Text string
	Exact     bool
}

// Pieces splits raw into the runs that survive decoding and those that do not.
func (c *Charset) Pieces(raw string) []Piece {
	if whole := c.piece(raw); whole.Exact {
		return []Piece{whole}
	}

	var pieces []Piece
	for raw != "" {
		piece := c.piece(raw[:c.charLen(raw)])
		pieces = append(pieces, piece)
		raw = raw[len(piece.Raw):]
	}
	return pieces
}

func (c *Charset) piece(raw string) Piece {
	text := c.Decode(raw)
	back, err := c.Encode(text)
	return Piece{Raw: raw, Text: text, Exact: err == nil && back == raw}
}

// charLen returns the length of the first character, or of the bytes that fail
// to be one. The decoder gets room for no more, so that a bad byte never takes
// the next character with it.
func (c *Charset) charLen(raw string) int {
	if c.encoding == UTF8.encoding {
		_, size := utf8.DecodeRuneInString(raw)
		return size
	}

	const longest = 4
	start := []byte(raw[:min(len(raw), longest)])

	var out [2 * utf8.UTFMax]byte
	for room := 1; room <= len(out); room++ {
		if _, used, _ := c.encoding.NewDecoder().Transform(out[:room], start, true); used > 0 {
			return used
		}
	}
	return len(start)
}

// IsASCII reports whether s holds only bytes below 0x80.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
