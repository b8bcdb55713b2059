package po

import (
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	comment             // text is what follows the #
	quoted              // text is what lies between the quotes
	msgctxt
	msgid
	msgidPlural
	msgstr
	msgstrIndexed // text is what lies between the brackets
)

type token struct {
	kind               tokenKind
	obsolete, previous bool // its line starts with #~, with #|
	escaped            bool // text has a backslash
	text               string
	line               int
}

type problem struct {
	line int
	text string
}

// scanner cuts text into tokens, which are slices of it.
type scanner struct {
	text   string
	loose  bool
	onlyCR bool // lines end in CR; elsewhere a CR within quotes is text

	token              token
	offset, line       int
	obsolete, previous bool

	problems []problem
	// From a problem until the next msgid, faults of structure are mere echoes.
	recovering bool
}

// report keeps the first problem of each line, and one more than are shown.
func (s *scanner) report(line int, format string, args ...any) {
	s.recovering = true
	if n := len(s.problems); n <= limits.Reported && (n == 0 || s.problems[n-1].line != line) {
		s.problems = append(s.problems, problem{line, fmt.Sprintf(format, args...)})
	}
}

// next moves to the next token, reporting and skipping what is not one.
func (s *scanner) next() {
	for s.offset < len(s.text) && len(s.problems) <= limits.Reported {
		switch rest := s.text[s.offset:]; rest[0] {
		case ' ', '\t', '\f', '\v':
			s.offset++
		case '\n', '\r':
			s.offset += lineBreakLength(rest)
			s.line++
			s.obsolete, s.previous = false, false
		case '"':
			s.scanQuoted()
			return
		case '#':
			if !s.scanPrefix(rest) {
				s.emit(comment, s.restOfLine()[1:])
				return
			}
		default:
			if s.scanKeyword(rest) {
				return
			}
			s.reportStray(s.restOfLine())
		}
	}
	s.emit(endOfText, "")
}

func (s *scanner) emit(kind tokenKind, text string) {
	s.token = token{kind: kind, text: text, line: s.line, obsolete: s.obsolete, previous: s.previous}
}

// scanPrefix consumes a mark that makes the rest of its line obsolete or previous, and no comment.
func (s *scanner) scanPrefix(rest string) bool {
	switch {
	case strings.HasPrefix(rest, "#~|"):
		s.obsolete, s.previous = true, true
		s.offset += 3
	case strings.HasPrefix(rest, "#~"):
		s.obsolete = true
		s.offset += 2
	case strings.HasPrefix(rest, "#|"):
		s.previous = true
		s.offset += 2
	default:
		return false
	}
	return true
}

func (s *scanner) scanKeyword(rest string) bool {
	n := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return 'a' <= r && r <= 'z' || r == '_' }))
	switch rest[:n] {
	case "msgctxt":
		s.emit(msgctxt, "")
	case "msgid":
		s.emit(msgid, "")
	case "msgid_plural":
		s.emit(msgidPlural, "")
	case "msgstr":
		s.emit(msgstr, "")
		if inside, ok := strings.CutPrefix(trimIndent(rest[n:]), "["); ok {
			after, ok := strings.CutPrefix(strings.TrimLeft(inside, "0123456789 \t"), "]")
			if !ok {
				return false
			}
			s.emit(msgstrIndexed, strings.TrimSpace(inside[:len(inside)-len(after)-1]))
			n = len(rest) - len(after)
		}
	default:
		return false
	}

	s.offset += n
	return true
}

func (s *scanner) scanQuoted() {
	s.emit(quoted, "")
	text, start := s.text, s.offset+1
	i := start
	for ; i < len(text); i++ {
		c := text[i]
		if c == '"' {
			s.token.text, s.offset = text[start:i], i+1
			return
		}
		if c == '\n' || c == '\r' && s.onlyCR {
			break
		}
		if c != '\\' || i+1 == len(text) {
			continue
		}

		s.token.escaped = true
		if s.loose {
			// A quote that ends the line closes a string that ends in a backslash.
			if text[i+1] == '"' && !atLineEnd(text[i+2:]) {
				i++
			}
		} else if n := lineBreakLength(text[i+1:]); n > 0 {
			// A backslash joins the next line to this one.
			i += n
			s.line++
		} else {
			i++
		}
	}

	s.offset = i
	s.report(s.line, `the closing quote is missing; end the line with ", and write a line break as \n`)
}

func (s *scanner) reportStray(text string) {
	for _, marker := range []string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"} {
		if strings.HasPrefix(text, marker) {
			s.report(s.line, "git conflict marker %s; keep one side of the conflict and delete the markers", marker)
			return
		}
	}

	if s.token.kind == quoted && s.token.line == s.line {
		s.report(s.line, `%.30q follows the closing quote; write a quote within the text as \"`, text)
		return
	}
	s.report(s.line, `unexpected %.30q; put text in straight quotes (") after msgctxt, msgid or msgstr, and start a comment with "# "`, text)
}

// restOfLine consumes the text up to the line break.
func (s *scanner) restOfLine() string {
	rest := s.text[s.offset:]
	n := lineLength(rest)
	s.offset += n
	return rest[:n]
}

func lineLength(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return i
		}
	}
	return len(text)
}

// lineBreakLength measures the line break that text starts with, if any.
func lineBreakLength(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

func trimIndent(text string) string { return strings.TrimLeft(text, " \t") }

func atLineEnd(text string) bool {
	text = trimIndent(text)
	return text == "" || lineBreakLength(text) > 0
}

func splitLines(text string) []string {
	var lines []string
	for {
		n := lineLength(text)
		lines = append(lines, text[:n])
		if n == len(text) {
			return lines
		}
		text = text[n+lineBreakLength(text[n:]):]
	}
}
