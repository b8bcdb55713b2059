package script

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
)

// Recognise gives each script its game and its encoding.
func (set *Set) Recognise(t task.Task) error {
	for _, family := range []engine.Engine{engine.Danganronpa, engine.Force, engine.NeXAS} {
		scripts := slices.DeleteFunc(slices.Clone(set.Scripts), func(s *Script) bool { return s.Engine() != family })
		if len(scripts) == 0 {
			continue
		}

		chosen := set.options.Game
		if chosen != nil && chosen.Engine != family {
			if len(scripts) == len(set.Scripts) {
				return fmt.Errorf("these are scripts of the %s engine, which %s does not use; leave out --game or name another", family, chosen.ID)
			}
			chosen = nil
		}

		profile, err := choose(t, scripts, candidates(family, scripts, chosen))
		if err != nil {
			return err
		}

		set.Games = append(set.Games, profile)
		for _, s := range scripts {
			s.assign(profile)
		}
	}
	return nil
}

// candidates returns the profiles that fit the scripts.
func candidates(family engine.Engine, scripts []*Script, chosen *engine.Profile) []*engine.Profile {
	switch {
	case family == engine.NeXAS:
		return nexasCandidates(scripts, chosen)
	case chosen != nil:
		return []*engine.Profile{chosen}
	case family == engine.Danganronpa:
		return linCandidates(scripts)
	}
	return []*engine.Profile{engine.BuiltIn(plainProfiles[family])}
}

// choose takes the first candidate, unless another would read the text otherwise.
func choose(t task.Task, scripts []*Script, fitting []*engine.Profile) (*engine.Profile, error) {
	first := fitting[0]
	for _, other := range fitting[1:] {
		for _, s := range scripts {
			if !slices.EqualFunc(s.linesAs(first), s.linesAs(other), sameReading) {
				return nil, fmt.Errorf("both %s and %s fit, and they read %s differently; choose one with --game", first.ID, other.ID, s.File.EnginePath())
			}
		}
	}

	if first.Inferred != "" {
		t.Warnf("no profile says so, and it is inferred from the scripts that %s", first.Inferred)
	}
	return first, nil
}

func (s *Script) linesAs(profile *engine.Profile) []Line {
	trial := *s
	trial.assign(profile)
	return trial.Lines()
}

func sameReading(a, b Line) bool { return a.ID == b.ID && a.Kind == b.Kind && a.Speaker == b.Speaker }

func (s *Script) assign(profile *engine.Profile) {
	s.Game = profile
	s.Charset = cmp.Or(s.dialect.charset(s.set.options.Encoding), profile.Encoding.Charset)
}
