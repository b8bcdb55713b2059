package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/vfs"
)

const gameChanged = "if a mod or a build was copied into the game, put the original files back; if it was updated, the project must follow"

// GameDir returns where this machine has the game, or "".
func (p *Project) GameDir() string { return p.local.GameDir }

// SetGameDir names the game's folder. It is remembered once it has been used.
func (p *Project) SetGameDir(dir string) (err error) {
	if dir != "" {
		p.local.GameDir, err = filepath.Abs(dir)
	}
	return err
}

// PristineFolder lists the game as it was before any patch, without comparing
// it to the lock. Close it when done.
func (p *Project) PristineFolder(t task.Task) (*game.Folder, error) { return p.openFolder(t) }

func (p *Project) openFolder(t task.Task) (*game.Folder, error) {
	if p.local.GameDir == "" {
		return nil, remedy.GameDir.Errorf("this needs the game, and its folder on this machine is not known")
	}
	if _, err := os.Stat(p.local.GameDir); err != nil {
		return nil, remedy.GameDir.Errorf("the game is not at %s", p.local.GameDir)
	}

	folder, err := game.Open(t, p.local.GameDir, game.Options{
		Scripts: game.ScriptOptions{Game: p.Profile, Encoding: p.Config.Encoding.Charset},
		Names:   cmp.Or(p.Config.NameEncoding.Charset, p.Config.Encoding.Charset),
		Source:  p.Config.SourceLanguage,
	})
	if err != nil {
		return nil, err
	}

	if inner := p.innerFolder(folder); inner != "" {
		folder.Close()
		p.local.GameDir = filepath.Join(p.local.GameDir, inner)
		return p.openFolder(t)
	}
	return folder, nil
}

// innerFolder returns where the game's paths start, if that is further down:
// in a macOS bundle, or when a folder above the game was named. A patch with
// the longer paths would fit no player's game.
func (p *Project) innerFolder(folder *game.Folder) string {
	if slices.ContainsFunc(p.Lock.Files, func(o Original) bool { return folder.Find(o.Path) != nil }) {
		return ""
	}

	for _, f := range folder.Mounted {
		if len(p.Lock.Files) > 0 {
			if inner, ok := strings.CutSuffix(f.Path, "/"+p.Lock.Files[0].Path); ok {
				return inner
			}
		} else if dir := path.Dir(f.Path); game.IsArchive(f) && strings.HasSuffix(dir, install.MacResources) {
			return dir
		}
	}
	return ""
}

// OpenGame reads the files that the project was made from. Close it when done.
func (p *Project) OpenGame(t task.Task) (*game.Game, error) {
	folder, err := p.openFolder(t)
	if err != nil {
		return nil, err
	}

	differences, err := p.compare(t, folder)
	if err == nil && len(differences) > 0 {
		err = errors.Join(append(differences, remedy.Sync.Errorf(gameChanged))...)
	}

	var g *game.Game
	if err == nil {
		g, err = folder.Load(t.Quiet(), true) // Init has given the warnings already.
	}
	if err != nil {
		folder.Close()
		return nil, err
	}

	p.saveLocal(t)
	return g, nil
}

// compare mounts only the locked files, and says how they differ from the lock.
// Others are left out, since one may be an earlier build that is being tried.
func (p *Project) compare(t task.Task, folder *game.Folder) (differences []error, err error) {
	var found []*vfs.File
	var expected []Original
	for _, original := range p.Lock.Files {
		f := folder.Find(original.Path)
		if f == nil {
			// The project may have been made from a folder further up.
			if i := slices.IndexFunc(folder.Mounted, func(f *vfs.File) bool { return f.Base() == filepath.Base(original.Path) }); i >= 0 {
				f = folder.Mounted[i]
			}
		}

		if f == nil {
			differences = append(differences, fmt.Errorf("%s has no %s, which the project was made from", folder.Dir(), original.Path))
		} else {
			found = append(found, f)
			expected = append(expected, original)
		}
	}

	for _, f := range folder.Mounted {
		if game.IsArchive(f) && !slices.Contains(found, f) {
			t.Warn(remedy.Sync.Errorf("%s is not among the project's originals, and is left out; if it is an earlier build, take it out before you try another, which it would hide; if a game update brought it, the project must follow", f.Where()))
		}
	}

	folder.Mounted = found
	hashed, err := p.hash(t, found)
	for i, now := range hashed {
		if now.SHA256 != expected[i].SHA256 {
			differences = append(differences, fmt.Errorf("%s is not the file that the project was made from", found[i].Where()))
		}
	}
	return differences, err
}

// Locate remembers the game's folder, if it holds a game. Whether that is the
// project's version is for a build or a sync to say.
func (p *Project) Locate(t task.Task, dir string) error {
	if err := p.SetGameDir(dir); err != nil {
		return err
	}

	folder, err := p.openFolder(t)
	if err != nil {
		return err
	}
	defer folder.Close()

	_, err = folder.Load(t.Quiet(), true)
	if err == nil {
		p.saveLocal(t)
	}
	return err
}
