package script

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
)

// In a force script, a use is at {instruction}.
type force struct{ *forcebin.Script }

func (force) engine() engine.Engine                           { return engine.Force }
func (force) charset(named *charset.Charset) *charset.Charset { return named }

func (d force) uses(s *Script) []use {
	var uses []use
	call, args := -1, []forcebin.Instruction(nil) // the next call
	for i, in := range slices.Backward(d.Code) {
		if _, ok := in.Function(); ok {
			call, args = i, d.Arguments(i)
		}
		if in.Raw || in.Op != forcebin.OpPushString {
			continue
		}

		u := use{position: strconv.Itoa(i), kind: Unsure, raw: in.Text(), room: len(in.Data) - 1, at: [3]int{i}}
		if call >= 0 {
			function, _ := d.Code[call].Function()
			describeArgument(&u, s.Game, function, args, call-1-i)
		}
		uses = append(uses, u)
	}
	slices.Reverse(uses)
	return uses
}

// describeArgument fills in what the string's place before a call says of it.
func describeArgument(u *use, profile *engine.Profile, function uint8, args []forcebin.Instruction, position int) {
	if position < len(args) {
		u.kind = kindOf(profile.Call(int32(function)).Args.At(position))
	}
	switch {
	case u.kind == Unsure:
		u.note = fmt.Sprintf("comes before call 0x%02X; leave it if it names a file", function)
	case u.kind == Dialogue && position+1 < len(args) && args[position+1].Op == forcebin.OpPushInt:
		colour := args[position+1].Operand
		u.speaker, u.note = profile.Speakers[engine.Number{N: colour}], fmt.Sprintf("colour %d", colour)
	}
}

// rewrite keeps the size of every slot that is large enough, so that as little
// as possible moves.
func (d force) rewrite(s *Script, _ []use, changes []change, t Translation) (format.Script, error) {
	out := *d.Script
	out.Code = slices.Clone(d.Code)
	var errs []error
	larger := map[int]string{}
	for _, c := range changes {
		switch {
		case len(c.to) <= c.room:
			out.Code[c.at[0]].Data = c.to + strings.Repeat("\x00", c.room+1-len(c.to))
		case t.Grow && len(c.to) <= relocate.MaxString:
			larger[c.at[0]] = c.to + "\x00"
		default:
			tooLong := &TooLongError{len(c.to), c.room}
			if t.Grow {
				tooLong.Room = max(c.room, relocate.MaxString)
			}
			errs = append(errs, &LineError{s.File.EnginePath() + "#" + c.position, tooLong})
		}
	}

	if len(larger) == 0 {
		return &out, errors.Join(errs...)
	}
	grown, err := s.grow(&out, larger)
	return grown, errors.Join(append(errs, err)...)
}

// A TooLongError says that a translation does not fit a Baldr Force slot.
type TooLongError struct{ Size, Room int }

func (e *TooLongError) Error() string {
	remedy := "shorten it, or add --grow"
	if e.Size > relocate.MaxString {
		remedy = fmt.Sprintf("shorten it, as even --grow stops at %d", relocate.MaxString)
	}
	return fmt.Sprintf("the translation is %s too long: it takes %d, and the slot has room for %d; %s", task.Count(e.Size-e.Room, "byte"), e.Size, e.Room, remedy)
}
