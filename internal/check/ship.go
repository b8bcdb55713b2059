package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// Ship returns the text that goes into the game for a row, whatever its state.
// It is empty if the source stays, and has a markup.BoxMark before each further box.
func (r *Rules) Ship(row catalog.Row) string {
	pieces, own := r.shipMessage(row)
	return pieces[own]
}

// Shown returns the whole message that a row is part of, as a player will get it.
func (r *Rules) Shown(row catalog.Row) string {
	pieces, own := r.shipMessage(row)
	pieces[own] = cmp.Or(pieces[own], row.Source)
	return strings.Join(pieces, "")
}

// messageOf returns the pieces of a row's message, and the row's place among them.
// The row counts as it is given, so it may be a draft.
func messageOf(row catalog.Row) (pieces []catalog.Row, own int) {
	if row.Message == nil {
		return []catalog.Row{row}, 0
	}

	for i, other := range row.Message.Pieces {
		piece := *other
		if piece.ID == row.ID {
			piece, own = row, i
		} else if piece.State == catalog.Fuzzy {
			piece.Target = ""
		}
		pieces = append(pieces, piece)
	}
	return pieces, own
}

// shipMessage returns the text of each piece of a row's message, and the row's
// place among them. The row's own is empty if it has no translation.
func (r *Rules) shipMessage(row catalog.Row) (texts []string, own int) {
	pieces, own := messageOf(row)
	syntax := r.SyntaxOf(row)

	texts = make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = r.typed(piece)
	}
	untranslated := texts[own] == ""

	changed := make([]bool, len(pieces))
	for i, piece := range pieces {
		texts[i] = cmp.Or(texts[i], piece.Source)
		changed[i] = texts[i] != piece.Source
		pieces[i].Splits = piece.Splits && changed[i] // A source ships as it is.
	}

	wrapped := syntax.TrimAtBoxes(texts)
	if box, bounded := r.BoxOf(row); bounded && slices.Contains(changed, true) {
		wrapped = r.split(box, syntax, pieces, wrapped)
		if r.Wrap {
			wrapped = box.WrapPieces(syntax, wrapped)
		}
	}

	for i := range texts {
		// Look-alikes come last, so that a no-break space still holds its words
		// together. A piece of spaces must not vanish, or its source would stay.
		if changed[i] {
			texts[i] = cmp.Or(replace(syntax, wrapped[i], r.lookAlike), " ")
		} else if i != own && r.Engine.WrapsItself {
			texts[i] = wrapped[i] // Its source ships as it is, and the game breaks it.
		}
	}

	if untranslated {
		texts[own] = ""
	}
	return texts, own
}

// typed returns a row's target with the engine's line breaks and the stand-ins.
func (r *Rules) typed(row catalog.Row) string {
	syntax := r.SyntaxOf(row)
	text := syntax.Conform(row.Source, row.Target)
	if text == row.Source || len(r.StandIns) == 0 {
		return text
	}
	return replace(syntax, text, r.standIn)
}

func (r *Rules) standIn(c rune) (string, bool) {
	text, ok := r.StandIns[c]
	return text, ok
}

// replace changes characters in the words of text, and leaves its codes alone.
func replace(syntax *markup.Syntax, text string, by func(rune) (string, bool)) string {
	if !strings.ContainsFunc(text, func(c rune) bool { _, ok := by(c); return ok }) {
		return text
	}

	inWords := func(words string) string {
		var out strings.Builder
		for _, c := range words {
			if other, ok := by(c); ok {
				out.WriteString(other)
			} else {
				out.WriteRune(c)
			}
		}
		return out.String()
	}

	var out strings.Builder
	for _, token := range pieces(syntax, text) {
		out.WriteString(token.MapWords(inWords))
	}
	return out.String()
}
