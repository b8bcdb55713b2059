package script

import (
	"errors"
	"fmt"
	"sync"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
)

// jumps holds the one analysis of a set's Baldr Force scripts.
type jumps struct {
	once   sync.Once
	report relocate.Report
}

// Jumps returns what the set's Baldr Force scripts, and their profile, say of
// their jumps. It needs Recognise.
func (set *Set) Jumps() relocate.Report {
	set.jumps.once.Do(func() {
		var scripts []relocate.Named
		var profile *engine.Profile
		for _, s := range set.Scripts {
			if d, ok := s.dialect.(force); ok {
				scripts, profile = append(scripts, relocate.Named{Name: s.File.Where(), Script: d.Script}), s.Game
			}
		}
		set.jumps.report = relocate.Analyze(scripts, profile)
	})
	return set.jumps.report
}

// GrowthRules returns the rules for the set's Baldr Force scripts. Groups in
// doubt are no error here: the rules refuse whatever depends on one.
func (set *Set) GrowthRules() (relocate.Rules, error) { return set.Jumps().CautiousRules() }

// grow gives strings larger slots. Reasons that concern the whole game do not
// name the script, so that each is reported once.
func (s *Script) grow(model *forcebin.Script, slots map[int]string) (*forcebin.Script, error) {
	if err := relocate.Movable(model); err != nil {
		return nil, s.File.Blame(err)
	}

	rules, err := s.set.GrowthRules()
	if err != nil {
		return nil, err
	}

	grown, err := rules.Grow(model, slots)
	if err == nil {
		return grown, nil
	}

	var errs []error
	for _, err := range fault.Split(err) {
		if _, ok := errors.AsType[relocate.Doubt](err); !ok {
			err = s.File.Blame(err)
		}
		errs = append(errs, err)
	}
	return nil, errors.Join(append(errs, s.File.Blame(fmt.Errorf("%s cannot grow", task.Count(len(slots), "string"))))...)
}

// WarnIfGrown says what was relocated. files holds the new scripts, or nil.
func (set *Set) WarnIfGrown(t task.Task, files [][]byte) {
	grown := 0
	for i, s := range set.Scripts {
		if s.Engine() == engine.Force && int64(len(files[i])) > s.File.Size {
			grown++
		}
	}

	if grown > 0 {
		t.Warnf("%s grew; relocated: %s", task.Count(grown, "script"), set.Jumps().Relocated())
		for _, warning := range append(set.Jumps().Overruled(), relocate.Caveat) {
			t.Warnf("%s", warning)
		}
	}
}
