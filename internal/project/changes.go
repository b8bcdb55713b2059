package project

// This file tells how the game on this machine differs from the one in the lock.

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// GameChanges says what a sync would have to follow. It reads no script, and
// returns nothing if this machine has no game.
func (p *Project) GameChanges(t task.Task) []error {
	folder, err := p.openFolder(t)
	if err != nil {
		return nil
	}
	defer folder.Close()

	differences, additions, _ := p.compare(t.Quiet(), folder)
	if len(differences) == 0 || p.local.GameDir == GameDirOf(p.Dir) {
		p.saveLocal(t.Quiet()) // A folder that may hold another game is not remembered.
	}

	for i, difference := range differences {
		differences[i] = remedy.Sync.Errorf("%w; %s", difference, gameChanged)
	}
	return append(differences, additions...)
}

// addition describes an archive that the game has gained.
func (p *Project) addition(archive *vfs.File) error {
	locked := map[string]bool{}
	for _, s := range p.Lock.Scripts {
		locked[names.Fold(s.Path)] = true
	}

	var copies []string
	for _, f := range vfs.Walk(archive).Files {
		if locked[names.Fold(f.EnginePath())] {
			copies = append(copies, f.EnginePath())
		}
	}

	effect := "is left out"
	if len(copies) > 0 {
		effect = fmt.Sprintf("can hide the translation of %s, such as %s", task.Count(len(copies), "script"), copies[0])
	}
	return remedy.Sync.Errorf("%s is not among the project's originals, and %s; if it is an earlier build, take it out before you try another, which it would hide; if a game update brought it, the project must follow", archive.Where(), effect)
}

// load reads the folder's scripts. Once a project exists its game is settled, so
// scripts that do not go with that are another game's.
func (p *Project) load(t task.Task, folder *game.Folder, keepGoing bool) (*game.Game, error) {
	g, err := folder.Load(t, keepGoing)
	if remedy.Of(err) == remedy.Game && len(p.Lock.Scripts) > 0 {
		return nil, remedy.GameDir.Errorf("%s holds another game than this project's: %v", folder.Dir(), err)
	}
	return g, err
}

// refuseOtherGame tells another game from an update of the project's own. Either
// may change most lines, but an update keeps its kind of script, and their names.
func (p *Project) refuseOtherGame(g *game.Game, before []LockedScript, templates []*game.Template) error {
	pathsNow, linesNow := map[string]bool{}, map[uint32]bool{}
	for _, text := range templates {
		pathsNow[names.Fold(text.Path)] = true
		for _, row := range text.Rows() {
			linesNow[lineHash(row.ID, row.Source)] = true
		}
	}

	before = slices.DeleteFunc(slices.Clone(before), func(s LockedScript) bool { return s.Path == game.NamesPath })
	var lines, keptLines, keptScripts int
	for _, s := range before {
		if pathsNow[names.Fold(s.Path)] {
			keptScripts++
		}
		for hash := range s.lines() {
			lines++
			if linesNow[hash] {
				keptLines++
			}
		}
	}

	if 2*keptLines >= lines || (4*keptScripts >= len(before) && g.Set.Fits(p.Profile)) {
		return nil
	}
	return remedy.OwnGame.Errorf("%s seems to hold another game than this project's: it has %d of its %s, and %d of its %s",
		g.Dir(), keptScripts, task.Count(len(before), "script"), keptLines, task.Count(lines, "line"))
}

// askAboutLoss asks before a sync that takes over a fifth of the translations out of the game.
func askAboutLoss(t task.Task, n Synced, o SyncOptions) error {
	lost := n.Fuzzy + n.Obsolete
	total := lost + n.Kept + n.Moved
	if 5*lost <= total || o.Force {
		return nil
	}
	return t.Ask(o.Consent, remedy.AcceptLoss.Errorf("the game's text has changed so much that this sync takes %d of %s out of it; they stay in the project, %d as drafts and %d as obsolete",
		lost, task.Count(total, "translation"), n.Fuzzy, n.Obsolete))
}
