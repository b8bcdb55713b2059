package vnasm

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
)

// Each of escapeLetters stands, after a backslash, for the same one of escaped.
const (
	escapeLetters = `nrt"\0`
	escaped       = "\n\r\t\"\\\x00"
)

// Quote returns a game's string as it stands in a listing.
func (w *Writer) Quote(raw string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, piece := range w.charset.Pieces(raw) {
		if !piece.Exact {
			for _, b := range []byte(piece.Raw) {
				fmt.Fprintf(&out, `\x%02X`, b)
			}
			continue
		}

		for _, r := range piece.Text {
			switch i := strings.IndexRune(escaped, r); {
			case i >= 0:
				out.WriteString(`\` + escapeLetters[i:i+1])
			case r <= 0xFFFF && isUnseen(r):
				fmt.Fprintf(&out, `\u%04X`, r)
			default:
				out.WriteRune(r)
			}
		}
	}
	out.WriteByte('"')
	return out.String()
}

// isUnseen holds for what a terminal or an editor would act on or hide.
func isUnseen(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Unquote returns the game's bytes for a string, which may hold NULs.
func (a *Assembler) Unquote(t Token) string {
	if t.Kind != Quoted {
		a.Fail(t, "%s is not a string in quotes", t)
		return ""
	}

	var out strings.Builder
	at := t
	at.Column++
	for rest := t.Text; rest != ""; {
		size := strings.IndexByte(rest, '\\')
		if size < 0 {
			size = len(rest)
		}
		if size == 0 {
			size = a.unescape(&out, rest, at)
		} else {
			a.encode(&out, rest[:size], at)
		}

		at.Column += int32(utf8.RuneCountInString(rest[:size]))
		rest = rest[size:]
	}
	return out.String()
}

func (a *Assembler) encode(out *strings.Builder, text string, at Token) {
	raw, err := a.charset.Encode(text)
	if missing, ok := err.(*charset.MissingError); ok {
		if len(missing.Runes) > 0 {
			before, _, _ := strings.Cut(text, string(missing.Runes[0]))
			at.Column += int32(utf8.RuneCountInString(before))
		}
		a.Fail(at, `%v; use another character, or write its bytes as \xNN`, err)
	}
	out.WriteString(raw)
}

// unescape writes the escape that text starts with, and returns its length.
func (a *Assembler) unescape(out *strings.Builder, text string, at Token) int {
	if i := strings.IndexByte(escapeLetters, text[1]); i >= 0 {
		a.encode(out, escaped[i:i+1], at)
		return 2
	}

	size := len(`\xNN`)
	if text[1] == 'u' {
		size = len(`\uNNNN`)
	}

	n, err := strconv.ParseUint(text[2:min(size, len(text))], 16, 16)
	switch whole := err == nil && size <= len(text); {
	case whole && text[1] == 'x':
		out.WriteByte(byte(n))
	case whole && text[1] == 'u' && utf8.ValidRune(rune(n)):
		a.encode(out, string(rune(n)), at)
	default:
		a.Fail(at, `not an escape; use \n, \r, \t, \", \\, \0, \xNN or \uNNNN`)
		return 1
	}
	return size
}

// Text is Unquote for a string that ends at its first NUL.
func (a *Assembler) Text(t Token) string {
	raw := a.Unquote(t)
	if !a.isWhole(raw) {
		a.Fail(t, "the string holds a NUL, which would end it, or half a character")
	}
	return raw
}

// isWhole reports whether a game would read all of a string that a NUL follows.
func (a *Assembler) isWhole(raw string) bool {
	if a.charset == charset.UTF16 {
		return charset.IsWholeUTF16(raw)
	}
	return !strings.Contains(raw, "\x00")
}

// Hex reads bytes written as "70 1A".
func (a *Assembler) Hex(t Token) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(t.Text, " ", ""))
	if t.Kind != Quoted || err != nil {
		a.Fail(t, `%s is not a row of bytes such as "70 1A"`, t)
	}
	return data
}

// AppendHex adds the bytes of a statement such as .tail "70 1A".
func (a *Assembler) AppendHex(to []byte, s *Statement) []byte {
	if a.Takes(s, 1, 1) {
		return append(to, a.Hex(s.Args[0])...)
	}
	return to
}
