// Package steam finds the games that Steam has installed.
package steam

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// Games returns the folder of every game in every Steam library, and the places
// that it looked at, for a message.
func Games() (folders, searched []string) { return gamesFrom(roots()) }

func gamesFrom(roots []string) (folders, searched []string) {
	var libraries []string
	var seen []fs.FileInfo
	add := func(library string) {
		library = filepath.Clean(library)
		if !slices.ContainsFunc(libraries, func(known string) bool { return known == library || safefile.SameFile(known, library) }) {
			libraries = append(libraries, library)
		}
	}

	for _, root := range roots {
		add(root)
		// Old clients wrote SteamApps, which is another name on Linux.
		for _, folder := range []string{"steamapps", "SteamApps", "config"} {
			listed, err := readLibraries(filepath.Join(root, folder, "libraryfolders.vdf"))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				searched = append(searched, err.Error())
			}
			for _, library := range listed {
				add(library)
			}
		}
	}

	for _, library := range libraries {
		searched = append(searched, library)
		for _, folder := range slices.Concat(subfolders(library, "steamapps", "common"), subfolders(library, "SteamApps", "common")) {
			// A game that was moved to another library often leaves a link behind.
			if info, err := os.Stat(folder); err == nil && !slices.ContainsFunc(seen, func(known fs.FileInfo) bool { return os.SameFile(known, info) }) {
				folders, seen = append(folders, folder), append(seen, info)
			}
		}
	}
	return folders, searched
}

// readLibraries returns the libraries that a file lists, up to any damage in it.
func readLibraries(path string) ([]string, error) {
	data, err := textfile.ReadBytes(path) // a path on Linux need not be UTF-8
	if err != nil {
		return nil, err
	}

	listed, err := parseLibraries(string(data))
	if err != nil {
		err = fmt.Errorf("%s (read only in part: %w)", path, err)
	}
	return slices.DeleteFunc(listed, func(library string) bool { return !filepath.IsAbs(library) }), err
}

// subfolders lists the folders in a folder, and the links to folders.
func subfolders(elem ...string) (folders []string) {
	dir := filepath.Join(elem...)
	entries, _ := os.ReadDir(dir) // most places do not exist
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			folders = append(folders, path)
		}
	}
	return folders
}
