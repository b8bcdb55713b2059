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

// wantedFiles lists what the game must have.
func wantedFiles(m patch.Manifest) []patch.Need {
	wanted := slices.Clone(m.Needs)
	for _, f := range m.Files {
		if f.Before != nil {
			wanted = append(wanted, patch.Need{Path: f.Path, Hash: *f.Before})
		}
	}
	return wanted
}

// fitScore is 0 for a folder with none of the patch's files, and highest for one
// that has them all in the right size. It reads no file.
func fitScore(dir string, m patch.Manifest) (score int) {
	d, err := openDisk(task.Task{}, dir)
	if err != nil {
		return 0
	}
	defer d.root.Close()

	for _, want := range wantedFiles(m) {
		path, err := d.spellingOf(want.Path)
		switch {
		case err == nil && (d.sizeOf(path) == want.Size || d.sizeOf(backupOf(path)) == want.Size):
			score += 3
		case err != nil || d.exists(path):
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
	for _, dir := range near {
		dir = Locate(dir, m)
		if looksRight(dir, m) {
			return dir, nil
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

	switch len(best) {
	case 1:
		return best[0], nil
	case 0:
		errs := []error{errors.New("the game was not found in any of these places; give its folder")}
		for _, place := range slices.Concat(near, searched) {
			errs = append(errs, errors.New("  "+place))
		}
		return "", errors.Join(errs...)
	}
	return "", fmt.Errorf("the game is in more than one place; give one of these folders: %s", strings.Join(best, ", "))
}
