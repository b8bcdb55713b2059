package game

import (
	"slices"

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
// for one that is no script of this game.
func (g *Game) NewScript(f *vfs.File) *Script {
	if !NamedAsScript(f) {
		return nil
	}

	s, err := g.Set.parse(f)
	if err != nil || s.Engine != g.Profile.Engine {
		return nil
	}
	s.assign(g.Profile)
	return s
}

// Add makes a script of NewScript one of the set's.
func (set *Set) Add(s *Script) {
	set.Scripts = append(set.Scripts, s)
	if !s.Format.Data {
		set.names[stem(s.File.Base())] = true
	}
	set.analyseAnew(s.Engine)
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
