package po

import (
	"fmt"
	"strconv"
	"strings"
)

// Each letter, after a backslash, stands for the byte at the same index.
const (
	escapeLetters = `ntrabfv"\`
	escapedBytes  = "\n\t\r\a\b\f\v\"\\"
)

// appendUnescaped decodes the inside of a quoted string. It stops at the first
// escape that gettext lacks, and returns that too.
func appendUnescaped(out []byte, text string) (_ []byte, unknown string) {
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out = append(out, plain...)
		if !found {
			return out, ""
		}

		if i := strings.IndexByte(escapeLetters, rest[0]); i >= 0 {
			out = append(out, escapedBytes[i])
			text = rest[1:]
		} else if n := lineBreakLength(rest); n > 0 {
			text = rest[n:]
		} else if value, n := numericEscape(rest); n > 0 {
			out = append(out, value)
			text = rest[n:]
		} else {
			return out, fmt.Sprintf("%.4s", rest)
		}
	}
}

// numericEscape reads up to three octal digits, or an x and any number of
// hexadecimal ones. The length is 0 if they do not make a byte.
func numericEscape(text string) (value byte, length int) {
	start, base, digits := 0, 8, "01234567"
	if text[0] == 'x' {
		start, base, digits = 1, 16, "0123456789abcdefABCDEF"
	} else {
		text = text[:min(3, len(text))]
	}

	length = len(text) - len(strings.TrimLeft(text[start:], digits))
	number, err := strconv.ParseUint(text[start:length], base, 8)
	if err != nil {
		return 0, 0
	}
	return byte(number), length
}

var looseEscapes = strings.NewReplacer(`\n`, "\n", `\"`, `"`)

// appendQuoted writes other control characters as three octal digits, which,
// unlike a hexadecimal escape, cannot swallow a digit that follows.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' && c != 0x7F {
			out = append(out, c)
		} else if k := strings.IndexByte(escapedBytes, c); k >= 0 {
			out = append(out, '\\', escapeLetters[k])
		} else {
			out = fmt.Appendf(out, `\%03o`, c)
		}
	}
	return append(out, '"')
}

// endsInBackslash finds the comments that are written with one more space:
// gettext joins the next line to any that ends in a backslash.
func endsInBackslash(comment string) bool {
	return strings.HasSuffix(strings.TrimRight(comment, " "), `\`)
}
