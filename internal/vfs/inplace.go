package vfs

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/filelock"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// replaceLock lies in a folder while a command replaces a file there.
const replaceLock = safefile.TempPrefix + "replace.lock"

var errChangedMeanwhile = errors.New("another command or program changed it meanwhile, so nothing was written; run this again")

// A guard keeps a change in place from undoing one that was made at the same time.
type guard struct{ locks []*filelock.Lock }

// hold refuses files that are no longer as they were read. Until release, no
// other command can replace them.
func (g *guard) hold(t task.Task, files ...*File) error {
	folders := map[string]bool{}
	for _, f := range files {
		path, err := realPath(f.Disk)
		if err != nil {
			return f.Blame(err)
		}
		folders[filepath.Dir(path)] = true
	}

	// With one order, two commands never wait for each other.
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		// On a disk that has no locks, the comparison below is all that can be done.
		lock, _ := filelock.Wait(t, filepath.Join(folder, replaceLock), filelock.Exclusive)
		g.locks = append(g.locks, lock)
	}

	errs := []error{t.Err()}
	for _, f := range files {
		if !f.isAsRead() {
			errs = append(errs, f.Blame(errChangedMeanwhile))
		}
	}
	return errors.Join(errs...)
}

func (g *guard) release() {
	for _, lock := range g.locks {
		lock.Remove()
	}
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// isAsRead reports whether a file on disk is still the one that the tree found.
func (f *File) isAsRead() bool {
	now, err := os.Stat(f.Disk)
	return err == nil && os.SameFile(f.found, now) && now.Size() == f.found.Size() && now.ModTime().Equal(f.found.ModTime())
}
