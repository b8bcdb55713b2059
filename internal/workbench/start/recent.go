// Package start has what the workbench offers before a project is open: recent
// projects, the games in Steam, and the folders of this computer.
package start

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/base/userconfig"
	"github.com/vnkit/vnkit/internal/project"
)

const (
	recentName    = "recent.json"
	recentVersion = 1
	mostRecent    = 12
)

type recentFile struct {
	Version int `json:"version"`
	// Projects holds their folders, the latest first.
	Projects []string `json:"projects"`
}

// A RecentProject is one that has been open on this computer.
type RecentProject struct {
	Folder
	// Missing says that it is no longer there, as when its drive is unplugged.
	Missing bool `json:"missing"`
}

// Recent lists the projects that were last open, the latest first.
func Recent() ([]RecentProject, error) {
	_, dirs, err := readRecent()
	projects := []RecentProject{}
	for _, dir := range dirs {
		projects = append(projects, RecentProject{folderAt(dir), !project.IsProject(dir)})
	}
	return projects, err
}

// Remember puts a project first among the recent ones.
func Remember(dir string) error {
	dir = filepath.Clean(dir)
	return changeRecent(func(dirs []string) []string { return append([]string{dir}, without(dirs, dir)...) })
}

// Forget takes a project off the list, and leaves its files alone.
func Forget(dir string) error {
	return changeRecent(func(dirs []string) []string { return without(dirs, dir) })
}

func without(dirs []string, dir string) []string {
	return slices.DeleteFunc(dirs, func(other string) bool { return other == dir || safefile.SameFile(other, dir) })
}

func changeRecent(change func(dirs []string) []string) error {
	path, dirs, err := readRecent()
	if err != nil {
		return err
	}

	dirs = change(dirs)
	data, err := json.MarshalIndent(recentFile{recentVersion, dirs[:min(len(dirs), mostRecent)]}, "", "  ")
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, data)
}

// readRecent refuses the list of a newer vnkit, so that it is not written over.
func readRecent() (path string, dirs []string, err error) {
	path, err = userconfig.Path(recentName)
	if err != nil {
		return "", nil, err
	}

	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil, nil
	}
	if err != nil {
		return "", nil, err
	}

	var file recentFile
	err = json.Unmarshal([]byte(text), &file)
	if file.Version > recentVersion {
		return "", nil, fmt.Errorf("the recent projects in %s were listed by a newer vnkit, and this one leaves them alone", path)
	}
	if err != nil {
		return "", nil, fmt.Errorf("the list of recent projects is damaged; delete %s to start a new one", path)
	}
	return path, file.Projects, nil
}
