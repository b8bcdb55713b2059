package watch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/project"
)

// A sighting is how a file was when it was looked at.
type sighting struct {
	witness digest.Witness
	// settled is false while the file could be saved again without a change of its witness.
	settled bool
	saved   time.Time
}

// sightings holds the files that exist, by path.
type sightings map[string]sighting

// look sights the inputs. It reads no file.
func look(inputs ...project.Input) sightings {
	found, now := sightings{}, time.Now()

	// A build tells of what cannot be read, and of a link to a folder above it.
	var visit func(path, extension string, above []fs.FileInfo)
	visit = func(path, extension string, above []fs.FileInfo) {
		info, err := os.Stat(path)
		if err != nil || info.IsDir() && slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
			return
		}

		if info.IsDir() {
			entries, _ := os.ReadDir(path)
			for _, entry := range entries {
				if !names.Clutter(entry.Name()) {
					visit(filepath.Join(path, entry.Name()), extension, append(above, info))
				}
			}
		} else if extension == "" || names.Extension(path) == extension {
			witness, settled := digest.WitnessFrom(info, now)
			found[path] = sighting{witness, settled, info.ModTime()}
		}
	}

	for _, input := range inputs {
		visit(input.Path, input.Extension, nil)
	}
	return found
}

// differFrom reports whether a file has come, gone or been saved since an earlier look.
func (s sightings) differFrom(earlier sightings) bool {
	return !maps.EqualFunc(s, earlier, func(a, b sighting) bool { return a.witness == b.witness })
}

// settled reports whether any further save would show.
func (s sightings) settled() bool {
	for _, file := range s {
		if !file.settled {
			return false
		}
	}
	return true
}

// latest returns the paths of the n files that were saved last.
func (s sightings) latest(n int) []string {
	paths := slices.SortedFunc(maps.Keys(s), func(a, b string) int { return s[b].saved.Compare(s[a].saved) })
	return paths[:min(n, len(paths))]
}
