package markup

import (
	"strconv"
	"strings"
)

// A Kind is a kind of token.
type Kind string

// The kinds.
const (
	Text        Kind = "text"
	Break       Kind = "break"
	NewBox      Kind = "box"         // a BoxMark
	Code        Kind = "code"        // a voice, face, pause or the like, which shows nothing
	Style       Kind = "style"       // starts or ends a colour
	Ruby        Kind = "ruby"        // words with a reading above them
	Placeholder Kind = "placeholder" // the game puts something in its place
	Broken      Kind = "broken"      // starts as a code does, and is none
)

// A Token is a piece of a string. The tokens' Raw, joined, give it back.
type Token struct {
	Kind Kind   `json:"kind"`
	Raw  string `json:"raw"`
	// Rule is the one that matched. It is nil for Text, NewBox and "\n".
	Rule *Rule `json:"-"`
}

// RubyParts returns the two parts of a Ruby token, in the order that it has them.
func (t Token) RubyParts() (first, second string) {
	groups := t.Rule.regexp.FindStringSubmatch(t.Raw)
	return groups[1], groups[2]
}

// RubyBounds returns where each of RubyParts starts and ends in Raw.
func (t Token) RubyBounds() (first, second [2]int) {
	groups := t.Rule.regexp.FindStringSubmatchIndex(t.Raw)
	return [2]int(groups[2:4]), [2]int(groups[4:6])
}

// StyleNumber returns the number of a Style token. It is 0 for one that ends a style.
func (t Token) StyleNumber() int {
	groups := t.Rule.regexp.FindStringSubmatch(t.Raw)
	number, _ := strconv.Atoi(groups[len(groups)-1])
	return number
}

// Opens reports whether the token starts a style.
func (t Token) Opens() bool { return t.Kind == Style && t.StyleNumber() != 0 }

// OpenEnded reports whether the token is a code that nothing ends.
func (t Token) OpenEnded() bool { return t.Rule != nil && t.Rule.Absorbs != "" }

// Plain returns what a player reads of the token.
func (t Token) Plain() string {
	switch t.Kind {
	case Code, Style:
		return ""
	case Break, NewBox:
		return "\n"
	case Ruby:
		first, _ := t.RubyParts()
		return first
	}
	return t.Raw
}

// MapWords returns the token with change applied to its words, if it has any.
func (t Token) MapWords(change func(string) string) string {
	if t.Kind == Text {
		return change(t.Raw)
	}
	if t.Kind != Ruby {
		return t.Raw
	}

	var out strings.Builder
	done := 0
	groups := t.Rule.regexp.FindStringSubmatchIndex(t.Raw)
	for i := 2; i < len(groups); i += 2 {
		start, end := groups[i], groups[i+1]
		out.WriteString(t.Raw[done:start] + change(t.Raw[start:end]))
		done = end
	}
	return out.String() + t.Raw[done:]
}
