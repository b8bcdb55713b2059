package vnasm

import (
	"strings"
	"unicode/utf8"
)

// A Span is a part of a line that a reader sees in one colour.
type Span struct {
	Text string `json:"text"`
	// Role is keyword, directive, call, string, number or comment, or else empty.
	Role string `json:"role,omitempty"`
}

// Spans cuts a line of a listing, plain or structured, into parts that add up to
// the whole of it. From a fault onwards, the line has no role.
func Spans(line string) (spans []Span) {
	var s scanner
	whole := s.split(line, true)

	rest, column := line, int32(1)
	plain := 0 // how many bytes at the start of rest have no role
	for i, t := range s.tokens {
		for ; column < t.Column; column++ {
			_, size := utf8.DecodeRuneInString(rest[plain:])
			plain += size
		}

		end := plain + t.size()
		column += int32(utf8.RuneCountInString(rest[plain:end]))
		role := roleOf(s.tokens, i)
		if role == "" {
			plain = end
			continue
		}

		spans = appendSpan(spans, rest[:plain], "")
		spans = appendSpan(spans, rest[plain:end], role)
		rest, plain = rest[end:], 0
	}

	if at := strings.IndexByte(rest, '#'); whole && at >= 0 {
		return appendSpan(appendSpan(spans, rest[:at], ""), rest[at:], "comment")
	}
	return appendSpan(spans, rest, "")
}

func appendSpan(spans []Span, text, role string) []Span {
	if text == "" {
		return spans
	}
	return append(spans, Span{text, role})
}

// size returns how many bytes the token takes in its line.
func (t Token) size() int {
	switch t.Kind {
	case Quoted:
		return len(t.Text) + len(`""`)
	case Mark:
		return len(t.Text) + len("@")
	}
	return len(t.Text)
}

func roleOf(tokens []Token, i int) string {
	t := tokens[i]
	_, isForm := forms[t.Text]
	opensBlock := i == 0 && tokens[len(tokens)-1].Is("{")

	switch {
	case t.Kind == Quoted:
		return "string"
	case t.Kind == Numeral:
		return "number"
	case t.Kind == Mark:
		return "comment" // It is bookkeeping, which a reader can pass over.
	case t.Kind != Word:
		return ""
	case strings.HasPrefix(t.Text, "."):
		return "directive"
	case isForm || opensBlock || t.Text == "return":
		return "keyword"
	case i+1 < len(tokens) && tokens[i+1].Is("("):
		return "call"
	}
	return ""
}
