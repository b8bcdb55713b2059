package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Replace puts the script that data holds in the place of one of the set's, and returns it.
func (set *Set) Replace(old *Script, data []byte) (*Script, error) {
	s, err := old.With(data)
	if err != nil {
		return nil, err
	}
	set.Scripts[slices.Index(set.Scripts, old)] = s

	for _, follower := range s.Followers {
		follower.Leader = &s.Reading
	}
	if s.Leader != nil {
		if i := slices.Index(s.Leader.Followers, &old.Reading); i >= 0 {
			s.Leader.Followers[i] = &s.Reading
		}
	}

	set.analyseAnew(s.Engine)
	return s, nil
}

// NewScript reads a file that the game lacks as it reads its own. It returns nil
// for one that is no script of this game, and an error for one that is damaged.
func (g *Game) NewScript(f *vfs.File) (*Script, error) {
	if !NamedAsScript(f) {
		return nil, nil
	}

	s, err := g.Set.parse(f)
	if errors.Is(err, format.ErrCorrupt) && slices.Contains(g.Profile.Claims, f.Extension()) {
		return nil, err
	}
	if err != nil || s.Engine != g.Profile.Engine {
		return nil, nil
	}

	s.assign(g.Profile)
	return s, nil
}

// Add makes a script of NewScript one of the set's. Ids start with a script's path, so
// no two scripts may have the same.
func (set *Set) Add(s *Script) error {
	path := names.Fold(s.File.EnginePath())
	for _, other := range set.Scripts {
		if names.Fold(other.File.EnginePath()) == path {
			return fmt.Errorf("there is a script of this name already, at %s; replace that one, or choose another name", other.File.Where())
		}
	}

	set.Scripts = append(set.Scripts, s)
	if !s.Format.Data {
		set.names[stem(s.File.Base())] = true
	}
	set.analyseAnew(s.Engine)
	return nil
}

// analyseAnew forgets what the scripts showed about growing their text.
func (set *Set) analyseAnew(e *engine.Engine) {
	if e.Growth == nil {
		return
	}

	set.analyseLater(e)
	for _, s := range set.scriptsOf(e) {
		s.Analysis = set.analyses[e]
	}
}
