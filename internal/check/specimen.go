package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Specimen returns, by id, the text with which a script's first dialogue shows the letters.
// One line shows them all if it can take several boxes, and otherwise they go on in the
// lines after it. It also returns how many were shown.
func (r *Rules) Specimen(rows []catalog.Row, letters []rune) (texts map[string]string, shown int) {
	texts = map[string]string{}
	for _, row := range rows {
		tokens := pieces(r.SyntaxOf(row), row.Source)
		if row.Kind != string(engine.KindDialogue) || inDebate(row) || !slices.ContainsFunc(tokens, isWords) {
			continue
		}

		// The rest of a message would crowd the box that the letters fill.
		message, _ := messageOf(row)
		if slices.ContainsFunc(message, func(piece catalog.Row) bool { return texts[piece.ID] != "" }) {
			texts[row.ID] = withWords(tokens, " ")
			continue
		}

		var boxes []string
		for shown < len(letters) && (boxes == nil || row.Splits && r.hasRoomToSplit()) {
			text, n := r.fillBox(row, withWords(tokens, ""), letters[shown:])
			if n == 0 {
				break
			}
			boxes, shown = append(boxes, text), shown+n
		}
		if boxes != nil {
			texts[row.ID] = withWords(tokens, strings.Join(boxes, markup.BoxMark))
		}
	}
	return texts, shown
}

func isWords(token markup.Token) bool {
	return isVisible(token) && (token.Kind == markup.Text || token.Kind == markup.Ruby)
}

// withWords puts text in place of a line's words, and keeps its codes, such as its voice.
func withWords(tokens []markup.Token, text string) string {
	var out strings.Builder
	first := slices.IndexFunc(tokens, isWords)
	for i, token := range tokens {
		if i == first {
			out.WriteString(text)
		} else if token.Kind != markup.Text && token.Kind != markup.Ruby && token.Kind != markup.Break {
			out.WriteString(token.Raw)
		}
	}
	return out.String()
}

// fillBox returns the first n of the letters, as many as fit a row's box and slot beside its codes.
func (r *Rules) fillBox(row catalog.Row, codes string, letters []rune) (text string, n int) {
	box, _ := r.BoxOf(row)
	width, lines := cmp.Or(box.Width, 20*box.RuneWidth('n')), cmp.Or(box.Lines, 2)
	_, target := r.charsets()

	var out strings.Builder
	size, used, line := sizeIn(target, codes), 0, 1
	for _, c := range letters {
		next := string(c)
		if used > 0 && used+box.RuneWidth(c) > width {
			next, used, line = r.SyntaxOf(row).LineBreak+next, 0, line+1
		}

		used, size = used+box.RuneWidth(c), size+sizeIn(target, next)
		if line > lines || r.Engine.Growth.CheckSize(size, row.Room, r.Grow) != nil {
			break
		}
		out.WriteString(next)
		n++
	}
	return out.String(), n
}
