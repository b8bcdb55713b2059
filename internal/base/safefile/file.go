// Package safefile writes output that appears whole or not at all.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write lets fill write a temporary sibling of path, and then renames it. The
// folders above path are made as needed.
func Write(path string, fill func(f *os.File) error) (err error) {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return fmt.Errorf("%s names a folder, and the output is a file", path)
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}

	old, err := os.Stat(path)
	if err == nil && !IsFile(old) {
		return fmt.Errorf("%s is not a regular file, so it cannot be the output", path)
	}

	undo, err := makeFolders(filepath.Dir(path))
	if err != nil {
		return err
	}

	sweepOnce(filepath.Dir(path))
	temp, claim := claimTemp(filepath.Dir(path))
	defer func() {
		if err == nil {
			claim.Remove()
			return
		}

		os.Remove(temp)
		claim.Remove()
		undo()
		err = renamed(err, path)
	}()

	f, err := os.OpenFile(temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}

	// A file that replaces another must reach the disk first, or a power cut could lose both.
	err = fill(f)
	if err == nil && old != nil {
		_ = f.Chmod(old.Mode().Perm()) // The SD cards of handhelds have no permissions.
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return robustio.Rename(temp, path)
}

// WriteBytes is Write for content that is in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

// renamed makes an error about a temporary file speak of the path that the user knows.
func renamed(err error, path string) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if !ok || !strings.Contains(pathErr.Path, TempPrefix) {
		return err
	}

	if dir, _, inScratch := strings.Cut(path, TempPrefix); inScratch {
		path = "a temporary file in " + filepath.Clean(dir)
	}
	return fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
}

// makeFolders is os.MkdirAll with a way back.
func makeFolders(dir string) (undo func(), err error) {
	var made []string
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(at); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, at)
	}

	undo = func() {
		for _, at := range made {
			os.Remove(at)
		}
	}

	err = os.MkdirAll(dir, 0o777)
	if err != nil {
		undo()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, syscall.ENOTDIR) {
		err = fmt.Errorf("%s is a file, so nothing can be written below it", pathErr.Path)
	}
	return undo, err
}

// SameFile reports whether two paths lead to one existing file or folder.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Within reports whether path, which need not exist, is dir or lies below it.
func Within(path, dir string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil; path = filepath.Dir(path) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
		}
		if SameFile(path, dir) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
	}
	return false
}
