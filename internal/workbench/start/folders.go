package start

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install/steam"
	"github.com/vnkit/vnkit/internal/project"
)

// A Folder is one on this computer.
type Folder struct {
	Name      string `json:"name"`
	Path      string `json:"path"`
	IsProject bool   `json:"is_project"`
}

func folderAt(dir string) Folder {
	return Folder{Name: filepath.Base(dir), Path: dir, IsProject: project.IsProject(dir)}
}

// A Listing is a folder, and the folders in it. It names no file.
type Listing struct {
	Folder
	// Parent is empty at the top of a drive.
	Parent  string   `json:"parent"`
	Folders []Folder `json:"folders"`
	// More counts the folders that are left out of a very long list.
	More int `json:"more"`
}

// List lists the nearest folder at or above a path, or the home folder for "".
// It leaves out hidden folders, whose paths can still be given.
func List(path string) (Listing, error) {
	home, _ := os.UserHomeDir()
	path = cmp.Or(path, home, string(filepath.Separator))
	if err := CheckWhole(path); err != nil {
		return Listing{}, err
	}

	dir := filepath.Clean(path)
	for !isFolder(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Listing{}, err
	}

	listing := Listing{Folder: folderAt(dir), Folders: []Folder{}}
	if parent := filepath.Dir(dir); parent != dir {
		listing.Parent = parent
	}

	for _, entry := range entries {
		inner := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".") || entry.Type().IsRegular() || !isFolder(inner):
		case len(listing.Folders) == limits.Folders:
			listing.More++
		default:
			listing.Folders = append(listing.Folders, folderAt(inner))
		}
	}

	slices.SortStableFunc(listing.Folders, func(a, b Folder) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return listing, nil
}

// MakeFolder makes a folder in one that exists, and lists it.
func MakeFolder(parent, name string) (Listing, error) {
	name = strings.TrimSpace(name)
	if err := cmp.Or(CheckWhole(parent), checkName(name)); err != nil {
		return Listing{}, err
	}

	dir := filepath.Join(parent, name)
	if err := os.Mkdir(dir, 0o777); err != nil {
		return Listing{}, err
	}
	return List(dir)
}

// CheckWhole refuses a relative path, since the page shows no folder for it to start from.
func CheckWhole(path string) error {
	if !filepath.IsAbs(path) {
		return task.Usagef("%q is not the whole path of a folder; start it with the drive, a slash or ~", path)
	}
	return nil
}

// checkName holds Windows' rules everywhere, since a team shares its folders.
func checkName(name string) error {
	const forbidden = `<>:"/\|?*`
	if !filepath.IsLocal(name) || strings.ContainsAny(name, forbidden) || strings.HasSuffix(name, ".") {
		return task.Usagef("%q cannot be a folder's name; give one that has none of %s and does not end in a dot", name, forbidden)
	}
	return nil
}

// Places lists where a search for a folder may start: the user's own folders,
// Steam's libraries, and the drives.
func Places() []Folder {
	var places []Folder
	add := func(name, dir string) {
		if isFolder(dir) && !slices.ContainsFunc(places, func(f Folder) bool { return f.Path == dir }) {
			places = append(places, Folder{Name: name, Path: dir})
		}
	}

	if home, err := os.UserHomeDir(); err == nil {
		add("Home", home)
		for _, name := range []string{"Desktop", "Documents", "Downloads"} {
			add(name, filepath.Join(home, name))
		}
	}

	games, _ := steam.Games()
	libraries := map[string]bool{}
	for _, game := range games {
		library := filepath.Dir(game)
		libraries[library] = true
		if len(libraries) == 1 {
			add("Steam", library)
		} else {
			add(fmt.Sprintf("Steam %d", len(libraries)), library)
		}
	}
	return append(places, drives()...)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
