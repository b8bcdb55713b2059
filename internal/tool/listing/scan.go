package listing

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/limits"
)

type kind uint8

const (
	none kind = iota
	word
	numeral
	quoted
	mark // @ and a number
	punctuation
)

// A token is a piece of a line. A string's text lacks the quotes and still has
// its escapes.
type token struct {
	kind         kind
	afterComma   bool
	line, column int32
	text         string
}

func (t token) String() string {
	const most = 40
	if utf8.RuneCountInString(t.text) > most {
		return fmt.Sprintf("%.*q...", most, t.text)
	}
	return strconv.Quote(t.text)
}

// A statement is one line: [label:] [@origin] head args, or head(args) [suffix].
type statement struct {
	label, origin, head, suffix token
	args                        []token
	isCall                      bool
}

type problem struct {
	at      token
	message string
}

// A scanner splits a listing into statements, and gathers its problems.
type scanner struct {
	name, rest  string
	line        int32
	tokens      []token
	current     statement
	problems    []problem
	dropped     int
	expressions bool // whether the arguments of calls may be computed
}

func (s *scanner) fail(at token, message string, args ...any) {
	if len(s.problems) == limits.Reported {
		s.dropped++
		return
	}
	s.problems = append(s.problems, problem{at, fmt.Sprintf(message, args...)})
}

func (s *scanner) err() error {
	slices.SortStableFunc(s.problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.at.line, b.at.line), cmp.Compare(a.at.column, b.at.column))
	})

	var errs []error
	for _, p := range s.problems {
		errs = append(errs, fmt.Errorf("%s:%d:%d: %s", s.name, max(p.at.line, 1), max(p.at.column, 1), p.message))
	}

	if s.dropped > 0 {
		errs = append(errs, fmt.Errorf("%s: and %d more", s.name, s.dropped))
	}
	return errors.Join(errs...)
}

// next returns the next well-formed statement, valid until the next call, or nil.
func (s *scanner) next() *statement {
	for s.rest != "" {
		var line string
		line, s.rest, _ = strings.Cut(s.rest, "\n")
		s.line++
		if s.line == 1 {
			line = strings.TrimPrefix(line, "\uFEFF")
		}

		if s.split(line) && len(s.tokens) > 0 && s.parse(s.tokens) {
			return &s.current
		}
	}
	return nil
}

func isWordRune(r rune) bool {
	return r == '_' || r == '.' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func (s *scanner) split(line string) bool {
	s.tokens = s.tokens[:0]
	afterComma := false
	for column := int32(1); line != "" && line[0] != '#'; {
		r, size := utf8.DecodeRuneInString(line)
		t := token{line: s.line, column: column, afterComma: afterComma}
		switch {
		case r == ',' || r == '=' || unicode.IsSpace(r):
		case s.expressions && strings.HasPrefix(line, negation):
			t.kind, t.text, size = punctuation, negation, len(negation)
		case r == '(' || r == ')' || r == ':' || s.expressions && strings.ContainsRune(operatorRunes, r):
			t.kind, t.text = punctuation, line[:1]
		case r == '"':
			size = quotedLen(line)
			if size < 0 {
				s.fail(t, `the string has no closing quote; write a line break as \n and a quote as \"`)
				return false
			}
			t.kind, t.text = quoted, line[1:size-1]
		case r == '@' || isWordRune(r):
			size = len(line) - len(strings.TrimLeftFunc(line[size:], isWordRune))
			t.kind, t.text = word, line[:size]
			if r == '@' {
				t.kind, t.text = mark, line[1:size]
			} else if s.expressions && t.text == "-" {
				t.kind = punctuation
			} else if r == '-' || '0' <= r && r <= '9' {
				t.kind = numeral
			}
		default:
			s.fail(t, `%q is out of place; strings stand between plain quotes ("), and comments start with #`, r)
			return false
		}

		if len(s.tokens) == limits.Items {
			s.fail(t, "the line has more than the limit of %d values", limits.Items)
			return false
		} else if t.kind != none {
			s.tokens = append(s.tokens, t)
		}

		afterComma = r == ',' || afterComma && t.kind == none
		column += int32(utf8.RuneCountInString(line[:size]))
		line = line[size:]
	}
	return true
}

func quotedLen(line string) int {
	for i := 1; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if line[i] == '"' {
			return i + 1
		}
	}
	return -1
}

func (t token) is(sign string) bool { return t.kind == punctuation && t.text == sign }

func (t token) opens() bool { return t.is("(") || t.is(negation) }

// closing returns the index of the bracket that closes the first token, or -1.
func closing(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		if t.opens() {
			depth++
		} else if t.is(")") {
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (t token) isWord(text string) bool { return t.kind == word && t.text == text }

func (s *scanner) parse(tokens []token) bool {
	s.current = statement{}
	st := &s.current
	if len(tokens) > 1 && tokens[0].kind == word && tokens[1].is(":") {
		st.label, tokens = tokens[0], tokens[2:]
	}
	if len(tokens) > 1 && tokens[0].kind == mark {
		st.origin, tokens = tokens[0], tokens[1:]
	}

	if len(tokens) == 0 {
		return true
	}

	st.head, st.args = tokens[0], tokens[1:]
	st.isCall = len(st.args) > 0 && st.args[0].is("(")
	if st.isCall {
		end := closing(st.args)
		switch {
		case end < 0:
			s.fail(st.args[0], "this bracket is not closed on its line")
			return false
		case len(st.args) > end+2:
			s.fail(st.args[end+1], "%s follows the call; give it a line of its own", st.args[end+1])
			return false
		case len(st.args) > end+1:
			st.suffix = st.args[end+1]
		}

		st.args = st.args[1:end]
		if s.expressions && !strings.HasPrefix(st.head.text, ".") {
			return true
		}
	}

	for _, t := range st.args {
		if t.kind == punctuation {
			s.fail(t, "%s is out of place", t)
			return false
		}
	}
	return true
}

// plain refuses the parts of a statement that only Baldr Force has.
func (s *scanner) plain(st *statement) {
	for _, t := range []token{st.origin, st.suffix} {
		if t.kind != none {
			s.fail(t, "%s is out of place", t)
		}
	}
}

// takes checks the number of a statement's values.
func (s *scanner) takes(st *statement, least, most int) bool {
	switch n := len(st.args); {
	case n > most:
		s.fail(st.args[most], "one value too many: %s takes %d", st.head, most)
	case n < least:
		s.fail(st.head, "a value is missing: %s takes %d, and has %d", st.head, least, n)
	default:
		return true
	}
	return false
}

// number reads a decimal or hexadecimal number. A leading zero is not octal.
func (s *scanner) number(t token, least, most int64) int64 {
	digits, base := t.text, 10
	if before, after, _ := strings.Cut(strings.ToLower(digits), "0x"); after != "" && after[0] != '-' && (before == "" || before == "-") {
		digits, base = before+after, 16
	}

	n, err := strconv.ParseInt(digits, base, 64)
	if t.kind != numeral && t.kind != mark || err != nil || n < least || n > most {
		s.fail(t, "%s is not a number from %d to %d", t, least, most)
		return max(least, 0)
	}
	return n
}

// int32 takes the signed and the unsigned range.
func (s *scanner) int32(t token) int32 { return int32(s.number(t, math.MinInt32, math.MaxUint32)) }

// labels holds the instruction that each label of a body of code stands before.
type labels map[string]int

func (s *scanner) define(in labels, label token, at int) {
	if label.kind == none {
		return
	}
	if _, taken := in[label.text]; taken {
		s.fail(label, "the label %s is defined twice", label)
	}
	in[label.text] = at
}

func (s *scanner) resolve(in labels, label token) int {
	at, ok := in[label.text]
	if !ok {
		s.fail(label, "%s is neither a label of this code nor a known name", label)
	}
	return at
}
