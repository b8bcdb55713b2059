// Package markup splits a game's text into words and codes, by the syntax that
// its engine describes. It takes decoded text, because in Shift-JIS "@" is also
// the second byte of many characters.
package markup

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Syntax describes the codes in an engine's text.
type Syntax struct {
	// LineBreak is how the engine spells one. "\n" is always read as one too.
	LineBreak string
	// FinalBreak says that text may end in a line break, which starts no row.
	FinalBreak bool
	// Starts holds the characters that can start a code.
	Starts string
	// Rules are tried in order, at each of those characters.
	Rules []*Rule
	// StyleEnd is the tag that ends a style, if the engine has styles.
	StyleEnd string
	// KeyName, which is optional, gives a placeholder the few letters that a preview
	// shows for it.
	KeyName func(placeholder string) string
	// Limit is optional. It is set if such lines have a bounded size or a fixed form.
	Limit *Limit

	oneBox bool // BoxMark is ordinary words
}

// A Rule describes one kind of code.
type Rule struct {
	Kind Kind
	// Pattern is a regular expression. Its groups hold the two parts of a Ruby,
	// or the number of a Style.
	Pattern string
	// Free marks a code that a translation may add or drop as it likes.
	Free bool
	// Cue marks a code that acts when the game gets to it, such as a voice. One
	// that stands before or after all the words is meant to stay there.
	Cue bool
	// Absorbs holds the characters that the game would read as part of the
	// code if they followed it, as nothing ends it.
	Absorbs string
	// MeantAs is the kind that a Broken code seems meant to be, if that shows.
	MeantAs Kind

	compile sync.Once
	regexp  *regexp.Regexp
	// prefix starts every match, and is the whole of a literal one. It spares
	// most runs of the pattern.
	prefix  string
	literal bool
}

// match returns the code that text starts with, or "".
func (r *Rule) match(text string) string {
	r.compile.Do(func() {
		r.prefix, r.literal = regexp.MustCompile(r.Pattern).LiteralPrefix()
		r.regexp = regexp.MustCompile(`^(?:` + r.Pattern + `)`)
	})

	switch {
	case !strings.HasPrefix(text, r.prefix):
		return ""
	case r.literal:
		return r.prefix
	}
	return r.regexp.FindString(text)
}

// Split returns the tokens of text.
func (s *Syntax) Split(text string) []Token { return slices.Collect(s.Tokens(text)) }

// Tokens yields the tokens of text.
func (s *Syntax) Tokens(text string) iter.Seq[Token] {
	starts := s.Starts + "\n{"
	return func(yield func(Token) bool) {
		done := 0
		for i := 0; i < len(text); {
			next := strings.IndexAny(text[i:], starts)
			if next < 0 {
				break
			}
			i += next

			token, ok := s.match(text[i:])
			if !ok {
				i++
				continue
			}
			if i > done && !yield(Token{Kind: Text, Raw: text[done:i]}) || !yield(token) {
				return
			}
			i += len(token.Raw)
			done = i
		}

		if done < len(text) {
			yield(Token{Kind: Text, Raw: text[done:]})
		}
	}
}

func (s *Syntax) match(text string) (Token, bool) {
	if text[0] == '\n' {
		return Token{Kind: Break, Raw: "\n"}, true
	}
	if mark := text[:min(len(text), len(BoxMark))]; !s.oneBox && strings.EqualFold(mark, BoxMark) {
		return Token{Kind: NewBox, Raw: mark}, true
	}
	for _, rule := range s.Rules {
		if raw := rule.match(text); raw != "" {
			return Token{Kind: rule.Kind, Raw: raw, Rule: rule}, true
		}
	}
	return Token{}, false
}

// MayHaveCodes is false only for text that is all words and "\n".
func (s *Syntax) MayHaveCodes(text string) bool {
	for _, start := range s.Starts {
		if strings.ContainsRune(text, start) {
			return true
		}
	}
	return HasBoxMark(text)
}

// Plain returns what a player reads of text, with "\n" for each line break.
func (s *Syntax) Plain(text string) string {
	if !s.MayHaveCodes(text) {
		return text
	}

	var out strings.Builder
	for token := range s.Tokens(text) {
		out.WriteString(token.Plain())
	}
	return out.String()
}

// Lost returns the codes and placeholders of source that target does not have.
func (s *Syntax) Lost(source, target string) (lost []string) {
	kept := map[string]int{}
	for token := range s.Tokens(target) {
		kept[token.Raw]++
	}

	for token := range s.Tokens(source) {
		if token.Kind == Code || token.Kind == Style || token.Kind == Placeholder {
			kept[token.Raw]--
			if kept[token.Raw] < 0 {
				lost = append(lost, token.Raw)
			}
		}
	}
	return lost
}
