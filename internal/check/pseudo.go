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
	return r.WithPseudo(row).Target
}

// WithPseudo returns the row with Pseudo as its target, and so for the other pieces
// of its message.
func (r *Rules) WithPseudo(row catalog.Row) catalog.Row {
	if row.Message == nil {
		row.Target = r.pseudoPiece(row)
		return row
	}

	// Each piece of a message takes the room that those before it have left.
	pieces, own := messageOf(row)
	message := &catalog.Message{}
	for i := range pieces {
		pieces[i].Target, pieces[i].State, pieces[i].Message = "", catalog.Translated, message
		message.Pieces = append(message.Pieces, &pieces[i])
	}

	for i := range pieces {
		pieces[i].Target = r.pseudoPiece(pieces[i])
	}
	return pieces[own]
}

func (r *Rules) pseudoPiece(row catalog.Row) string {
	tokens := pieces(r.SyntaxOf(row), row.Source)
	if row.Kind == string(engine.KindUnsure) || !slices.ContainsFunc(tokens, isVisible) {
		return ""
	}

	for i, token := range tokens {
		tokens[i].Raw = token.MapWords(func(words string) string { return strings.Map(r.accent, words) })
	}

	// A made-up text cannot follow the glossary, and a fuzzy row would have no errors.
	judge := *r
	judge.Glossary = nil
	row.State = catalog.Translated
	passes := func(target string) bool {
		row.Target = target
		return target != row.Source && !slices.ContainsFunc(judge.Row(row), func(f Finding) bool { return f.Severity == Error || f.Rule == limitRule })
	}

	length := 0
	for _, width := range (typeset.Box{}).Widths(r.SyntaxOf(row), row.Source) {
		length += width
	}

	// Try brackets with less and less padding first.
	brackets := r.drawable("[]", "()", "--")
	filler := " " + strings.Repeat(r.drawable("~", "-", "."), 5)
	for padding := length/3 + 1; padding > 0; padding /= 2 {
		tail := strings.Repeat(filler, padding/6+1)[:padding+1]
		if passes(decorate(tokens, brackets[:1], tail+brackets[1:], 0, false)) {
			return row.Target
		}
	}

	// Where there is no room, cut more and more, and at last make do with one mark.
	for _, ends := range [][2]string{{brackets[:1], brackets[1:]}, {r.drawable("*", "-"), ""}} {
		for cut := 0; cut <= 2*length; cut = max(1, cut*2) {
			if passes(decorate(tokens, ends[0], ends[1], cut, false)) || passes(decorate(tokens, ends[0], ends[1], cut, true)) {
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

	// In a double-byte code page an accented letter would be drawn full width, and a made-up
	// text is not worth a code.
	accented, ok := accents[c]
	if ok && !r.Coded && (target.IsUnicode() || target.Size(accented) == 1) && r.canDraw(accented) {
		return accented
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
	return r.Engine.ProjectFonts() == nil || r.Engine.Fonts.Common(c)
}

// drawable returns the first choice that the font has all of, or else the last.
func (r *Rules) drawable(choices ...string) string {
	for _, choice := range choices {
		if !strings.ContainsFunc(choice, func(c rune) bool { return !r.canDraw(c) }) {
			return choice
		}
	}
	return choices[len(choices)-1]
}

// decorate puts marks around what the tokens show, and makes room for each by
// cutting characters from the end of the words nearest to it, or of all words.
// At least one token must be visible.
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
