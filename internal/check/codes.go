package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// marks is the markup of one text. Breaks and ruby are the translator's to
// choose, so they are left out.
type marks struct {
	codes, broken []markup.Token
	// touched lists the open-ended codes that a letter or digit follows.
	touched []string
	// unclosed says that a colour is never closed, and strays counts closing
	// tags that close nothing.
	unclosed bool
	strays   int
}

func marksOf(syntax *markup.Syntax, text string) (m marks) {
	at := 0
	for token := range syntax.Tokens(text) {
		at += len(token.Raw)
		switch token.Kind {
		case markup.Broken:
			m.broken = append(m.broken, token)
		case markup.Style:
			m.codes = append(m.codes, token)
			if isClosing(token) && !m.unclosed {
				m.strays++
			}
			m.unclosed = !isClosing(token)
		case markup.Code, markup.Placeholder:
			if !token.Rule.Free {
				m.codes = append(m.codes, token)
			}
			if at < len(text) && strings.IndexByte(token.Rule.Absorbs, text[at]) >= 0 {
				m.touched = append(m.touched, token.Raw)
			}
		}
	}
	return m
}

func isClosing(token markup.Token) bool {
	return token.Kind == markup.Style && token.StyleNumber() == 0
}

func isOpening(token markup.Token) bool { return token.Kind == markup.Style && !isClosing(token) }

// key is equal for codes that mean the same, as the styles 4 and 04 do.
func key(token markup.Token) string {
	if token.Kind == markup.Style {
		return strconv.Itoa(token.StyleNumber())
	}
	return token.Raw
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

// markup compares the codes of the translation with those of the source.
func (v *review) markup() {
	syntax := v.Engine.Markup
	if !syntax.MayHaveCodes(v.row.Source) && !syntax.MayHaveCodes(v.text) {
		return
	}

	c := codeChanges{source: marksOf(syntax, v.row.Source), target: marksOf(syntax, v.text)}
	c.lost = firstFew(without(c.source.codes, c.target.codes))
	c.added = firstFew(without(c.target.codes, c.source.codes))
	repaired := v.brokenCodes(&c)
	v.runIns(&c)
	colourRepaired := c.allowRepairs(repaired)

	if len(c.lost) > 0 {
		v.report(Error, "lost-markup", "the translation lacks %s; copy that from the source", spell(c.lost))
	}
	if len(c.added) > 0 {
		v.report(Error, "added-markup", "the translation adds %s; remove that, or spell it as the source does", spell(c.added))
	}

	disordered := c.target.unclosed && !c.source.unclosed || c.target.strays > c.source.strays
	if disordered && len(c.lost)+len(c.added) == 0 {
		v.fault(colourRepaired, "broken-markup", "the colour tags are out of order; put each %s after the tag that it closes", syntax.StyleEnd)
	}
}

// codeChanges holds the differences in codes that are yet to be explained.
type codeChanges struct {
	source, target marks
	lost, added    []markup.Token
}

// brokenCodes reports those of the translation, and returns those of the source
// that it no longer has.
func (v *review) brokenCodes(c *codeChanges) (repaired []markup.Token) {
	repaired = c.source.broken
	for _, code := range firstFew(c.target.broken) {
		shared := take(&repaired, func(t markup.Token) bool { return t == code })
		if len(code.Raw) == 1 {
			v.fault(shared, "broken-markup", "%q starts a code, and the game cannot show it; write %q or remove it", code.Raw, width.Widen.String(code.Raw))
		} else {
			v.fault(shared, "broken-markup", "%q starts like a code and is none; complete or remove it", code.Raw)
		}
	}
	return repaired
}

// runIns reports the codes that text runs into. Such a code may seem lost, with
// a longer one added.
func (v *review) runIns(c *codeChanges) {
	c.lost = slices.DeleteFunc(c.lost, func(code markup.Token) bool {
		swallowed := code.OpenEnded() && take(&c.added, func(t markup.Token) bool { return strings.HasPrefix(t.Raw, code.Raw) })
		if swallowed {
			v.runIn(false, code.Raw)
			c.target.touched = slices.DeleteFunc(c.target.touched, func(s string) bool { return strings.HasPrefix(s, code.Raw) })
		}
		return swallowed
	})

	for _, code := range firstFew(c.target.touched) {
		v.runIn(slices.Contains(c.source.touched, code), code)
	}
}

// allowRepairs forgets the changes that mend the source's own faults. It
// reports whether a colour tag was among those.
func (c *codeChanges) allowRepairs(repaired []markup.Token) (colour bool) {
	if c.source.unclosed {
		take(&c.added, isClosing)
	}

	for _, code := range firstFew(repaired) {
		if code.Rule.MeantAs != markup.Style {
			meant := strings.ToUpper(strings.TrimSuffix(code.Raw, "%"))
			take(&c.added, func(t markup.Token) bool { return strings.HasPrefix(strings.ToUpper(t.Raw), meant) })
			continue
		}

		// The tag may be mended, with the other half of its pair, or dropped with it.
		colour = true
		if !take(&c.added, isOpening) && c.source.strays > 0 {
			take(&c.lost, isClosing)
		}
		take(&c.added, isClosing)
	}
	return colour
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
func pieces(syntax *markup.Syntax, text string) (tokens []markup.Token) {
	for token := range syntax.Tokens(text) {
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
		return slices.DeleteFunc(pieces(v.Engine.Markup, text), func(t markup.Token) bool { return t.Kind != printed })
	}

	source, target := of(v.row.Source), of(v.text)
	if len(source) == 0 || slices.Equal(source, target) {
		return
	}
	if numbered := strings.Contains(source[0].Raw, "$"); !numbered || len(without(source, target))+len(without(target, source)) > 0 {
		v.report(Error, "placeholder", "the game fills in %s; the translation needs just those, in that order", spell(firstFew(source)))
	}
}
