// Package markup splits a game's text into words and codes. It takes decoded
// text: in Shift-JIS, "@" is also the second byte of many characters.
package markup

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/engine"
)

// A Kind is a kind of token.
type Kind string

// The kinds.
const (
	Text        Kind = "text"
	Break       Kind = "break"
	Code        Kind = "code"        // a voice, face, pause or the like; it shows nothing
	Style       Kind = "style"       // <CLT 3> or <CLT>
	Ruby        Kind = "ruby"        // @rfirst@second@, whole
	Placeholder Kind = "placeholder" // the game puts something in its place
	Broken      Kind = "broken"      // starts as a code does, and is none
)

// A Token is a piece of a string. The tokens' Raw, joined, give it back.
type Token struct {
	Kind Kind   `json:"kind"`
	Raw  string `json:"raw"`
}

// RubyParts returns the two parts of a Ruby token. The later engine puts the
// base first; for Baldr Force the order is not settled.
func (t Token) RubyParts() (first, second string) {
	first, second, _ = strings.Cut(strings.TrimSuffix(t.Raw[len("@r"):], "@"), "@")
	return first, second
}

type rule struct {
	kind    Kind
	pattern *regexp.Regexp
	// prefix starts every match, and is the whole of a literal one. It spares
	// most runs of the pattern.
	prefix  string
	literal bool
}

func at(kind Kind, pattern string) rule {
	prefix, literal := regexp.MustCompile(pattern).LiteralPrefix()
	return rule{kind, regexp.MustCompile(`^(?:` + pattern + `)`), prefix, literal}
}

type dialect struct {
	starts string // the characters that can start a code
	rules  []rule
}

var dialects = map[engine.Engine]func() dialect{
	engine.NeXAS: sync.OnceValue(func() dialect {
		return dialect{"@\n", []rule{
			at(Break, `@n`),
			at(Ruby, `@r[^@\n]*@[^@\n]*@`),
			// Small letters after a voice's digits are its own, unless a word starts there.
			at(Code, `@v(?:\d{8}(?:[a-z]{1,2}\b)?|\d+|[a-z]+\d)|@V\w+|@h[A-Z0-9_]+|@[tws]\d{4}|@[mf]\d\d|@o[!-~]{3}|@[abdegkp]`),
			at(Broken, `@[A-Za-z]?`),
		}}
	}),
	engine.Force: sync.OnceValue(func() dialect {
		return dialect{"@\n", []rule{
			at(Break, `@n`),
			at(Ruby, `@r[^@\n]*@[^@\n]*@`),
			at(Code, `@v(?:\d+|[A-Za-z][A-Za-z\d]\d{4})|@f\d[A-Z]\d{4}|@[ma]\d|@w\d{4}|@h\d\d`),
			at(Broken, `@[A-Za-z]?`),
		}}
	}),
	engine.Danganronpa: sync.OnceValue(func() dialect {
		return dialect{"<%\n", []rule{
			at(Style, `<CLT>`),
			at(Style, `<CLT \d{1,3}>`),
			at(Placeholder, `%CTRL_[A-Z_]+%|<DIG[^<>\n]{0,40}>`),
			at(Code, `<RUB[^<>\n]{0,200}>`),
			at(Broken, `(?i:</? ?CLT(?: *\d{1,3})?(?: *>)?|%CTRL_\w*%?)|<(?:DIG|RUB)`),
		}}
	}),
}

// Split returns the tokens of text.
func Split(family engine.Engine, text string) []Token { return slices.Collect(Tokens(family, text)) }

// Tokens yields the tokens of text.
func Tokens(family engine.Engine, text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		d := dialects[family]()
		done := 0
		for i := 0; i < len(text); {
			next := strings.IndexAny(text[i:], d.starts)
			if next < 0 {
				break
			}

			i += next
			token, ok := d.match(text[i:])
			if !ok {
				i++
				continue
			}
			if i > done && !yield(Token{Text, text[done:i]}) || !yield(token) {
				return
			}
			i += len(token.Raw)
			done = i
		}

		if done < len(text) {
			yield(Token{Text, text[done:]})
		}
	}
}

// MayHaveCodes is false only for text that is all words and "\n".
func MayHaveCodes(family engine.Engine, text string) bool {
	if family == engine.Danganronpa {
		return strings.Contains(text, "<") || strings.Contains(text, "%")
	}
	return strings.Contains(text, "@")
}

func (d dialect) match(text string) (Token, bool) {
	if text[0] == '\n' {
		return Token{Break, "\n"}, true
	}

	for _, r := range d.rules {
		if !strings.HasPrefix(text, r.prefix) {
			continue
		}
		if r.literal {
			return Token{r.kind, r.prefix}, true
		}
		if raw := r.pattern.FindString(text); raw != "" {
			return Token{r.kind, raw}, true
		}
	}
	return Token{}, false
}

// LineBreak returns how an engine spells a line break.
func LineBreak(family engine.Engine) string {
	if family == engine.Danganronpa {
		return "\n"
	}
	return "@n"
}

// Plain returns what a player reads of text, with "\n" for each line break.
func Plain(family engine.Engine, text string) string {
	var out strings.Builder
	for token := range Tokens(family, text) {
		out.WriteString(token.Plain())
	}
	return out.String()
}

// Plain returns what a player reads of the token.
func (t Token) Plain() string {
	switch t.Kind {
	case Code, Style:
		return ""
	case Break:
		return "\n"
	case Ruby:
		first, _ := t.RubyParts()
		return first
	}
	return t.Raw
}

// Lost returns the codes and placeholders of source that target does not have.
func Lost(family engine.Engine, source, target string) []string {
	kept := map[string]int{}
	for _, token := range Split(family, target) {
		kept[token.Raw]++
	}

	var lost []string
	for _, token := range Split(family, source) {
		if token.Kind == Code || token.Kind == Style || token.Kind == Placeholder {
			kept[token.Raw]--
			if kept[token.Raw] < 0 {
				lost = append(lost, token.Raw)
			}
		}
	}
	return lost
}
