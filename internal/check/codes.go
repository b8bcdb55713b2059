package check

import (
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
	at := 0 // the end of the token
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

// meaning is equal for codes that mean the same, as the styles 4 and 04 do.
func meaning(token markup.Token) string {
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
		count[meaning(token)]++
	}

	for _, token := range a {
		count[meaning(token)]--
		if count[meaning(token)] < 0 {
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
	syntax := v.syntax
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

	// A lost or added tag explains the disorder, so that is not reported twice.
	disordered := (c.target.unclosed && !c.source.unclosed) || c.target.strays > c.source.strays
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
		swallowed := code.OpenEnded() && take(&c.added, func(t markup.Token) bool {
			return strings.HasPrefix(t.Raw, code.Raw)
		})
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
		if !take(&c.added, markup.Token.Opens) && c.source.strays > 0 {
			take(&c.lost, isClosing)
		}
		take(&c.added, isClosing)
	}
	return colour
}

func (v *review) runIn(shared bool, code string) {
	v.fault(shared, "run-in", "the text runs into %s, and the game would read it as part of that code; put a space or a quotation mark between them", code)
}

// spell lists tokens for a message.
func spell(tokens []markup.Token) string {
	raw := make([]string, len(tokens))
	for i, token := range tokens {
		raw[i] = token.Raw
	}
	return strings.Join(raw, " ")
}
