package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install/steam"
	"github.com/vnkit/vnkit/internal/patch"
)

// fitScore is 0 for a folder with none of the patch's files, and highest for one
// that has them all in the right size. It reads no file. A backup counts only beside
// its file, as Steam leaves the backups when it uninstalls a game.
func fitScore(dir string, m patch.Manifest) (score int) {
	d, err := openDisk(task.Task{}, dir)
	if err != nil {
		return 0
	}
	defer d.root.Close()

	for _, want := range m.Originals() {
		path, err := d.spellingOf(want.Path)
		switch {
		case err == nil && !d.exists(path):
		case err == nil && (d.sizeOf(path) == want.Size || d.sizeOf(backupOf(path)) == want.Size):
			score += 3
		default:
			score++
		}
	}
	return score
}

func (d *disk) sizeOf(name string) int64 { return digest.StampOf(d.where(name)).Size }

func looksRight(dir string, m patch.Manifest) bool { return fitScore(dir, m) > 0 }

// MacResources is where a macOS bundle keeps a game's files.
const MacResources = "Contents/Resources"

// foldersInside lists dir, and the places in it where macOS keeps a game's files.
func foldersInside(dir string) []string {
	dirs := []string{dir, filepath.Join(dir, MacResources)}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if names.Extension(entry.Name()) == ".app" {
			dirs = append(dirs, filepath.Join(dir, entry.Name(), MacResources))
		}
	}
	return dirs
}

// firstInside returns the first wanted folder at or inside dir, or else dir.
func firstInside(dir string, wanted func(dir string) bool) string {
	dirs := foldersInside(dir)
	return dirs[max(slices.IndexFunc(dirs, wanted), 0)]
}

// Locate returns the folder at or inside dir that the patch's paths start from.
func Locate(dir string, m patch.Manifest) string {
	return firstInside(dir, func(dir string) bool { return looksRight(dir, m) })
}

func holdsState(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, patch.StateDir))
	return err == nil
}

// patchedFolder returns the folder at or inside dir that patches were installed in.
func patchedFolder(dir string) string { return firstInside(dir, holdsState) }

// pathFrom returns a slash path in inner as one in dir, which holds inner.
func pathFrom(dir, inner, path string) string {
	relative, _ := filepath.Rel(dir, inner)
	return filepath.ToSlash(filepath.Join(relative, path))
}

// Find returns the folder of the patch's game: one of near, or else the one in
// Steam's libraries that fits best.
func Find(m patch.Manifest, near ...string) (string, error) {
	found, searched := Search(m, near...)
	return onlyFolder("the game", found, searched)
}

// Search is Find for one who can choose among folders that fit equally well.
func Search(m patch.Manifest, near ...string) (found, searched []string) {
	for _, dir := range near {
		dir = Locate(dir, m)
		if looksRight(dir, m) {
			return []string{dir}, near
		}
	}

	folders, searched := steam.Games()
	var best []string
	bestScore := 1
	for _, dir := range folders {
		dir = Locate(dir, m)
		score := fitScore(dir, m)
		if score > bestScore {
			best, bestScore = []string{dir}, score
		} else if score == bestScore {
			best = append(best, dir)
		}
	}

	return best, slices.Concat(near, searched)
}

// FindPatched returns the game in Steam's libraries that has the patch of that
// name installed or, with no name, any patch. Failing that, it may be one that
// has only kept originals.
func FindPatched(name string) (string, error) {
	folders, searched := steam.Games()
	var found, keeping []string
	for _, dir := range folders {
		dir = patchedFolder(dir)
		if holdsState(dir) && isPatchedGame(dir, name) {
			found = append(found, dir)
		} else if name == "" && keepsOriginals(dir) {
			keeping = append(keeping, dir)
		}
	}

	if len(found) == 0 {
		found = keeping
	}
	return onlyFolder("a patched game", found, searched)
}

// keepsOriginals reports whether dir has the kept original of a file that is there.
func keepsOriginals(dir string) bool {
	return slices.ContainsFunc(keptIn(dir), func(k KeptOriginal) bool { return digest.StampOf(filepath.Join(dir, k.Path)) != digest.Stamp{} })
}

// isPatchedGame tells a game from what Steam leaves of one. A folder whose state
// is damaged or unsettled counts, so that the command can tell of that.
func isPatchedGame(dir, name string) bool {
	d, err := openDisk(task.Task{}, dir)
	if err != nil {
		return false
	}
	defer d.root.Close()

	state, err := d.loadState()
	if err != nil || state.next != nil {
		return true
	}

	return slices.ContainsFunc(state.record.Patches, func(p installedPatch) bool {
		return (name == "" || sameName(p.Name, name)) && d.holdsGameOf(p)
	})
}

// holdsGameOf reports whether any of the game's own files that a patch rests on
// is there. A patch that rests on none fits any folder.
func (d *disk) holdsGameOf(p installedPatch) bool {
	var paths []string
	for _, need := range p.Needs {
		paths = append(paths, need.Path)
	}
	for _, f := range p.Files {
		if f.Before != nil {
			paths = append(paths, f.Path)
		}
	}
	return len(paths) == 0 || slices.ContainsFunc(paths, d.exists)
}

// onlyFolder returns the one folder that a search found, or says why there is none.
func onlyFolder(sought string, found, searched []string) (string, error) {
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		errs := []error{fmt.Errorf("%s was not found in any of these places; give its folder", sought)}
		for _, place := range searched {
			errs = append(errs, errors.New("  "+place))
		}
		return "", errors.Join(errs...)
	}
	return "", fmt.Errorf("%s is in more than one place; give one of these folders: %s", sought, strings.Join(found, ", "))
}
