package game

import (
	"maps"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Characters returns those that a Shift-JIS font shows for any string of the game, offered
// or not, in the scripts that win and in those that they hide.
func (g *Game) Characters(t task.Task) (map[rune]bool, error) {
	hidden, err := g.CharactersIn(t, g.Shadowed)
	if err != nil {
		return nil, err
	}

	chars := charactersOf(g.Set.Scripts)
	maps.Copy(chars, hidden)
	return chars, nil
}

// CharactersIn is Characters for those of some other files that are scripts of this game.
func (g *Game) CharactersIn(t task.Task, files []*vfs.File) (map[rune]bool, error) {
	set, err := ParseFiles(t.Quiet(), nil, files, ScriptOptions{Game: g.Profile})
	if err != nil {
		return nil, err
	}

	set.Scripts = slices.DeleteFunc(set.Scripts, func(s *Script) bool { return s.Engine != g.Profile.Engine })
	if err := set.Recognise(t.Quiet()); err != nil {
		return nil, err
	}
	return charactersOf(set.Scripts), nil
}

func charactersOf(scripts []*Script) map[rune]bool {
	var mu sync.Mutex
	all := map[rune]bool{}
	_ = parallel.Each(len(scripts), func(i int) error {
		s, own := scripts[i], map[rune]bool{}
		for _, use := range s.Text.Uses(&s.Reading) {
			if !charset.IsASCII(use.Raw) {
				for _, c := range charset.ShiftJIS.Decode(use.Raw) {
					own[c] = true
				}
			}
		}

		mu.Lock()
		defer mu.Unlock()
		maps.Copy(all, own)
		return nil
	})
	return all
}
