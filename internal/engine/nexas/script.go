package nexas

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
	"github.com/vnkit/vnkit/internal/engine/nexas/nexasasm"
)

var scriptFormat = &engine.Format{
	Name:       "nexasbin",
	Extensions: []string{".bin", ".binu8"},
	Listing:    nexasasm.Script,
	Conditions: conditions,
	Parse: func(data []byte) (engine.Text, error) {
		model, err := nexasbin.Parse(data)
		return script{model}, err
	},
}

// A script has a use for each instruction that loads a string constant. The
// use's Site counts through the unit's start-up code, and then its code.
type script struct{ *nexasbin.Script }

// unloaded is the Site of a constant that no code was seen to load.
const unloaded = -1

func placeOf(unit, constant int) engine.Place {
	return engine.Place{Group: unit - flow.Main, Index: constant}
}

func (s script) Facts() engine.Facts {
	facts := engine.Facts{Model: s.Script, Counts: map[string]int{"functions": len(s.Functions)}}
	for n := flow.Main; n < len(s.Functions); n++ {
		unit := flow.UnitOf(s.Script, n)
		facts.Counts["instructions"] += len(unit.Startup) + len(unit.Code)
		facts.Counts["strings"] += len(unit.Constants)
	}

	if s.Sized || s.Version != "" {
		facts.Charset = charset.UTF8
	}
	return facts
}

func (s script) Uses(r *engine.Reading) []engine.Use {
	traced := flow.Trace(s.Script, r.Profile)
	uses := make([]engine.Use, 0, len(traced))
	loaded := make(map[engine.Place]bool, len(traced))
	cutter := flow.NewCutter(s.Script, r.Profile)
	for _, load := range traced {
		loaded[placeOf(load.Unit, load.Constant)] = true
		use := s.useOf(r, load)
		if use.Kind == engine.KindDialogue {
			_, use.Splits = cutter.CutAfter(load.Site)
		}
		uses = append(uses, use)
	}

	for unit := flow.Main; unit < len(s.Functions); unit++ {
		for i, raw := range flow.UnitOf(s.Script, unit).Constants {
			if loaded[placeOf(unit, i)] {
				continue
			}
			uses = append(uses, engine.Use{
				Position: s.unitName(unit) + "c" + strconv.Itoa(i),
				Kind:     engine.KindUnsure,
				Raw:      raw,
				Note:     "no code was seen to use this string",
				Stored:   placeOf(unit, i),
				Site:     unloaded,
			})
		}
	}
	return uses
}

func conditions(r *engine.Reading, uses []engine.Use) []string {
	found := nexasasm.Conditions(r.Text.(script).Script, r.Profile, r.Charset)
	phrases := make([]string, len(uses))
	for i, use := range uses {
		phrases[i] = found[nexasasm.Load{Unit: use.Stored.Group + flow.Main, At: use.Site}]
	}
	return phrases
}

func (s script) unitName(unit int) string {
	if unit == flow.Main {
		return ""
	}
	return fmt.Sprintf("f%d.", s.Functions[unit].ID)
}

func (s script) useOf(r *engine.Reading, load flow.Use) engine.Use {
	unit := flow.UnitOf(s.Script, load.Unit)
	use := engine.Use{
		Position: s.unitName(load.Unit),
		Kind:     load.Role.Kind(),
		Raw:      unit.Constants[load.Constant],
		Note:     noteOn(r, unit, load),
		Stored:   placeOf(load.Unit, load.Constant),
		Site:     load.At,
		Message:  load.Message,
		Box:      boxOf(r.Profile, load),
	}

	if load.Startup {
		use.Position += "s"
	} else {
		use.Site += len(unit.Startup)
	}
	use.Position += strconv.Itoa(load.At)

	if load.Speaker >= 0 {
		use.Speaker = r.Charset.Decode(unit.Constants[load.Speaker])
	}
	return use
}

// boxOf names the box of a string that goes straight to a call. Choices and the
// usual messages have that of their kind.
func boxOf(profile *engine.Profile, load flow.Use) string {
	switch load.Role {
	case engine.RoleText, engine.RoleUnknown, engine.RoleDialogue:
		if load.Call >= 0 && profile.Call(load.Call).Name != "message" {
			return engine.ArgumentBox(load.Call, load.Argument)
		}
	}
	return ""
}

// noteOn tells the translator what the code shows of a string.
func noteOn(r *engine.Reading, unit *nexasbin.Unit, load flow.Use) string {
	switch kind := load.Role.Kind(); {
	case kind == engine.KindHidden:
		return ""
	case load.Joined != nil:
		return "a piece of: " + spellPieces(r, unit, load.Joined)
	case load.InVariable:
		return "a piece that is joined to other text in a variable, so the whole cannot be measured"
	case load.Role == engine.RoleMore && load.Continues:
		return engine.ContinuesNote
	case load.Role == engine.RoleMore:
		return "is added to a message that is not known, so the whole cannot be measured"
	case kind != engine.KindUnsure:
		return ""
	case load.Call >= 0:
		return fmt.Sprintf("passed to call 0x%X; leave it if it names a file", load.Call)
	}
	return "stored, compared or returned; leave it if it names a file"
}

func spellPieces(r *engine.Reading, unit *nexasbin.Unit, pieces []int) string {
	shown := make([]string, len(pieces))
	for i, constant := range pieces {
		shown[i] = "(a value)"
		if constant >= 0 {
			shown[i] = fmt.Sprintf(`"%.100s"`, r.Charset.Decode(unit.Constants[constant]))
		}
	}
	return strings.Join(shown, " + ")
}
