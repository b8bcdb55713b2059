package check

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Font says which characters the game will be able to draw.
type Font struct {
	Has       func(rune) bool
	LookAlike func(rune) (rune, bool)
	// Source names the font that a build draws missing glyphs from, if any.
	Source string
}

// Drawn returns the characters of text that need a glyph, each once.
func Drawn(syntax *markup.Syntax, text string) []rune {
	return drawn(syntax, text, func(rune) bool { return false })
}

func drawn(syntax *markup.Syntax, text string, skip func(rune) bool) (chars []rune) {
	seen := map[rune]bool{'\n': true, '\r': true}
	for token := range syntax.Tokens(text) {
		if token.Kind != markup.Text {
			continue
		}
		for _, c := range token.Raw {
			if !skip(c) && !seen[c] {
				chars, seen[c] = append(chars, c), true
			}
		}
	}
	return chars
}

func (v *review) glyphs() {
	const named = 20 // a line in a foreign script has dozens
	missing := drawn(v.Engine.Markup, v.text, v.Font.Has)
	if len(missing) == 0 {
		return
	}

	inSource := drawn(v.Engine.Markup, v.row.Source, v.Font.Has)
	own := slices.DeleteFunc(slices.Clone(missing), func(c rune) bool { return slices.Contains(inSource, c) })
	if len(own) > 0 {
		missing = own
	}

	list := ""
	for i, c := range missing[:min(len(missing), named)] {
		if i > 0 {
			list += ", "
		}

		list += charset.Describe(c)
		if len(missing) <= 3 {
			if alike, ok := v.Font.LookAlike(c); ok {
				list += fmt.Sprintf(" (it has the look-alike %s)", charset.Describe(alike))
			}
		}
	}

	if len(missing) > named {
		list += fmt.Sprintf(" and %d more", len(missing)-named)
	}

	if v.Font.Source != "" {
		list += "; " + v.Font.Source + " cannot supply that, so choose another font"
	}
	v.fault(len(own) == 0, "glyph", "the game's font lacks %s", list)
	v.suggest(remedy.SetFont)
}
