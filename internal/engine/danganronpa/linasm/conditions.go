package linasm

import (
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/structure"
)

// Conditions says, by the number of a string, under which choice or handler and which
// condition it is first shown. Of each it names the nearest.
func Conditions(s *lin.Script, p *engine.Profile) map[int]string {
	w := newWriter(Dialect.NewWriter(p, charset.UTF16), s)
	w.blocksOnly = true

	f := conditionFinder{newSourceWriter(w), map[int]string{}}
	f.visit(f.blocks, structure.Setting{})
	return f.found
}

type conditionFinder struct {
	*sourceWriter
	found map[int]string
}

func (f conditionFinder) visit(blocks []structure.Block, in structure.Setting) {
	for _, block := range blocks {
		if block.Kind == structure.Single {
			f.record(block.From, in)
		}

		for _, arm := range block.Arms {
			switch {
			case block.Kind == structure.Group:
				f.visitPart(block, arm, in)
			case arm.Test == structure.NoTest:
				f.visit(arm.Body, in.Under("unless", f.test(f.first(block.From))))
			default:
				f.visit(arm.Body, in.Under("if", f.test(f.first(block.From))))
			}
		}
	}
}

// stringAt returns the string that a step shows.
func (f conditionFinder) stringAt(at int) (int, bool) {
	return f.shown(f.first(at))
}

func (f conditionFinder) record(at int, in structure.Setting) {
	n, shows := f.stringAt(at)
	if _, seen := f.found[n]; shows && !seen {
		f.found[n] = in.String()
	}
}

func (f conditionFinder) visitPart(block structure.Block, arm structure.Arm, in structure.Setting) {
	switch p, number := f.partOf(block, arm); {
	case p.keyword != "option":
		in = structure.Setting{Choice: fmt.Sprintf("in the handler of %s %d", p.keyword, number)}
	case number == 18 || number == 253:
		in = structure.Setting{Choice: "after the time for a choice has run out"}
	case number < options:
		in = f.afterOption(arm, number, in)
	}
	f.visit(arm.Body, in)
}

// afterOption names an option by its text, which is itself under what the menu is under.
func (f conditionFinder) afterOption(arm structure.Arm, number byte, in structure.Setting) structure.Setting {
	at := arm.From
	for at < arm.To && f.stepIs(at, "style") {
		at++
	}

	label := fmt.Sprint(number)
	if n, shows := f.stringAt(at); shows {
		f.record(at, in)

		// Only its start is shown, and many options may share one long string.
		const enough = 1024
		raw := f.Strings[n].Text
		text := charset.UTF16.Decode(raw[:min(len(raw), enough)])
		text = styleOrBreak.ReplaceAllString(strings.ReplaceAll(text, "\n", " "), "")
		label = structure.OptionLabel(fmt.Sprintf("%q", strings.TrimSpace(text)))
	}
	return structure.AfterChoice([]string{label})
}
