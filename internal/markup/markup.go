// Package markup splits a game's text into words and codes. It takes decoded
// text: in Shift-JIS, "@" is also the second byte of many characters.
package markup

import (
	"regexp"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/game"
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
}

func at(kind Kind, pattern string) rule {
	return rule{kind, regexp.MustCompile(`^(?:` + pattern + `)`)}
}

type dialect struct {
	starts string // the characters that can start a code
	rules  []rule
}

var dialects = map[game.Engine]func() dialect{
	game.NeXAS: sync.OnceValue(func() dialect {
		return dialect{"@\n", []rule{
			at(Break, `@n|\n`),
			at(Ruby, `@r[^@\n]*@[^@\n]*@`),
			// Small letters after a voice's digits are its own, unless a word starts there.
			at(Code, `@v(?:\d{8}(?:[a-z]{1,2}\b)?|\d+|[a-z]+\d)|@V\w+|@h[A-Z0-9_]+|@[tws]\d{4}|@[mf]\d\d|@o[!-~]{3}|@[abdegkp]`),
			at(Broken, `@[A-Za-z]?`),
		}}
	}),
	game.Force: sync.OnceValue(func() dialect {
		return dialect{"@\n", []rule{
			at(Break, `@n|\n`),
			at(Ruby, `@r[^@\n]*@[^@\n]*@`),
			at(Code, `@v(?:\d+|[A-Za-z][A-Za-z\d]\d{4})|@f\d[A-Z]\d{4}|@[ma]\d|@w\d{4}|@h\d\d`),
			at(Broken, `@[A-Za-z]?`),
		}}
	}),
	game.Danganronpa: sync.OnceValue(func() dialect {
		return dialect{"<%\n", []rule{
			at(Break, `\n`),
			at(Style, `<CLT(?: \d{1,3})?>`),
			at(Placeholder, `%CTRL_[A-Z_]+%|<DIG[^<>\n]{0,40}>`),
			at(Code, `<RUB[^<>\n]{0,200}>`),
			at(Broken, `(?i:</? ?CLT(?: *\d{1,3})?(?: *>)?|%CTRL_\w*%?)|<(?:DIG|RUB)`),
		}}
	}),
}

// Split returns the tokens of text.
func Split(engine game.Engine, text string) []Token {
	d := dialects[engine]()
	var tokens []Token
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
		if i > done {
			tokens = append(tokens, Token{Text, text[done:i]})
		}
		tokens = append(tokens, token)
		i += len(token.Raw)
		done = i
	}
	if done < len(text) {
		tokens = append(tokens, Token{Text, text[done:]})
	}
	return tokens
}

func (d dialect) match(text string) (Token, bool) {
	for _, r := range d.rules {
		if raw := r.pattern.FindString(text); raw != "" {
			return Token{r.kind, raw}, true
		}
	}
	return Token{}, false
}

// LineBreak returns how an engine spells a line break.
func LineBreak(engine game.Engine) string {
	if engine == game.Danganronpa {
		return "\n"
	}
	return "@n"
}

// Plain returns what a player reads of text, with "\n" for each line break.
func Plain(engine game.Engine, text string) string {
	var out strings.Builder
	for _, token := range Split(engine, text) {
		switch token.Kind {
		case Text, Broken, Placeholder:
			out.WriteString(token.Raw)
		case Break:
			out.WriteByte('\n')
		case Ruby:
			first, _ := token.RubyParts()
			out.WriteString(first)
		}
	}
	return out.String()
}

// Lost returns the codes and placeholders of source that target does not have.
func Lost(engine game.Engine, source, target string) []string {
	kept := map[string]int{}
	for _, token := range Split(engine, target) {
		kept[token.Raw]++
	}
	var lost []string
	for _, token := range Split(engine, source) {
		if token.Kind == Code || token.Kind == Style || token.Kind == Placeholder {
			if kept[token.Raw]--; kept[token.Raw] < 0 {
				lost = append(lost, token.Raw)
			}
		}
	}
	return lost
}
