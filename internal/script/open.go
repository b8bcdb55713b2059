package script

import (
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/internal/fault"
	"github.com/vnkit/vnkit/internal/gamefs"
	"github.com/vnkit/vnkit/internal/task"
)

// Open returns the scripts that the engine would take from a file, folder or
// archive, with their game recognised. A damaged file is an error or, under
// keepGoing, a warning.
func Open(t task.Task, top *gamefs.File, options Options, keepGoing bool) (*Set, error) {
	listing := gamefs.Walk(top)
	set, err := Load(t, top, gamefs.Winners(listing.Files), options)
	if err != nil {
		return nil, err
	}
	damage := errors.Join(listing.Damage, set.Damage)
	switch {
	case len(set.Scripts) == 0 && damage != nil:
		return nil, damage
	case len(set.Scripts) == 0:
		return nil, fmt.Errorf("%s holds %s, and none is a known script or table", top.Where(), task.Count(len(listing.Files), "file"))
	case damage != nil && !keepGoing:
		return nil, errors.Join(damage, errors.New("add --keep-going to leave those files alone and work on the rest"))
	}
	for _, err := range fault.Split(damage) {
		t.Warnf("left out: %v", err)
	}
	return set, top.Blame(set.Recognise(t))
}
