package vnasm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/limits"
)

type problem struct {
	at  Token
	err error
}

// A scanner splits a listing into statements, and gathers its problems.
type scanner struct {
	name        string // of the listing, for errors
	rest        string // the lines not read yet
	line        int32
	tokens      []Token
	current     Statement
	problems    []problem
	dropped     int  // the problems past the limit
	expressions bool // whether the arguments of calls may be computed
	abandoned   bool // whether the rest of the text was given up

	version int64
	// keywords holds the words that start a statement of structured source. It is nil
	// in a plain listing.
	keywords []string
}

// abandon skips the rest of the text, after a fault that would only cause others.
func (s *scanner) abandon() { s.rest, s.abandoned = "", true }

// Fail records a problem at a token. The message is a format, as for fmt.Errorf.
func (s *scanner) Fail(at Token, message string, args ...any) {
	if len(s.problems) == limits.Reported {
		s.dropped++
		return
	}
	s.problems = append(s.problems, problem{at, fmt.Errorf(message, args...)})
}

// Failed reports whether there has been a problem so far.
func (s *scanner) Failed() bool { return len(s.problems) > 0 }

// Here stands for the current line, for a problem that has no token of its own.
func (s *scanner) Here() Token { return Token{Line: s.line} }

// err joins the problems in the order of the text, or returns nil.
func (s *scanner) err() error {
	slices.SortStableFunc(s.problems, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.at.Line, b.at.Line), cmp.Compare(a.at.Column, b.at.Column))
	})

	var errs []error
	for _, p := range s.problems {
		errs = append(errs, fmt.Errorf("%s:%d:%d: %w", s.name, max(p.at.Line, 1), max(p.at.Column, 1), p.err))
	}
	if s.dropped > 0 {
		errs = append(errs, fmt.Errorf("%s: and %d more", s.name, s.dropped))
	}
	return errors.Join(errs...)
}

// next returns the next well-formed statement, valid until the next call, or nil.
func (s *scanner) next() *Statement {
	for s.rest != "" {
		var line string
		line, s.rest, _ = strings.Cut(s.rest, "\n")
		s.line++
		if s.line == 1 {
			line = strings.TrimPrefix(line, "\uFEFF")
		}

		// A line that is no structured source is read just as in a plain listing.
		if s.keywords != nil && !strings.HasPrefix(strings.TrimSpace(line), ".") {
			if !s.split(line, true) {
				continue
			}
			if s.parseSource(s.tokens) {
				return &s.current
			}
		}
		if s.split(line, false) && len(s.tokens) > 0 && s.parse(s.tokens) {
			return &s.current
		}
	}
	return nil
}

func isWordRune(r rune) bool {
	return r == '_' || r == '.' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// sourceToken returns the kind and the size of the token that starts a text in
// structured source, where a minus is always an operator. It leaves strings and
// spaces to split, and returns None for them.
func sourceToken(text string) (Kind, int) {
	if strings.IndexByte("(),[]{}", text[0]) >= 0 {
		return Punctuation, 1
	}
	if text[0] == '@' {
		rest := strings.TrimLeftFunc(text[1:], func(r rune) bool { return isWordRune(r) || r == ':' || r == '~' })
		return Mark, len(text) - len(rest)
	}

	size := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r != '-' && isWordRune(r) }))
	switch {
	case size > 0 && '0' <= text[0] && text[0] <= '9':
		return Numeral, size
	case size > 0:
		return Word, size
	case text[0] == ' ' || text[0] == '"':
		return None, 0
	}

	for _, sign := range sourceSigns {
		if strings.HasPrefix(text, sign) {
			return Punctuation, len(sign)
		}
	}
	return None, 0
}

// split fills s.tokens, and reports whether the line is made of tokens only.
func (s *scanner) split(line string, asSource bool) bool {
	s.tokens = s.tokens[:0]
	afterComma, afterSpace := false, false
	for column := int32(1); line != "" && line[0] != '#'; {
		r, size := utf8.DecodeRuneInString(line)
		t := Token{Line: s.line, Column: column, AfterComma: afterComma, afterSpace: afterSpace}
		sourceSize := 0
		if asSource {
			t.Kind, sourceSize = sourceToken(line)
		}

		switch {
		case t.Kind != None:
			size = sourceSize
			t.Text = strings.TrimPrefix(line[:size], "@")
		case r == ',' || r == '=' || unicode.IsSpace(r):
			// These only separate tokens.
		case s.expressions && strings.HasPrefix(line, Negation):
			t.Kind, t.Text = Punctuation, Negation
			size = len(Negation)
		case r == '(' || r == ')' || r == ':' || s.expressions && strings.ContainsRune(operatorRunes, r):
			t.Kind, t.Text = Punctuation, line[:1]
		case r == '"':
			size = quotedLen(line)
			if size < 0 {
				s.Fail(t, `the string has no closing quote; write a line break as \n and a quote as \"`)
				return false
			}
			t.Kind, t.Text = Quoted, line[1:size-1]
		case r == '@' || isWordRune(r):
			size = len(line) - len(strings.TrimLeftFunc(line[size:], isWordRune))
			t.Kind, t.Text = s.classify(line[:size])
		default:
			s.Fail(t, `%q is out of place; strings stand between plain quotes ("), and comments start with #`, r)
			return false
		}

		if len(s.tokens) == limits.Items {
			s.Fail(t, "the line has more than the limit of %d values", limits.Items)
			return false
		}
		if t.Kind != None {
			s.tokens = append(s.tokens, t)
		}

		afterComma = r == ',' || (afterComma && t.Kind == None)
		afterSpace = t.Kind == None
		column += int32(utf8.RuneCountInString(line[:size]))
		line = line[size:]
	}
	return true
}

// classify returns the kind and the text of a token that is spelled like a word.
func (s *scanner) classify(spelling string) (Kind, string) {
	switch first := spelling[0]; {
	case first == '@':
		return Mark, spelling[1:]
	case s.expressions && spelling == "-":
		return Punctuation, spelling
	case first == '-', '0' <= first && first <= '9':
		return Numeral, spelling
	}
	return Word, spelling
}

// quotedLen returns the length of the string that starts a line, with its
// quotes, or -1 if it is not closed.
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

// closing returns the index of the bracket that closes the first token, or -1.
func closing(tokens []Token) int {
	depth := 0
	for i, t := range tokens {
		if t.Opens() {
			depth++
		} else if t.Is(")") {
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// parse fills s.current, and reports whether the tokens make a statement.
func (s *scanner) parse(tokens []Token) bool {
	s.current = Statement{}
	st := &s.current
	if len(tokens) > 1 && tokens[0].Kind == Word && tokens[1].Is(":") {
		st.Label, tokens = tokens[0], tokens[2:]
	}
	if len(tokens) > 1 && tokens[0].Kind == Mark {
		st.Origin, tokens = tokens[0], tokens[1:]
	}
	if len(tokens) == 0 {
		return true
	}

	st.Head, st.Args = tokens[0], tokens[1:]
	st.IsCall = len(st.Args) > 0 && st.Args[0].Is("(")
	if st.IsCall {
		end := closing(st.Args)
		switch {
		case end < 0:
			s.Fail(st.Args[0], "this bracket is not closed on its line")
			return false
		case len(st.Args) > end+2:
			s.Fail(st.Args[end+1], "%s follows the call; give it a line of its own", st.Args[end+1])
			return false
		case len(st.Args) > end+1:
			st.Suffix = st.Args[end+1]
		}

		st.Args = st.Args[1:end]
		// The dialect parses the punctuation of an expression.
		if s.expressions && !st.IsDirective() {
			return true
		}
	}

	for _, t := range st.Args {
		if t.Kind == Punctuation {
			s.Fail(t, "%s is out of place", t)
			return false
		}
	}
	return true
}
