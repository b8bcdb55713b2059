package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/typeset"
)

// BoxName returns the name of a row's box, or "" if it has none.
func BoxName(row catalog.Row) string {
	switch {
	case row.Box != "":
		return row.Box
	case row.Kind == string(engine.KindDialogue):
		return engine.BoxDialogue
	case row.Kind == string(engine.KindChoice):
		return engine.BoxChoice
	}
	return ""
}

// sourceBox returns a row's box as it measures the game's own text.
func (r *Rules) sourceBox(row catalog.Row) typeset.Box {
	if box, ok := r.Boxes[BoxName(row)]; ok {
		return box
	}

	box := r.Box
	if row.Kind != string(engine.KindDialogue) {
		box.Name, box.Width, box.Lines = "", 0, 0
	}
	return box
}

// BoxOf returns the box that a row is shown in, and whether that has a bound. A
// character that gets a look-alike is as wide as that.
func (r *Rules) BoxOf(row catalog.Row) (box typeset.Box, bounded bool) {
	plain := r.sourceBox(row)
	measure := plain.Ruler()

	box = plain
	box.Measure = func(c rune) int {
		if c <= unicode.MaxASCII {
			return measure(c) // It has no look-alike, and nearly every character is such.
		}
		if alike, ok := r.lookAlike(c); ok {
			return typeset.Box{Measure: measure}.TextWidth(alike)
		}
		return measure(c)
	}
	return box, box.Width > 0 || box.Lines > 0
}

// box finds a message that is too wide or too long for its box. Any of its pieces
// may be shortened, so each gets the finding.
func (v *review) box(shipped []string) {
	box, bounded := v.BoxOf(v.row)
	if !bounded {
		return
	}

	name := "the message"
	if len(shipped) > 1 {
		name = fmt.Sprintf("the message (%d pieces in one box)", len(shipped))
	}

	texts := v.syntax.Boxes(v.row.Source, strings.Join(shipped, ""))
	for i, text := range texts {
		if len(texts) > 1 {
			name = fmt.Sprintf("box %d of the message", i+1)
		}
		v.measure(box, name, text)
	}
}

// measure judges the text that is on screen at one time.
func (v *review) measure(box typeset.Box, name, text string) {
	widths := box.Widths(v.syntax, text)
	if widest := slices.Max(widths); box.Width > 0 && widest > box.Width {
		advice, mend := "", remedy.SetWrap
		if box.Unbroken {
			advice, mend = "; it has one line, so shorten the text", remedy.None
		} else if v.Wrap {
			advice, mend = "; wrapping found no place to break it, so break or shorten it", remedy.None
		}
		shared := slices.Max(v.sourceBox(v.row).Widths(v.syntax, wholeSource(v.row))) > box.Width
		v.overflow(box, shared, mend, "width", "line %d of %s is %d %s wide, and %s has %d%s",
			slices.Index(widths, widest)+1, name, widest, cmp.Or(box.Unit, "columns"), boxTitle(box), box.Width, advice)
	}

	if box.Lines > 0 && len(widths) > box.Lines {
		plain, source := v.sourceBox(v.row), wholeSource(v.row)
		if v.Engine.WrapsItself {
			source = plain.Wrap(v.syntax, source)
		}
		shared := len(plain.Widths(v.syntax, source)) > box.Lines
		advice, mend := v.tooLong(box)
		v.overflow(box, shared, mend, "lines", "%s takes %d lines, and %s has %d%s", name, len(widths), boxTitle(box), box.Lines, advice)
	}
}

// boxTitle calls a box as the settings do.
func boxTitle(box typeset.Box) string {
	if !box.Inferred && (box.Name == "" || box.Name == engine.BoxDialogue) {
		return "the box"
	}
	return fmt.Sprintf("the box %q", box.Name)
}

// overflow reports text that does not fit. A box that is only a guess stops no build.
func (v *review) overflow(box typeset.Box, shared bool, mend remedy.Remedy, rule, message string, args ...any) {
	if box.Inferred {
		v.report(Warning, rule, message+" (that size is inferred from the game's own text)", args...)
		v.suggest(cmp.Or(mend, remedy.SetBox))
		v.about(box.Name)
		return
	}

	v.fault(shared, rule, message, args...)
	v.suggest(mend)
}

// wholeSource returns the source of a row's message.
func wholeSource(row catalog.Row) (source string) {
	pieces, _ := messageOf(row)
	for _, piece := range pieces {
		source += piece.Source
	}
	return source
}
