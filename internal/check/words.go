package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// inWord holds for the letters and digits of scripts that set words apart.
// Korean counts as one that does not, since its particles join the noun.
func inWord(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	case IsUnspaced(r):
		return false
	}
	return unicode.IsLetter(r) || unicode.IsMark(r)
}

// IsUnspaced covers Thai to Myanmar, Khmer, and the East Asian blocks.
func IsUnspaced(r rune) bool {
	return r >= 0x2E80 || 0xE00 <= r && r < 0x10A0 || 0x1780 <= r && r < 0x1800
}

// fold evens out letter case, apostrophes, spaces and line breaks.
func fold(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	last, gap := rune(0), false
	for _, r := range norm.NFC.String(text) {
		if unicode.IsSpace(r) {
			gap = last != 0
			continue
		}
		if gap && !(IsUnspaced(last) && IsUnspaced(r)) {
			out.WriteByte(' ')
		}

		switch {
		case r == '’':
			r = '\''
		case r < 0x2E80 || r >= 0xFF00:
			r = unicode.ToLower(unicode.ToUpper(r))
		}
		out.WriteRune(r)
		last, gap = r, false
	}
	return out.String()
}

// SplitsWord reports whether offset i of text lies within a word.
func SplitsWord(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i:])
	return inWord(before) && inWord(after)
}

// containsWord reports whether text has word, and not just as part of a longer one.
func containsWord(text, word string) bool {
	for from := 0; ; from++ {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		from += i
		if !SplitsWord(text, from) && !SplitsWord(text, from+len(word)) {
			return true
		}
	}
}
