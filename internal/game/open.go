package game

import (
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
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

// OpenScript reads one file and no other, as the chosen game or else as the one
// that fits it best. It returns nil for a file that is no script of that game.
func OpenScript(f *vfs.File, options ScriptOptions) (*Script, error) {
	if !NamedAsScript(f) {
		return nil, nil
	}

	s, err := (&Set{options: options}).parse(f)
	if err != nil || options.Game != nil && options.Game.Engine != s.Engine {
		return nil, err
	}
	s.assign(s.Engine.Recognise(s.Engine, []*engine.Reading{&s.Reading}, options.Game)[0])
	return s, nil
}

// Fitting returns the games that the script fits by itself, the likeliest first.
func (s *Script) Fitting() []*engine.Profile {
	return s.Engine.Recognise(s.Engine, []*engine.Reading{&s.Reading}, nil)
}

// Flaws says what in the script would go wrong in the game.
func (s *Script) Flaws() []string {
	if s.Format.Flaws == nil {
		return nil
	}
	return s.Format.Flaws(&s.Reading)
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
	if other.Format != s.Format {
		return nil, fmt.Errorf("it has the format %s, and not %s", other.Format.Name, s.Format.Name)
	}

	other.assign(s.Profile)
	if other.Format == s.Format {
		other.Leader, other.Followers = s.Leader, s.Followers
	}
	return other, nil
}
