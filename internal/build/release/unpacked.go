package release

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/typedpath"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/patch"
)

// PatchesBeside lists the patches in a program's folder. For an installer that
// has none, as when it is started inside its zip, it returns the missing one.
func PatchesBeside(program string) (patches []string) {
	dir := filepath.Dir(program)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		// macOS leaves "._" companions on drives that are not its own.
		name := entry.Name()
		if names.Extension(name) == patch.Extension && !entry.IsDir() && !strings.HasPrefix(name, "._") {
			patches = append(patches, filepath.Join(dir, name))
		}
	}

	if name, ok := strings.CutPrefix(filepath.Base(program), installerPrefix); ok && len(patches) == 0 {
		return []string{filepath.Join(dir, strings.TrimSuffix(name, ".exe")+patch.Extension)}
	}
	return patches
}

// TypedFolder returns the folder that a player has typed, pasted, or dragged
// into a terminal. A file stands for its folder.
func TypedFolder(typed string) (dir string, ok bool) {
	path := typedpath.Read(typed)
	info, err := os.Stat(path)
	if err != nil {
		return "", false
	}
	if !info.IsDir() {
		path = filepath.Dir(path)
	}

	dir, err = filepath.Abs(path)
	return dir, err == nil
}

// GamesFor lists the folders that best fit a patch, which is read from file.
func GamesFor(file string, m patch.Manifest) []string {
	here := filepath.Dir(file)
	found, _ := install.Search(m, here, filepath.Dir(here))
	return found
}

// GameIn returns the patch's game, if it is at or inside a folder that a player has chosen.
func GameIn(dir string, m patch.Manifest) (located string, ok bool) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", false
	}

	// A patch that only adds files cannot tell its game from another folder.
	located = install.Locate(dir, m)
	found, _ := install.Find(m, dir)
	return located, found == located || len(m.Originals()) == 0
}
