package vnasm

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is what sort of thing a Token is.
type Kind uint8

// The kinds.
const (
	None Kind = iota // the zero Token, which stands for a part that is absent
	Word
	Numeral
	Quoted
	Mark // @ and a number
	Punctuation
)

// Negation is the punctuation that opens a negated bracket, as in -(var0).
const Negation = "-("

// operatorRunes leaves out the minus, which numbers and words have too.
const operatorRunes = "+*/%|&^"

// sourceSigns is the punctuation of structured source, with the longer ones first.
var sourceSigns = strings.Fields(`>>>= >>> <<= >>= == != <= >= << >> && || ++ -- += -= *= /= %= |= &= ^=
	+ - * / % | & ^ < > = ! ~ : ;`)

// A Token is a piece of a line.
type Token struct {
	Kind         Kind
	AfterComma   bool
	afterSpace   bool
	Line, Column int32
	// Text lacks the quotes of a string and the @ of a mark. Escapes are still in it.
	Text string
}

// String quotes the token for a message, and shortens a long one.
func (t Token) String() string {
	const most = 40
	if utf8.RuneCountInString(t.Text) > most {
		return fmt.Sprintf("%.*q...", most, t.Text)
	}
	return strconv.Quote(t.Text)
}

// Is reports whether the token is the given punctuation.
func (t Token) Is(sign string) bool { return t.Kind == Punctuation && t.Text == sign }

// IsWord reports whether the token is the given word.
func (t Token) IsWord(text string) bool { return t.Kind == Word && t.Text == text }

// Opens reports whether the token opens a bracket.
func (t Token) Opens() bool { return t.Is("(") || t.Is(Negation) }

// A Statement is one line, in one of two forms:
//
//	[Label:] [@Origin] Head Args
//	[Label:] [@Origin] Head(Args) [Suffix]
//
// A line that holds only a label has no Head. A line of structured source has a Source
// in place of Args, and its Head is its first token.
type Statement struct {
	Label, Origin, Head, Suffix Token
	Args                        []Token
	IsCall                      bool // whether it has the second form
	Source                      *Source
}

// IsDirective reports whether the Head starts with a dot, as in .string.
func (s *Statement) IsDirective() bool { return strings.HasPrefix(s.Head.Text, ".") }
