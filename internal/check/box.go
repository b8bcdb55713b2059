package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/typeset"
)

// BoxOf returns the box that a row is shown in, if it has one. A character that
// gets a look-alike is as wide as that.
func (r *Rules) BoxOf(row catalog.Row) (box typeset.Box, bounded bool) {
	if row.Kind != string(engine.KindDialogue) {
		return typeset.Box{}, false
	}

	box = r.Box
	box.Measure = func(c rune) int {
		if alike, ok := r.lookAlike(c); ok {
			return r.Box.TextWidth(alike)
		}
		return r.Box.RuneWidth(c)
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

	widths := box.Widths(v.syntax, strings.Join(shipped, ""))
	if widest := slices.Max(widths); box.Width > 0 && widest > box.Width {
		advice, mend := "", remedy.SetWrap
		if v.Wrap {
			advice, mend = "; wrapping found no place to break it, so break or shorten it", remedy.None
		}
		shared := slices.Max(v.Box.Widths(v.syntax, v.wholeSource())) > box.Width
		v.fault(shared, "width", "line %d of %s is %d %s wide, and the box has %d%s",
			slices.Index(widths, widest)+1, name, widest, cmp.Or(box.Unit, "columns"), box.Width, advice)
		v.suggest(mend)
	}

	if box.Lines > 0 && len(widths) > box.Lines {
		source := v.wholeSource()
		if v.Engine.WrapsItself {
			source = v.Box.Wrap(v.syntax, source)
		}
		shared := len(v.Box.Widths(v.syntax, source)) > box.Lines
		v.fault(shared, "lines", "%s takes %d lines, and the box has %d; shorten it or remove a line break", name, len(widths), box.Lines)
	}
}

// wholeSource returns the source of the row's message.
func (v *review) wholeSource() (source string) {
	pieces, _ := messageOf(v.row)
	for _, piece := range pieces {
		source += piece.Source
	}
	return source
}
