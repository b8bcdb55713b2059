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

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/vfs"
)

const gameChanged = "if a mod or a build was copied into the game, put the original files back; if it was updated, the project must follow"

// GameDir returns where this machine has the game, or "".
func (p *Project) GameDir() string { return p.local.GameDir }

// GameDirOf is GameDir for a project that is not in use, whose settings may be unreadable.
func GameDirOf(dir string) string {
	p := &Project{Dir: dir}
	p.ReadCache(localName, &p.local)
	return p.GameDir()
}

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

// CheckGameDir says why there is no game at the folder that a project has for it.
func CheckGameDir(dir string) error {
	if dir == "" {
		return remedy.GameDir.Errorf("this needs the game, and its folder on this machine is not known")
	}
	if _, err := os.Stat(dir); err != nil {
		return remedy.GameDir.Errorf("the game is not at %s", dir)
	}
	return nil
}

func (p *Project) openFolder(t task.Task) (*game.Folder, error) {
	if err := CheckGameDir(p.local.GameDir); err != nil {
		return nil, err
	}

	folder, err := game.Open(t, p.local.GameDir, game.Options{
		Scripts:  game.ScriptOptions{Game: p.Profile, Encoding: p.Config.Encoding.Charset},
		Names:    cmp.Or(p.Config.NameEncoding.Charset, p.Config.Encoding.Charset),
		Source:   p.Config.SourceLanguage,
		LeaveOut: p.Config.LeaveOut,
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
	if len(p.Lock.Files) == 0 {
		return ownFolder(folder)
	}
	if slices.ContainsFunc(p.Lock.Files, func(o Original) bool { return folder.Find(o.Path) != nil }) {
		return ""
	}

	for _, f := range folder.Mounted {
		if inner, ok := strings.CutSuffix(f.Path, "/"+p.Lock.Files[0].Path); ok {
			return inner
		}
	}
	return ""
}

// ownFolder returns the folder that a player would call the game's: the nearest
// around its archives that holds a program, or else the one that holds them all.
func ownFolder(folder *game.Folder) string {
	archives := folder.Archives()
	if len(archives) == 0 {
		return ""
	}

	common := path.Dir(archives[0].Path)
	for _, f := range archives {
		if dir := path.Dir(f.Path); strings.HasSuffix(dir, install.MacResources) {
			return dir
		}
		for common != "." && !strings.HasPrefix(f.Path, common+"/") {
			common = path.Dir(common)
		}
	}

	holdsProgram := map[string]bool{}
	for _, f := range folder.Files {
		if names.Extension(f.Path) == ".exe" {
			holdsProgram[path.Dir(f.Path)] = true
		}
	}

	for dir := common; dir != "."; dir = path.Dir(dir) {
		if holdsProgram[dir] {
			return dir
		}
	}
	if common == "." || holdsProgram["."] {
		return ""
	}
	return common
}

// OpenGame reads the files that the project was made from. Close it when done.
func (p *Project) OpenGame(t task.Task) (*game.Game, error) {
	folder, err := p.openFolder(t)
	if err != nil {
		return nil, err
	}

	differences, additions, err := p.compare(t, folder)
	for _, addition := range additions {
		t.Warn(addition)
	}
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
// Others are left out, since one may be an earlier build that is being tried, and
// additions tells of each.
func (p *Project) compare(t task.Task, folder *game.Folder) (differences, additions []error, err error) {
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

		if game.IsAmong(original.Path, p.Config.LeaveOut...) {
			differences = append(differences, remedy.Sync.Errorf("%s leaves out %s, which the project was made from", configName, original.Path))
		} else if f == nil {
			differences = append(differences, fmt.Errorf("%s has no %s, which the project was made from", folder.Dir(), original.Path))
		} else {
			found = append(found, f)
			expected = append(expected, original)
		}
	}

	for _, f := range folder.Mounted {
		if game.IsArchive(f) && !slices.Contains(found, f) {
			additions = append(additions, p.addition(f))
		}
	}

	folder.Mounted = found
	differing, err := p.differing(t, found, expected)
	for i, differs := range differing {
		if differs {
			differences = append(differences, fmt.Errorf("%s is not the file that the project was made from", found[i].Where()))
		}
	}
	return differences, additions, err
}

// Locate remembers the game's folder, if it holds the project's game. Whether
// that is the project's version is for a build or a sync to say.
func (p *Project) Locate(t task.Task, dir string) error {
	if err := p.SetGameDir(dir); err != nil {
		return err
	}

	folder, err := p.openFolder(t)
	if err != nil {
		return err
	}
	defer folder.Close()

	g, err := p.load(t.Quiet(), folder, true)
	if err != nil {
		return err
	}

	templates, _ := g.Set.Templates(t.Quiet()) // A line that cannot be read is for a sync to report.
	if err := p.refuseOtherGame(g, p.Lock.Scripts, templates); err != nil {
		return err
	}
	p.saveLocal(t)
	return nil
}
