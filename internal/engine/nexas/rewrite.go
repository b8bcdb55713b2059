package nexas

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

// Rewrite replaces a constant where all its uses agree, and otherwise appends
// one and points the use at that.
func (s script) Rewrite(r *engine.Reading, uses []engine.Use, edits []engine.Edit) (format.Script, error) {
	needed := map[engine.Place]int{}
	for _, use := range uses {
		needed[use.Stored]++
	}
	for _, edit := range edits {
		needed[edit.Stored]--
	}

	out := *s.Script
	out.Functions = slices.Clone(out.Functions)
	editors := map[int]*unitEditor{}
	cutter := flow.NewCutter(s.Script, r.Profile)
	for _, edit := range edits {
		group := edit.Stored.Group
		if editors[group] == nil {
			editors[group] = newUnitEditor(flow.UnitOf(&out, group+flow.Main), needed)
		}
		editor := editors[group]
		editor.apply(edit)
		if len(edit.Boxes) == 1 {
			continue
		}

		cut, possible := cutter.CutAfter(flow.Site{Unit: group + flow.Main, At: edit.Site - len(editor.Startup)})
		if !possible {
			return nil, r.File.Blame(fmt.Errorf("the line at %s cannot take a second box", edit.Position))
		}
		editor.splits[cut.After] = split{cut, edit.Boxes[1:]}
	}

	for _, editor := range editors {
		editor.addBoxes(r.Profile)
	}
	return &out, nil
}

// A unitEditor changes the strings of one function, or of the main code.
type unitEditor struct {
	*nexasbin.Unit
	// needed counts the uses that rest on each constant as it is now.
	needed map[engine.Place]int
	// written has the constant that holds each new string.
	written map[string]int
	// splits is keyed by the instruction that each comes after.
	splits map[int]split
}

// newUnitEditor gives the unit copies of all that it shares with the original.
func newUnitEditor(unit *nexasbin.Unit, needed map[engine.Place]int) *unitEditor {
	unit.Startup = slices.Clone(unit.Startup)
	unit.Code = slices.Clone(unit.Code)
	unit.Constants = slices.Clone(unit.Constants)
	return &unitEditor{Unit: unit, needed: needed, written: map[string]int{}, splits: map[int]split{}}
}

func (e *unitEditor) apply(edit engine.Edit) {
	constant := e.constantFor(edit.Stored, edit.Boxes[0])
	e.written[edit.Boxes[0]] = constant

	if edit.Site >= len(e.Startup) {
		e.Code[edit.Site-len(e.Startup)].Operand = int32(constant)
	} else if edit.Site != unloaded {
		e.Startup[edit.Site].Operand = int32(constant)
	}
}

// constantFor returns a constant that holds text, the old one if it can be spared.
func (e *unitEditor) constantFor(old engine.Place, text string) int {
	_, written := e.written[text]
	switch {
	case e.needed[old] == 0:
		e.needed[old]++
		e.Constants[old.Index] = text
		return old.Index
	case written && e.Constants[old.Index] == text:
		return old.Index
	}
	return e.add(text)
}
