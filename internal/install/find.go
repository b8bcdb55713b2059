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

// fit is 0 for a folder with none of the patch's files, and highest for one
// that has them all in the right size. It reads no file.
func fit(dir string, m patch.Manifest) (score int) {
	d, err := openDisk(task.Task{}, dir)
	if err != nil {
		return 0
	}
	defer d.root.Close()
	for _, want := range wantedFiles(m) {
		path, err := d.spell(want.Path)
		switch {
		case err == nil && (digest.StampOf(d.where(path)).Size == want.Size || digest.StampOf(d.where(backupOf(path))).Size == want.Size):
			score += 3
		case err != nil || d.exists(path):
			score++
		}
	}
	return score
}

func looksRight(dir string, m patch.Manifest) bool { return fit(dir, m) > 0 }

// MacResources is where a macOS bundle keeps a game's files.
const MacResources = "Contents/Resources"

// insides lists dir, and the places in it where macOS keeps a game's files.
func insides(dir string) []string {
	dirs := []string{dir, filepath.Join(dir, MacResources)}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if names.Extension(entry.Name()) == ".app" {
			dirs = append(dirs, filepath.Join(dir, entry.Name(), MacResources))
		}
	}
	return dirs
}

func firstInside(dir string, wanted func(dir string) bool) string {
	dirs := insides(dir)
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

func withState(dir string) string { return firstInside(dir, holdsState) }

// below returns a slash path in inner as one in dir, which holds inner.
func below(dir, inner, path string) string {
	relative, _ := filepath.Rel(dir, inner)
	return filepath.ToSlash(filepath.Join(relative, path))
}

// Find returns the folder of the patch's game: one of near, or else the one in
// Steam's libraries that fits best.
func Find(m patch.Manifest, near ...string) (string, error) {
	for _, dir := range near {
		if dir = Locate(dir, m); looksRight(dir, m) {
			return dir, nil
		}
	}
	folders, searched := steam.Games()
	var best []string
	most := 1
	for _, dir := range folders {
		dir = Locate(dir, m)
		if score := fit(dir, m); score > most {
			best, most = []string{dir}, score
		} else if score == most {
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
