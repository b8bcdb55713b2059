package patch

import (
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine/all"
)

// A Loss is a change that gives way to another patch's.
type Loss struct {
	Change
	To *Patch
}

// Stack lays the changes of some patches over each other, the last on top. It
// returns those that go into the game, in the same order, and those that lose.
// A change that a higher patch makes too is in neither list.
func Stack(patches ...[]Change) (won []Change, lost []Loss) {
	above := claims{exact: map[string]Change{}, within: map[string]Change{}, byName: map[string][]Change{}}
	for level, changes := range slices.Backward(patches) {
		var standing []Change
		for _, c := range changes {
			rival, same := above.rivalOf(c)
			if rival == nil {
				standing = append(standing, c)
			} else if !same {
				lost = append(lost, Loss{c, rival})
			}
		}

		if level > 0 {
			above.add(standing)
		}
		won = append(standing, won...)
	}
	return won, lost
}

// claims holds the changes that have won so far.
type claims struct {
	exact  map[string]Change // by folded path
	within map[string]Change // by the folded paths of the archives around them
	// byName has one change for each archive in a folder that holds an entry of that name.
	byName map[string][]Change
}

// name is the same for the entries among which the game picks one.
func (c Change) name() string {
	if c.Entry == "" {
		return names.Fold(c.File)
	}
	return names.Fold(path.Dir(c.File) + "/*" + path.Ext(c.File) + "/" + c.Entry)
}

func (s claims) add(changes []Change) {
	for _, c := range changes {
		paths := c.pathsDown()
		s.exact[names.Fold(paths[len(paths)-1])] = c
		for _, around := range paths[:len(paths)-1] {
			s.within[names.Fold(around)] = c
		}

		namesakes := s.byName[c.name()]
		if len(namesakes) == 0 || namesakes[len(namesakes)-1].outer != c.outer {
			s.byName[c.name()] = append(namesakes, c)
		}
	}
}

// rivalOf returns the patch that has taken c's place, and whether it does the same there.
func (s claims) rivalOf(c Change) (rival *Patch, same bool) {
	if len(s.exact) == 0 {
		return nil, false
	}

	paths := c.pathsDown()
	for i, path := range paths {
		if other, ok := s.exact[names.Fold(path)]; ok {
			return other.Patch, i == len(paths)-1 && other.result() == c.result()
		}
	}
	if other, ok := s.within[names.Fold(paths[len(paths)-1])]; ok {
		return other.Patch, false
	}

	for _, other := range s.byName[c.name()] {
		if c.excludes(other) {
			return other.Patch, false
		}
	}
	return nil, false
}

// excludes reports whether the game cannot show both of two changes that have
// one name and different paths.
func (c Change) excludes(other Change) bool {
	if names.Fold(c.File) == names.Fold(other.File) {
		return c.origin() != other.origin()
	}

	// The game takes an entry from one archive, and a PAK whole.
	agree := len(c.members)+len(other.members) == 0 && c.result() == other.result()
	return !agree && !c.Removes() && !other.Removes() && rankOf(c.File) != rankOf(other.File)
}

func rankOf(file string) int { return all.Rank(path.Base(file)) }

// Outranks reports whether the game takes an entry from the archive above, where
// both it and the one below hold that entry. They lie in one folder.
func Outranks(above, below string) bool {
	return names.Extension(above) == names.Extension(below) && rankOf(above) > rankOf(below)
}
