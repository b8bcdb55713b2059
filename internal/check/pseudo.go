package check

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/typeset"
)

var accents = map[rune]rune{'a': 'à', 'e': 'é', 'i': 'î', 'o': 'ó', 'u': 'ü', 'c': 'ç', 'n': 'ñ', 'A': 'À', 'E': 'É', 'O': 'Ö', 'U': 'Ü'}

// Pseudo returns a made-up translation, such as "[Hélló ~~]", in which Row
// finds no error. It is a third longer where there is room, and loses
// characters where there is none even for the brackets. It is empty for a row
// that is unsure, shows nothing, or cannot be changed without an error.
func (r *Rules) Pseudo(row catalog.Row) string {
	tokens := pieces(r.Engine.Markup, row.Source)
	if row.Kind == string(engine.KindUnsure) || !slices.ContainsFunc(tokens, isVisible) {
		return ""
	}

	for i, token := range tokens {
		tokens[i].Raw = token.MapWords(func(words string) string { return strings.Map(r.accent, words) })
	}

	judge := *r
	judge.Glossary, row.State = nil, catalog.Translated
	passes := func(target string) bool {
		row.Target = target
		return target != row.Source && !slices.ContainsFunc(judge.Row(row), func(f Finding) bool { return f.Severity == Error })
	}

	length := 0
	for _, width := range (typeset.Box{}).Widths(r.Engine.Markup, row.Source) {
		length += width
	}

	brackets, filler := r.drawable("[]", "()", "--"), " "+strings.Repeat(r.drawable("~", "-", "."), 5)
	for padding := length/3 + 1; padding > 0; padding /= 2 {
		if passes(decorate(tokens, brackets[:1], strings.Repeat(filler, padding/6+1)[:padding+1]+brackets[1:], 0, false)) {
			return row.Target
		}
	}

	for _, marks := range [][2]string{{brackets[:1], brackets[1:]}, {r.drawable("*", "-"), ""}} {
		for cut := 0; cut <= 2*length; cut = max(1, cut*2) {
			if passes(decorate(tokens, marks[0], marks[1], cut, false)) || passes(decorate(tokens, marks[0], marks[1], cut, true)) {
				return row.Target
			}
		}
	}
	return ""
}

func isVisible(token markup.Token) bool { return strings.TrimSpace(token.Plain()) != "" }

// accent also replaces what the encoding of targets lacks.
func (r *Rules) accent(c rune) rune {
	_, target := r.charsets()
	if accented, ok := accents[c]; ok && target.Size(accented) > 0 && r.canDraw(accented) {
		// In a double-byte code page an accented letter would be drawn full width.
		if target.IsUnicode() || target.Size(accented) == 1 {
			return accented
		}
	}

	if target.Size(c) == 0 {
		return '?'
	}
	return c
}

// canDraw goes, where the font is not known, by what all the engine's games have.
func (r *Rules) canDraw(c rune) bool {
	if r.Font != nil {
		return r.Font.Has(c)
	}
	return r.Engine.Fonts == nil || r.Engine.Fonts.Common(c)
}

// drawable returns the first choice that the font has all of, or else the last.
func (r *Rules) drawable(choices ...string) string {
	i := slices.IndexFunc(choices, func(text string) bool { return !strings.ContainsFunc(text, func(c rune) bool { return !r.canDraw(c) }) })
	if i < 0 {
		i = len(choices) - 1
	}
	return choices[i]
}

// decorate puts marks around what the tokens show, and makes room for each by
// cutting characters from the end of the words nearest to it, or of all words.
func decorate(tokens []markup.Token, before, after string, cut int, everywhere bool) string {
	tokens = slices.Clone(tokens)
	var visible, words []int
	for i, token := range tokens {
		if isVisible(token) {
			visible = append(visible, i)
			if token.Kind == markup.Text {
				words = append(words, i)
			}
		}
	}

	if len(visible) == 0 {
		return ""
	}
	if len(words) > 0 && !everywhere {
		words = []int{words[0], words[len(words)-1]}
	}

	for _, i := range words {
		kept := []rune(tokens[i].Raw)
		tokens[i].Raw = string(kept[:max(0, len(kept)-cut)])
	}

	tokens[visible[0]].Raw = before + tokens[visible[0]].Raw
	tokens[visible[len(visible)-1]].Raw += after
	var out strings.Builder
	for _, token := range tokens {
		out.WriteString(token.Raw)
	}
	return out.String()
}
