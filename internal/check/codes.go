package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

const closing = "<CLT>"

// marks is the markup of one text. Breaks and ruby are the translator's to
// choose, so they are left out.
type marks struct {
	codes  []markup.Token
	broken []string
	// touched lists the open-ended codes that a letter or digit follows.
	touched []string
	// open is the colour that is never closed, and strays counts closing tags
	// that close nothing.
	open   string
	strays int
}

func marksOf(family engine.Engine, text string) (m marks) {
	at := 0
	for token := range markup.Tokens(family, text) {
		at += len(token.Raw)
		switch token.Kind {
		case markup.Broken:
			m.broken = append(m.broken, token.Raw)
		case markup.Style:
			m.codes = append(m.codes, token)
			if key(token) != "" {
				m.open = token.Raw
			} else if m.open == "" {
				m.strays++
			} else {
				m.open = ""
			}
		case markup.Code, markup.Placeholder:
			if !strings.HasPrefix(token.Raw, "<RUB") {
				m.codes = append(m.codes, token)
			}
			if at < len(text) && isOpenEnded(token.Raw) && continuesCode(family, text[at]) {
				m.touched = append(m.touched, token.Raw)
			}
		}
	}
	return m
}

// key is equal for codes that mean the same, as <CLT 4> and <CLT 04> do. It is
// empty for a closing tag.
func key(token markup.Token) string {
	if token.Kind == markup.Style {
		return strings.TrimLeft(token.Raw[len("<CLT"):len(token.Raw)-1], " 0")
	}
	return token.Raw
}

// isOpenEnded holds for the codes that nothing terminates.
func isOpenEnded(code string) bool {
	return strings.HasPrefix(code, "@v") || strings.HasPrefix(code, "@V") || strings.HasPrefix(code, "@h")
}

func continuesCode(family engine.Engine, c byte) bool {
	return '0' <= c && c <= '9' || family == engine.NeXAS && (c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z')
}

// without returns the tokens of a that b has no match for.
func without(a, b []markup.Token) (rest []markup.Token) {
	if slices.Equal(a, b) {
		return nil
	}

	count := map[string]int{}
	for _, token := range b {
		count[key(token)]++
	}

	for _, token := range a {
		count[key(token)]--
		if count[key(token)] < 0 {
			rest = append(rest, token)
		}
	}
	return rest
}

// take removes the first match from a list, and reports whether there was one.
func take[T any](list *[]T, match func(T) bool) bool {
	i := slices.IndexFunc(*list, match)
	if i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
	return i >= 0
}

// maxCodes bounds the codes that are compared one by one, and named.
const maxCodes = 20

func firstFew[T any](list []T) []T { return list[:min(len(list), maxCodes)] }

func (v *review) markup() {
	v.printf()
	if !markup.MayHaveCodes(v.Engine, v.row.Source) && !markup.MayHaveCodes(v.Engine, v.text) {
		return
	}

	source, target := marksOf(v.Engine, v.row.Source), marksOf(v.Engine, v.text)
	repaired := source.broken
	for _, raw := range firstFew(target.broken) {
		shared := take(&repaired, func(s string) bool { return s == raw })
		if raw == "@" {
			v.fault(shared, "broken-markup", `"@" starts a code, and the game cannot show it; write "＠" or remove it`)
		} else {
			v.fault(shared, "broken-markup", "%q starts like a code and is none; complete or remove it", raw)
		}
	}

	lost, added := firstFew(without(source.codes, target.codes)), firstFew(without(target.codes, source.codes))
	lost = slices.DeleteFunc(lost, func(code markup.Token) bool {
		swallowed := isOpenEnded(code.Raw) && take(&added, func(t markup.Token) bool { return strings.HasPrefix(t.Raw, code.Raw) })
		if swallowed {
			v.runIn(false, code.Raw)
			target.touched = slices.DeleteFunc(target.touched, func(s string) bool { return strings.HasPrefix(s, code.Raw) })
		}
		return swallowed
	})

	for _, code := range firstFew(target.touched) {
		v.runIn(slices.Contains(source.touched, code), code)
	}

	isClosing := func(t markup.Token) bool { return key(t) == "" }
	if source.open != "" {
		take(&added, isClosing)
	}

	colourRepaired := false
	for _, raw := range firstFew(repaired) {
		if !strings.Contains(strings.ToUpper(raw), "CLT") {
			take(&added, func(t markup.Token) bool {
				return strings.HasPrefix(strings.ToUpper(t.Raw), strings.ToUpper(strings.TrimSuffix(raw, "%")))
			})
			continue
		}

		// The tag may be mended, with the other half of its pair, or dropped with it.
		colourRepaired = true
		if !take(&added, func(t markup.Token) bool { return t.Kind == markup.Style && !isClosing(t) }) && source.strays > 0 {
			take(&lost, isClosing)
		}
		take(&added, isClosing)
	}

	if len(lost) > 0 {
		v.report(Error, "lost-markup", "the translation lacks %s; copy that from the source", spell(lost))
	}
	if len(added) > 0 {
		v.report(Error, "added-markup", "the translation adds %s; remove that, or spell it as the source does", spell(added))
	}

	if len(lost)+len(added) == 0 && (target.open != "" && source.open == "" || target.strays > source.strays) {
		v.fault(colourRepaired, "broken-markup", "the colour tags are out of order; put each %s after the tag that it closes", closing)
	}
}

func (v *review) runIn(shared bool, code string) {
	v.fault(shared, "run-in", "the text runs into %s, and the game would read it as part of that code; put a space or a quotation mark between them", code)
}

func spell(tokens []markup.Token) string {
	raw := make([]string, len(tokens))
	for i, token := range tokens {
		raw[i] = token.Raw
	}
	return strings.Join(raw, " ")
}

var conversion = regexp.MustCompile(`%%|%(?:\d\$)?[-+#0]?\d{0,2}(?:\.\d)?l{0,2}[diuxXfsc]`)

// conversions returns where text has printf's placeholders. "100%sure" has none.
func conversions(text string) [][]int {
	if !strings.Contains(text, "%") {
		return nil
	}
	return slices.DeleteFunc(conversion.FindAllStringIndex(text, -1), func(at []int) bool {
		return text[at[0]+1] == '%' || at[0] > 0 && '0' <= text[at[0]-1] && text[at[0]-1] <= '9'
	})
}

// pieces returns the tokens of text, with printf's placeholders as tokens too.
func pieces(family engine.Engine, text string) (tokens []markup.Token) {
	for token := range markup.Tokens(family, text) {
		if token.Kind == markup.Text {
			done := 0
			for _, at := range conversions(token.Raw) {
				tokens = append(tokens, markup.Token{Kind: markup.Text, Raw: token.Raw[done:at[0]]}, markup.Token{Kind: printed, Raw: token.Raw[at[0]:at[1]]})
				done = at[1]
			}
			token.Raw = token.Raw[done:]
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// printed is the kind of printf's placeholders.
const printed markup.Kind = "printf"

func (v *review) printf() {
	if !strings.Contains(v.row.Source, "%") {
		return
	}

	of := func(text string) []markup.Token {
		return slices.DeleteFunc(pieces(v.Engine, text), func(t markup.Token) bool { return t.Kind != printed })
	}

	source, target := of(v.row.Source), of(v.text)
	if len(source) == 0 || slices.Equal(source, target) {
		return
	}
	if numbered := strings.Contains(source[0].Raw, "$"); !numbered || len(without(source, target))+len(without(target, source)) > 0 {
		v.report(Error, "placeholder", "the game fills in %s; the translation needs just those, in that order", spell(firstFew(source)))
	}
}
