package project

import (
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog/foreign"
	"github.com/vnkit/vnkit/internal/game"
)

// interchangeGame returns the text as other tools' formats see it. With nil for
// scripts, they cannot open the game.
func (p *Project) interchangeGame(catalogs []*Catalog, scripts *lazyScripts) foreign.GameText {
	g := foreign.GameText{Engine: p.Profile.Engine}
	for _, c := range catalogs {
		if c.Path == game.NamesPath {
			g.Names = c.Rows
			continue
		}

		s := foreign.ScriptRows{Path: c.Path, Rows: c.Rows}
		if scripts != nil && len(c.Rows) > 0 && strings.HasPrefix(c.Rows[0].ID, c.Path+"#") {
			s.Open = func() (*game.Script, error) { return scripts.find(c.Path) }
		}
		g.Scripts = append(g.Scripts, s)
	}
	return g
}

// lazyScripts opens the game only for a format that cannot do without it.
type lazyScripts struct {
	project *Project
	task    task.Task

	once   sync.Once
	game   *game.Game
	err    error
	byPath map[string]*game.Script
}

func (l *lazyScripts) find(path string) (*game.Script, error) {
	l.once.Do(l.load)
	if l.err == nil && l.byPath[path] == nil {
		return nil, remedy.Sync.Errorf("the game has no %s", path)
	}
	return l.byPath[path], l.err
}

func (l *lazyScripts) load() {
	l.game, l.err = l.project.OpenGame(l.task)
	if l.err == nil {
		_, l.err = l.project.ApplyMod(l.task, l.game)
	}
	if l.err != nil {
		return
	}

	for _, s := range l.game.Set.Scripts {
		l.byPath[s.File.EnginePath()] = s
	}
}

func (l *lazyScripts) close() {
	if l.game != nil {
		l.game.Close()
	}
}
