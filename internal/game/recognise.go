package game

import (
	"cmp"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
)

// Recognise gives each script its game and its encoding.
func (set *Set) Recognise(t task.Task) error {
	for _, e := range all.Engines {
		scripts := set.scriptsOf(e)
		if len(scripts) == 0 {
			continue
		}

		chosen := set.options.Game
		if chosen != nil && chosen.Engine != e {
			if len(scripts) == len(set.Scripts) {
				return remedy.Game.Errorf("these are scripts of the %s engine, which %s does not use", e, chosen.ID)
			}
			chosen = nil
		}
		profile, err := choose(t, scripts, e.Recognise(e, readings(scripts), chosen))
		if err != nil {
			return err
		}

		set.Games = append(set.Games, profile)
		if e.Growth != nil {
			set.analyseLater(e)
		}
		for _, s := range scripts {
			s.assign(profile)
		}
	}

	set.LinkTo(set)
	return nil
}

// analyseLater leaves the analysis of an engine's scripts until it is asked for.
func (set *Set) analyseLater(e *engine.Engine) {
	set.analyses[e] = sync.OnceValue(func() engine.Analysis { return e.Growth.Analyse(readings(set.scriptsOf(e))) })
}

// Fits reports whether the scripts would be taken for those of a profile's game
// if nobody had named one.
func (set *Set) Fits(profile *engine.Profile) bool {
	e := profile.Engine
	fitting := e.Recognise(e, readings(set.scriptsOf(e)), nil)
	return slices.ContainsFunc(fitting, func(other *engine.Profile) bool { return other.Base == profile.Base })
}

func (set *Set) scriptsOf(e *engine.Engine) []*Script {
	return slices.DeleteFunc(slices.Clone(set.Scripts), func(s *Script) bool { return s.Engine != e })
}

func readings(scripts []*Script) (files []*engine.Reading) {
	for _, s := range scripts {
		files = append(files, &s.Reading)
	}
	return files
}

// choose takes the first candidate, unless another would read the text otherwise.
func choose(t task.Task, scripts []*Script, fitting []*engine.Profile) (*engine.Profile, error) {
	first := fitting[0]
	for _, other := range fitting[1:] {
		for _, s := range scripts {
			if !slices.EqualFunc(s.linesAs(first), s.linesAs(other), sameReading) {
				return nil, remedy.Game.Errorf("both %s and %s fit, and they read %s differently", first.ID, other.ID, s.File.EnginePath())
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
	s.Profile = profile
	s.Charset = cmp.Or(s.Format.Charset, s.Engine.Charset, s.set.options.Encoding, s.Text.Facts().Charset, profile.Encoding.Charset)
	s.Analysis = s.set.analyses[s.Engine]
}

// Analysis returns what the scripts show about growing their text, or nil if
// they are of an engine whose text can grow freely.
func (set *Set) Analysis() engine.Analysis {
	for _, s := range set.Scripts {
		if s.Analysis != nil {
			return s.Analysis()
		}
	}
	return nil
}
