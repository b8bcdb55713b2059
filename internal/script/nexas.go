package script

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

// In a nexas script, a use is at {unit, constant, instruction}. The instruction
// counts through start-up code and then code, and is unused if no code was seen
// to load the constant.
type nexas struct{ *nexasbin.Script }

const unused = -1

func (nexas) engine() engine.Engine { return engine.NeXAS }

func (d nexas) charset(named *charset.Charset) *charset.Charset {
	if d.Sized || d.Version != "" {
		return cmp.Or(named, charset.UTF8)
	}
	return named
}

func (d nexas) uses(s *Script) []use {
	traced := flow.Trace(d.Script, s.Game)
	uses := make([]use, 0, len(traced))
	loaded := make(map[[2]int]bool, len(traced))
	for _, u := range traced {
		loaded[[2]int{u.Unit, u.Constant}] = true
		uses = append(uses, d.use(s, u))
	}

	for unit := flow.Main; unit < len(d.Functions); unit++ {
		for i, raw := range flow.UnitOf(d.Script, unit).Constants {
			if !loaded[[2]int{unit, i}] {
				uses = append(uses, use{position: d.unitName(unit) + "c" + strconv.Itoa(i), kind: Unsure, raw: raw, note: "no code was seen to use this string", at: [3]int{unit, i, unused}})
			}
		}
	}
	return uses
}

func (d nexas) unitName(unit int) string {
	if unit == flow.Main {
		return ""
	}
	return fmt.Sprintf("f%d.", d.Functions[unit].ID)
}

func (d nexas) use(s *Script, traced flow.Use) use {
	unit := flow.UnitOf(d.Script, traced.Unit)
	u := use{position: d.unitName(traced.Unit), kind: kindOf(traced.Role), raw: unit.Constants[traced.Constant], at: [3]int{traced.Unit, traced.Constant, traced.At}}
	if traced.Startup {
		u.position += "s"
	} else {
		u.at[2] += len(unit.Startup)
	}

	u.position += strconv.Itoa(traced.At)
	if traced.Speaker >= 0 {
		u.speaker = s.Charset.Decode(unit.Constants[traced.Speaker])
	}

	switch {
	case u.kind == hidden:
	case traced.Joined != nil:
		u.note = "a piece of: " + joined(s, unit, traced.Joined)
	case traced.Role == engine.More:
		u.note = "continues the message before"
	case u.kind == Unsure && traced.Call >= 0:
		u.note = fmt.Sprintf("passed to call 0x%X; leave it if it names a file", traced.Call)
	case u.kind == Unsure:
		u.note = "stored, compared or returned; leave it if it names a file"
	}
	return u
}

func joined(s *Script, unit *nexasbin.Unit, pieces []int) string {
	shown := make([]string, len(pieces))
	for i, constant := range pieces {
		shown[i] = "(a value)"
		if constant >= 0 {
			shown[i] = fmt.Sprintf(`"%.100s"`, s.Charset.Decode(unit.Constants[constant]))
		}
	}
	return strings.Join(shown, " + ")
}

// rewrite replaces a constant where all its uses agree, and otherwise appends
// one and points the use at that.
func (d nexas) rewrite(_ *Script, uses []use, changes []change, _ Translation) (format.Script, error) {
	type constant [2]int
	unchanged := map[constant]int{}
	for _, u := range uses {
		unchanged[constant(u.at[:2])]++
	}

	for _, c := range changes {
		unchanged[constant(c.at[:2])]--
	}

	out := *d.Script
	out.Functions = slices.Clone(out.Functions)
	pools := map[int]map[string]int{} // the new strings of each unit
	for _, c := range changes {
		unit := flow.UnitOf(&out, c.at[0])
		if pools[c.at[0]] == nil {
			pools[c.at[0]] = map[string]int{}
			unit.Startup, unit.Code, unit.Constants = slices.Clone(unit.Startup), slices.Clone(unit.Code), slices.Clone(unit.Constants)
		}

		index, pooled := pools[c.at[0]][c.to]
		if old := constant(c.at[:2]); unchanged[old] == 0 {
			index, unit.Constants[old[1]] = old[1], c.to
			unchanged[old]++ // taken: a use that wants other text needs another
		} else if !pooled {
			index, unit.Constants = len(unit.Constants), append(unit.Constants, c.to)
		} else if unit.Constants[old[1]] == c.to {
			index = old[1]
		}

		pools[c.at[0]][c.to] = index
		if at := c.at[2]; at >= len(unit.Startup) {
			unit.Code[at-len(unit.Startup)].Operand = int32(index)
		} else if at != unused {
			unit.Startup[at].Operand = int32(index)
		}
	}
	return &out, nil
}
