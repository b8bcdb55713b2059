package force

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/forceasm"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
)

var scriptFormat = &engine.Format{
	Name:       "forcebin",
	Extensions: []string{".bin"},
	Listing:    forceasm.Dialect,
	Parse: func(data []byte) (engine.Text, error) {
		model, err := forcebin.Parse(data)
		return script{model}, err
	},
}

// A script has its strings within its code. The Site of a use is the
// instruction that pushes it.
type script struct{ *forcebin.Script }

func (s script) Facts() engine.Facts {
	counts := map[string]int{"table_entries": len(s.Table), "instructions": len(s.Code)}
	return engine.Facts{Model: s.Script, Counts: counts, Irregular: s.WalkError}
}

// Uses walks backwards, so that it always knows the call that follows.
func (s script) Uses(r *engine.Reading) (uses []engine.Use) {
	call := -1
	var args []forcebin.Instruction
	for i, in := range slices.Backward(s.Code) {
		if _, ok := in.Function(); ok {
			call, args = i, s.Arguments(i)
		}
		if in.Raw || in.Op != forcebin.OpPushString {
			continue
		}

		use := engine.Use{Position: strconv.Itoa(i), Kind: engine.KindUnsure, Raw: in.Text(), Room: len(in.Data) - 1, Site: i}
		if call >= 0 {
			function, _ := s.Code[call].Function()
			describeArgument(&use, r.Profile, function, args, call-1-i)
		}
		if use.Kind == engine.KindDialogue && relocate.Movable(s.Script) == nil {
			_, _, use.Splits = s.statement(i)
		}
		uses = append(uses, use)
	}

	slices.Reverse(uses)
	for i := range uses {
		uses[i].Stored.Index = i
	}
	return uses
}

// describeArgument fills in what the string's place before a call says of it.
func describeArgument(use *engine.Use, profile *engine.Profile, function uint8, args []forcebin.Instruction, position int) {
	if position < len(args) {
		use.Kind = profile.Call(int32(function)).Args.At(position).Kind()
		if use.Kind == engine.KindText || use.Kind == engine.KindUnsure {
			use.Box = engine.ArgumentBox(int32(function), position)
		}
	}

	switch {
	case use.Kind == engine.KindUnsure:
		use.Note = fmt.Sprintf("comes before call 0x%02X; leave it if it names a file", function)
	case use.Kind == engine.KindDialogue && position+1 < len(args) && args[position+1].Op == forcebin.OpPushInt:
		colour := args[position+1].Operand
		use.Speaker = profile.Speakers[engine.Number{N: colour}]
		use.Note = fmt.Sprintf("colour %d", colour)
	}
}

// Rewrite keeps the size of every slot that is large enough, so that as little
// as possible moves.
func (s script) Rewrite(r *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := *s.Script
	out.Code = slices.Clone(s.Code)
	larger := map[int]string{}
	var repeats []relocate.Repeat
	for _, edit := range edits {
		if len(edit.Boxes) > 1 {
			repeats = append(repeats, s.repeat(r, edit))
		}

		text := edit.Boxes[0] + "\x00"
		if spare := edit.Room + 1 - len(text); spare >= 0 {
			out.Code[edit.Site].Data = text + strings.Repeat("\x00", spare)
		} else {
			larger[edit.Site] = text
		}
	}

	if len(larger)+len(repeats) == 0 {
		return &out, nil
	}
	return grow(r, &out, larger, repeats)
}

// grow gives strings larger slots, and further boxes. Reasons that concern the whole
// game do not name the script, so that each is reported once.
func grow(r *engine.Reading, model *forcebin.Script, slots map[int]string, repeats []relocate.Repeat) (*forcebin.Script, error) {
	if err := relocate.Movable(model); err != nil {
		return nil, r.File.Blame(err)
	}

	// A group in doubt is no error here, as the rules refuse whatever depends on one.
	rules, err := r.Analysis().(analysis).CautiousRules()
	if err != nil {
		return nil, err
	}
	grown, err := rules.Grow(model, slots, repeats...)
	if err == nil {
		return grown, nil
	}

	var errs []error
	for _, err := range fault.Split(err) {
		if _, ok := errors.AsType[relocate.Doubt](err); !ok {
			err = r.File.Blame(err)
		}
		errs = append(errs, err)
	}
	count := len(slots)
	for _, repeat := range repeats {
		if _, counted := slots[repeat.String]; !counted {
			count++
		}
	}
	summary := fmt.Errorf("%s cannot grow", task.Count(count, "string"))
	return nil, errors.Join(append(errs, r.File.Blame(summary))...)
}
