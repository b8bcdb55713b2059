package listing

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/utf16le"
)

// Each of escapeLetters stands, after a backslash, for the same one of escaped.
const (
	escapeLetters = `nrt"\0`
	escaped       = "\n\r\t\"\\\x00"
)

// quote returns a game's string as it stands in a listing.
func quote(raw string, in *charset.Charset) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, piece := range in.Pieces(raw) {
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
	return unicode.IsControl(r) || r > unicode.MaxASCII && (r == utf8.RuneError || unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp))
}

// unquote returns the game's bytes for a string, which may hold NULs.
func (a *assembler) unquote(t token) string {
	if t.kind != quoted {
		a.fail(t, "%s is not a string in quotes", t)
		return ""
	}

	var out strings.Builder
	at := t
	at.column++
	for rest := t.text; rest != ""; {
		size := strings.IndexByte(rest, '\\')
		switch {
		case size == 0:
			size = a.unescape(&out, rest, at)
		case size < 0:
			size = len(rest)
			fallthrough
		default:
			a.encode(&out, rest[:size], at)
		}
		at.column += int32(utf8.RuneCountInString(rest[:size]))
		rest = rest[size:]
	}
	return out.String()
}

func (a *assembler) encode(out *strings.Builder, text string, at token) {
	raw, err := a.charset.Encode(text)
	if missing, ok := err.(*charset.MissingError); ok {
		if len(missing.Runes) > 0 {
			before, _, _ := strings.Cut(text, string(missing.Runes[0]))
			at.column += int32(utf8.RuneCountInString(before))
		}
		a.fail(at, `%v; use another character, or write its bytes as \xNN`, err)
	}
	out.WriteString(raw)
}

// unescape writes the escape that text starts with, and returns its length.
func (a *assembler) unescape(out *strings.Builder, text string, at token) int {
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
		a.fail(at, `not an escape; use \n, \r, \t, \", \\, \0, \xNN or \uNNNN`)
		return 1
	}
	return size
}

// text is unquote for a string that ends at its first NUL.
func (a *assembler) text(t token) string {
	raw := a.unquote(t)
	if wide := a.charset == charset.UTF16; wide && !utf16le.IsWhole(raw) || !wide && strings.Contains(raw, "\x00") {
		a.fail(t, "the string holds a NUL, which would end it, or half a character")
	}
	return raw
}

// hex reads bytes written as "70 1A".
func (a *assembler) hex(t token) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(t.text, " ", ""))
	if t.kind != quoted || err != nil {
		a.fail(t, `%s is not a row of bytes such as "70 1A"`, t)
	}
	return data
}

// appendHex adds the bytes of a statement such as .tail "70 1A".
func (a *assembler) appendHex(to []byte, s *statement) []byte {
	if a.takes(s, 1, 1) {
		return append(to, a.hex(s.args[0])...)
	}
	return to
}
