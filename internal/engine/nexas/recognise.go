package nexas

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/flow"
)

// messageTypes are the arguments of the message call in every known game.
const messageTypes = "iiss"

// evidence is what a set of NeXAS scripts shows of its game.
type evidence struct {
	files   []*engine.Reading
	surveys []flow.Survey // empty for a table
	message int32         // the commonest call with messageTypes, or -1
}

// recognise returns the known games that fit, or else a profile that is inferred.
func recognise(family *engine.Engine, files []*engine.Reading, chosen *engine.Profile) []*engine.Profile {
	e := examine(files)
	if chosen != nil {
		return []*engine.Profile{e.infer(chosen)}
	}

	var fitting, partly []*engine.Profile
	for _, id := range family.Games {
		if id == anyGame {
			continue
		}

		profile := family.Profile(id)
		switch support, against := e.votes(profile); {
		case support == 0 || !e.explainsMessages(profile):
		case against*10 <= support:
			fitting = append(fitting, profile)
		default:
			partly = append(partly, profile)
		}
	}

	switch {
	case len(fitting) > 0:
		return fitting
	case len(partly) > 1: // The scripts of both games lie together.
		return partly
	}
	return []*engine.Profile{e.infer(family.Profile(anyGame))}
}

func examine(files []*engine.Reading) *evidence {
	e := &evidence{files: files, surveys: make([]flow.Survey, len(files))}
	_ = parallel.Each(len(files), func(i int) error {
		if d, ok := files[i].Text.(script); ok {
			e.surveys[i] = flow.Examine(d.Script)
		}
		return nil
	})

	counts := map[int32]int{}
	for _, survey := range e.surveys {
		for call, n := range survey.Calls {
			if call.Types == messageTypes {
				counts[call.ID] += n
			}
		}
	}
	e.message = commonest(counts, -1)
	return e
}

func commonest(counts map[int32]int, none int32) int32 {
	best, most := none, 0
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > most {
			best, most = key, counts[key]
		}
	}
	return best
}

// votes counts the files that speak for a profile, and against it.
func (e *evidence) votes(profile *engine.Profile) (support, against int) {
	for i, survey := range e.surveys {
		fits, misfits := callsAgainst(profile, survey)
		t, isTable := e.files[i].Text.(table)
		switch jump := profile.Opcodes["jump"]; {
		case survey.Jump != 0 && survey.Jump != jump, len(misfits) > len(fits), e.files[i].Text.Facts().Charset == charset.UTF8:
			against++
		case survey.Jump == jump, len(fits) > 0, isTable && t.rule(profile, e.files[i].File).Columns > 0:
			support++
		case showsMessages(survey):
			against++ // It uses a call that this profile does not know.
		}
	}
	return support, against
}

// callsAgainst sorts the calls that the profile gives strings to by whether
// they have strings there.
func callsAgainst(profile *engine.Profile, survey flow.Survey) (fits, misfits []int32) {
	for call := range survey.Calls {
		roles := profile.Call(call.ID).Args
		if len(roles) == 0 {
			continue
		}

		fit := true
		for i, role := range roles {
			fit = fit && (role == engine.RoleUnknown || role == engine.RoleFiles || i < len(call.Types) && call.Types[i] == 's')
		}

		if fit {
			fits = append(fits, call.ID)
		} else {
			misfits = append(misfits, call.ID)
		}
	}

	for id := range survey.Plain {
		if len(profile.Call(id).Args) > 0 {
			misfits = append(misfits, id)
		}
	}
	return fits, misfits
}

// explainsMessages keeps a game from passing as another on its jumps alone,
// which many share.
func (e *evidence) explainsMessages(profile *engine.Profile) bool {
	if e.message < 0 {
		return true
	}

	known := map[int32]bool{}
	for _, survey := range e.surveys {
		fits, _ := callsAgainst(profile, survey)
		for _, id := range fits {
			known[id] = true
			if len(known) > 2 || slices.Contains(profile.Call(id).Args, engine.RoleDialogue) {
				return true
			}
		}
	}
	return false
}

// infer returns base with whatever it lacks and the scripts show.
func (e *evidence) infer(base *engine.Profile) *engine.Profile {
	p := *base
	var found []string
	jumps := map[int32]int{}
	for i, survey := range e.surveys {
		if survey.Jump != 0 {
			jumps[survey.Jump]++
		}
		if base.ID == anyGame && e.files[i].Text.Facts().Charset == charset.UTF8 {
			p.Encoding.Charset = charset.UTF8 // Its tables do not show that.
		}
	}

	if _, pinned := p.Opcodes["jump"]; !pinned && len(jumps) > 0 {
		jump := commonest(jumps, 0)
		p.Opcodes = maps.Clone(p.Opcodes)
		maps.Copy(p.Opcodes, map[string]int32{"return": jump - 1, "jump": jump, "jump_zero": jump + 1, "jump_nonzero": jump + 2})
		found = append(found, fmt.Sprintf("jumps are 0x%X to 0x%X", jump, jump+2))
	}

	hasDialogue := func(c engine.Call) bool { return slices.Contains(c.Args, engine.RoleDialogue) }
	if e.message >= 0 && !slices.ContainsFunc(slices.Collect(maps.Values(p.Calls)), hasDialogue) {
		p.Calls = map[engine.Number]engine.Call{{N: e.message}: {Name: "message", Args: engine.Roles{engine.RoleUnknown, engine.RoleUnknown, engine.RoleSpeaker, engine.RoleDialogue}}}
		maps.Copy(p.Calls, base.Calls)
		found = append(found, fmt.Sprintf("the message call is 0x%X", e.message))
	}
	p.Inferred = strings.Join(found, ", and ")
	return &p
}

func showsMessages(survey flow.Survey) bool {
	for call := range survey.Calls {
		if call.Types == messageTypes {
			return true
		}
	}
	return false
}
