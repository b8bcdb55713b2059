package check

import (
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/engine/markup"
)

// cues finds a code that the source has before or after all its words, and that
// the translation has moved from there. One that is lost has its own finding.
func (v *review) cues() {
	if !v.syntax.MayHaveCodes(v.row.Source) {
		return
	}

	source, target := cuesOf(v.syntax, v.row.Source), cuesOf(v.syntax, v.text)
	lost := without(source.all, target.all)
	warn := func(edge string, was, now []markup.Token) {
		if moved := without(without(was, now), lost); len(moved) > 0 {
			v.report(Warning, "moved-markup", "the source has %s at its %s, and the game acts on it where it stands; move it back", spell(firstFew(moved)), edge)
		}
	}

	// Where the source has no words, its start is its end.
	if source.hasWords {
		warn("start", source.leading, target.leading)
		warn("end", source.trailing, target.trailing)
	}
}

// cuePlaces has the cues of a text, and those that no word comes before or after.
type cuePlaces struct {
	all, leading, trailing []markup.Token
	hasWords               bool
}

func cuesOf(syntax *markup.Syntax, text string) (c cuePlaces) {
	isWordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for token := range syntax.Tokens(text) {
		switch {
		case token.Rule != nil && token.Rule.Cue:
			c.all = append(c.all, token)
			c.trailing = append(c.trailing, token)
			if !c.hasWords {
				c.leading = append(c.leading, token)
			}
		case strings.ContainsFunc(token.Plain(), isWordy):
			c.hasWords, c.trailing = true, nil
		}
	}
	return c
}
