package check

import (
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/typeset"
)

// ShippedBoxes returns what the game holds for a row once it is built: a text for each box.
func (r *Rules) ShippedBoxes(row catalog.Row) []string {
	return r.SyntaxOf(row).Boxes(row.Source, r.Ship(row))
}

// hasRoomToSplit is false where a script may not become longer.
func (r *Rules) hasRoomToSplit() bool { return r.Engine.Growth == nil || r.Grow }

// split marks new boxes in the texts of a message's pieces, where they overflow.
func (r *Rules) split(box typeset.Box, syntax *markup.Syntax, pieces []catalog.Row, texts []string) []string {
	if !r.Split || !r.hasRoomToSplit() || syntax.OneBox() {
		return texts
	}

	maySplit := make([]bool, len(pieces))
	for i, piece := range pieces {
		maySplit[i] = piece.Splits
	}
	if !slices.Contains(maySplit, true) {
		return texts
	}

	if !r.Wrap {
		box.Width = 0
	}
	if box.Lines <= 0 || len(box.Widths(syntax, box.Wrap(syntax, strings.Join(texts, "")))) <= box.Lines {
		return texts
	}

	// Blank rows at the end would crowd the words out of the last box.
	if last := len(texts) - 1; maySplit[last] {
		texts = append(texts[:last:last], syntax.TrimEnd(pieces[last].Source, texts[last]))
	}
	return box.SplitPieces(syntax, texts, maySplit)
}

// boxMarks finds a new box that the game cannot have.
func (v *review) boxMarks(shipped []string) {
	if v.syntax.OneBox() || !markup.HasBoxMark(v.text) {
		return
	}

	hidesMark := func(token markup.Token) bool { return token.Kind != markup.NewBox && markup.HasBoxMark(token.Raw) }
	switch {
	case slices.ContainsFunc(v.syntax.Split(v.text), hidesMark):
		v.report(Error, "box", "%s stands inside a ruby or code; move it out", markup.BoxMark)
	case v.row.SplitsUnknown:
		v.report(Error, "box", "the project is from an earlier release, and does not know yet which lines can take a second box")
		v.suggest(remedy.Sync)
	case !v.row.Splits:
		v.report(Error, "box", "%s cannot take a second box; remove %s", v.what(), markup.BoxMark)
	case !v.hasRoomToSplit():
		v.report(Error, "box", "a second box makes the script longer, which is not allowed yet")
		v.suggest(remedy.SetGrow)
	case slices.ContainsFunc(v.syntax.Boxes("", strings.Join(shipped, "")), v.syntax.IsBlank):
		v.report(Error, "box", "a box would be empty; put %s only between words", markup.BoxMark)
	}
}

// what names the row by its kind.
func (v *review) what() string {
	if v.row.Box == engine.BoxDebate {
		return "a debate's statement"
	}

	switch engine.Kind(v.row.Kind) {
	case engine.KindChoice:
		return "a choice"
	case engine.KindName:
		return "a name"
	case engine.KindDialogue:
		return "this line"
	}
	return "text that is not dialogue"
}

// tooLong says how to mend a message that has more lines than its box.
func (v *review) tooLong(box typeset.Box) (advice string, mend remedy.Remedy) {
	const shorten = "; shorten it or remove a line break"

	pieces, _ := messageOf(v.row)
	switch {
	case v.row.SplitsUnknown && v.Split:
		return "; the project does not know yet which lines can take a second box", remedy.Sync
	case v.row.SplitsUnknown:
		return shorten, remedy.None
	case !slices.ContainsFunc(pieces, func(piece catalog.Row) bool { return piece.Splits }):
		return shorten + ", as " + v.what() + " cannot take a second box", remedy.None
	}

	splitting := *v.Rules
	splitting.Split, splitting.Grow = true, true
	overflows := func(text string) bool { return len(box.Widths(v.syntax, text)) > box.Lines }
	switch {
	case slices.ContainsFunc(v.syntax.Boxes("", splitting.Shown(v.row)), overflows):
		return shorten, remedy.None
	case v.Split:
		return "; a second box would make the script longer", remedy.SetGrow
	}
	return "", remedy.SetSplit
}
