package game

import (
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// OpenScripts returns the scripts that the engine would take from a file,
// folder or archive, with their game recognised. A damaged file is an error or,
// under keepGoing, a warning.
func OpenScripts(t task.Task, top *vfs.File, options ScriptOptions, keepGoing bool) (*Set, error) {
	listing := vfs.Walk(top)
	listing.Files = all.Winners(listing.Files)
	return OpenListing(t, top, listing, options, keepGoing)
}

// OpenListing is OpenScripts for chosen files below top.
func OpenListing(t task.Task, top *vfs.File, listing vfs.Listing, options ScriptOptions, keepGoing bool) (*Set, error) {
	set, err := ParseFiles(t, top, listing.Files, options)
	if err != nil {
		return nil, err
	}
	for _, f := range set.Other {
		if err := binio.CheckScriptSize(f.Size); err != nil && namedAsScript(f) {
			t.Warnf("left out: %w", f.Blame(err))
		}
	}

	damage := errors.Join(listing.Damage, set.Damage)
	switch {
	case len(set.Scripts) == 0 && damage != nil:
		return nil, damage
	case len(set.Scripts) == 0:
		return nil, fmt.Errorf("%s holds %s, and none is a known script or table", top.Where(), task.Count(len(listing.Files), "file"))
	case damage != nil && !keepGoing:
		return nil, errors.Join(damage, remedy.KeepGoing.Errorf("those files cannot be read, so nothing was done"))
	}
	for _, err := range fault.Split(damage) {
		t.Warnf("left out: %w", err)
	}

	return set, top.Blame(set.Recognise(t))
}

// With returns the script that data holds, to stand in the place of s.
func (s *Script) With(data []byte) (*Script, error) {
	other, err := s.set.probe(s.File, data)
	if err != nil {
		return nil, err
	}
	if other.Engine != s.Engine {
		return nil, fmt.Errorf("it is a script of the %s engine", other.Engine)
	}

	other.assign(s.Profile)
	return other, nil
}
