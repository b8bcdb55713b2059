package workbench

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/check"
)

// A matcher finds words for both search and replace. It looks past what a reader
// does not notice: the width of a letter, how its accent is stored, the shape of
// an apostrophe or a space, and where a row ends.
type matcher struct {
	pattern   *regexp.Regexp // for folded text
	wholeWord bool
}

// newMatcher fails only for words that are far too long to be a line.
func newMatcher(words string, matchCase, wholeWord bool) (matcher, error) {
	const rowEnd = ` *\n *`

	m := matcher{wholeWord: wholeWord}
	letters := []rune(fold(words, matchCase))

	var expression strings.Builder
	for i, letter := range letters {
		hasNext := i+1 < len(letters)
		if letter == ' ' && i > 0 && hasNext {
			expression.WriteString(`(?:` + rowEnd + `| )`)
			continue
		}

		expression.WriteString(regexp.QuoteMeta(string(letter)))
		if hasNext && (letter == '-' || check.IsUnspaced(letter) || check.IsUnspaced(letters[i+1])) {
			expression.WriteString(`(?:` + rowEnd + `)?`)
		}
	}

	var err error
	m.pattern, err = regexp.Compile(expression.String())
	return m, err
}

// fold returns text in the form that a matcher looks through.
func fold(text string, keepCase bool) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '’' || r == 'ʼ':
			return '\''
		case r == '\r':
			return -1
		case r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r):
			return ' '
		case keepCase:
			return r
		case r == 'ς':
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(width.Fold.String(text)))
}

// A span is the bytes of a text from start up to end.
type span struct{ start, end int }

// next returns the first match in folded text that starts at from or later.
func (m matcher) next(folded string, from int) (span, bool) {
	for {
		at := m.pattern.FindStringIndex(folded[from:])
		if at == nil {
			return span{}, false
		}

		found := span{from + at[0], from + at[1]}
		if !m.wholeWord || !check.SplitsWord(folded, found.start) && !check.SplitsWord(folded, found.end) {
			return found, true
		}

		_, size := utf8.DecodeRuneInString(folded[found.start:])
		from = found.start + size
	}
}

// finds reports whether folded text has a match.
func (m matcher) finds(folded string) bool {
	_, ok := m.next(folded, 0)
	return ok
}
