package watch

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
)

// coarsestClock is the longest time in which two saves can get the same stamp. It is FAT's.
const coarsestClock = 2 * time.Second

// A sighting is how a file was when it was looked at.
type sighting struct {
	digest.Stamp
	// fresh says that the file could be saved again without a change of its stamp.
	fresh bool
	// hash is known if the file is fresh, or was so at the look before.
	hash string
}

// sightings holds the files that exist, by path.
type sightings map[string]sighting

// look sights the inputs. It reads only the files whose stamps cannot be trusted.
func look(t task.Task, inputs []project.Input, earlier sightings) sightings {
	return lookAt(t, time.Now(), inputs, earlier)
}

func lookAt(t task.Task, now time.Time, inputs []project.Input, earlier sightings) sightings {
	found := make(sightings, len(earlier))
	for _, input := range inputs {
		walk(input, func(path string, info fs.FileInfo) {
			s := sighting{Stamp: digest.Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}}
			s.fresh = now.Sub(info.ModTime()).Abs() < coarsestClock
			if s.fresh || earlier[path].fresh {
				s.hash, _ = digest.File(t.Quiet(), path) // A build tells of a file that cannot be read.
			}
			found[path] = s
		})
	}
	return found
}

// walk visits the files of an input, but not those that editors keep beside them.
func walk(input project.Input, visit func(path string, info fs.FileInfo)) {
	info, err := os.Stat(input.Path)
	if err != nil {
		return
	}

	if info.Mode().IsRegular() {
		visit(input.Path, info)
	} else if info.IsDir() {
		walkFolder(input.Path, input.Extension, visit)
	}
}

func walkFolder(dir, extension string, visit func(path string, info fs.FileInfo)) {
	entries, _ := os.ReadDir(dir) // A build tells of a folder that cannot be read.
	for _, entry := range entries {
		if names.Clutter(entry.Name()) {
			continue
		}

		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() {
			walkFolder(path, extension, visit)
			continue
		}
		if extension != "" && names.Extension(path) != extension {
			continue
		}

		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			visit(path, info)
		}
	}
}

// differFrom reports whether a file has come, gone or been saved since an earlier look.
func (s sightings) differFrom(earlier sightings) bool {
	for path, now := range s {
		before, existed := earlier[path]
		if !existed || now.Stamp != before.Stamp || before.fresh && now.hash != before.hash {
			return true
		}
	}
	return len(s) != len(earlier)
}

// latest returns the paths of the n files that were saved last.
func (s sightings) latest(n int) []string {
	paths := slices.SortedFunc(maps.Keys(s), func(a, b string) int { return cmp.Compare(s[b].Modified, s[a].Modified) })
	return paths[:min(n, len(paths))]
}
