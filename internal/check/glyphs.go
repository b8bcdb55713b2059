package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Font says which characters the game will be able to draw.
type Font struct {
	Has       func(rune) bool
	LookAlike func(rune) (rune, bool)
	// Source names the font that a build draws missing glyphs from, if any.
	Source string
	// Debate is the font of debate statements. It is nil if they have none of their own.
	Debate *Font
}

func (f *Font) of(debate bool) *Font {
	if debate && f.Debate != nil {
		return f.Debate
	}
	return f
}

func inDebate(row catalog.Row) bool { return row.Box == engine.BoxDebate }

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
				seen[c] = true
				chars = append(chars, c)
			}
		}
	}
	return chars
}

func (v *review) glyphs() {
	font := v.Font.of(inDebate(v.row))
	missing := drawn(v.syntax, v.text, font.Has)
	if len(missing) == 0 {
		return
	}

	// A character that the source has too is named only if there is no other.
	inSource := drawn(v.syntax, v.row.Source, font.Has)
	own := slices.DeleteFunc(slices.Clone(missing), func(c rune) bool { return slices.Contains(inSource, c) })
	if len(own) > 0 && v.Tallied && v.row.State == catalog.Translated {
		return
	}
	if len(own) > 0 {
		missing = own
	}

	name := "font"
	if font != v.Font {
		name = "large font"
	}

	advice := ""
	if v.Font.Source != "" {
		advice = "; " + v.Font.Source + " cannot supply that, so choose another font"
	}
	v.fault(len(own) == 0, "glyph", "the game's %s lacks %s%s", name, font.describeMissing(missing), advice)
	v.suggest(remedy.SetFont)
	v.about(string(missing))
}

// maxNamed bounds a list of characters: a line in a foreign script lacks dozens.
const maxNamed = 20

// describeMissing lists characters, with their look-alikes if they are few.
func (f *Font) describeMissing(missing []rune) string {
	names := make([]string, min(len(missing), maxNamed))
	for i := range names {
		names[i] = charset.Describe(missing[i])
		if len(missing) <= 3 {
			if alike, ok := f.LookAlike(missing[i]); ok {
				names[i] += fmt.Sprintf(" (it has the look-alike %s)", charset.Describe(alike))
			}
		}
	}

	if len(missing) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(missing)-maxNamed)
	}
	return strings.Join(names, ", ")
}

// encodingRemedy is a font wherever one would bring codes with it.
func (r *Rules) encodingRemedy(target *charset.Charset) remedy.Remedy {
	if r.Engine.DrawsInCells && target.IsShiftJIS() && !r.Coded {
		return remedy.SetFont
	}
	return remedy.SetCharacters
}
