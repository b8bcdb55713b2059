package install

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// beforeChange hears of every change to the disk, so that tests can fail each.
var beforeChange = func(operation, name string) error { return nil }

// A disk is a game's folder. Nothing can be written outside it.
type disk struct {
	task  task.Task
	root  *os.Root
	marks map[string]markedFile // It spares reading a file twice.
	// hashesAll is set once a record is read that knows a large file by its hash.
	hashesAll bool
}

func openDisk(t task.Task, dir string) (*disk, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; give the folder that the game is installed in", err)
	}
	return &disk{task: t, root: root, marks: map[string]markedFile{}}, nil
}

// where returns the full path of a file, for messages and for other packages.
func (d *disk) where(name string) string { return filepath.Join(d.root.Name(), name) }

func (d *disk) exists(name string) bool {
	_, err := d.root.Lstat(name)
	return err == nil
}

// spellingOf returns a path in the letter case that the folder has, as the games
// ignore it. It refuses a link on the way.
func (d *disk) spellingOf(name string) (string, error) {
	at := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := os.ReadDir(d.where(at))
		found := part
		for _, entry := range entries {
			if entry.Name() == part {
				found = part
				break
			}
			if names.Fold(entry.Name()) == names.Fold(part) {
				found = entry.Name()
			}
		}

		at = path.Join(at, found)
		info, err := d.root.Lstat(at)
		if err == nil && !info.IsDir() && !safefile.IsFile(info) {
			return "", fmt.Errorf("%s is a link, and a patch is never written through one; put the real file or folder there", d.where(at))
		}
	}
	return at, nil
}

// change makes one change to the disk, unless a test fails it first.
func change(operation, name string, do func() error) error {
	if err := beforeChange(operation, name); err != nil {
		return err
	}
	return do()
}

func (d *disk) makeFolder(name string) error {
	if d.exists(name) {
		return nil
	}
	return change("mkdir", name, func() error { return d.root.MkdirAll(name, 0o777) })
}

// rename tries again for a moment, since a virus scanner may hold a new file.
func (d *disk) rename(from, to string) error {
	return change("rename", to, func() error {
		err := d.root.Rename(from, to)
		for delay := time.Millisecond; isBusy(err) && delay < time.Second; delay *= 2 {
			time.Sleep(delay)
			err = d.root.Rename(from, to)
		}

		if isBusy(err) {
			return Denied.errorf("%w; close the game, and try again", err)
		}
		return err
	})
}

// syncFolder makes the renames in a folder outlast a power cut, where the
// system has a way to.
func (d *disk) syncFolder(name string) {
	f, err := d.root.Open(name)
	if err == nil {
		_ = f.Sync()
		f.Close()
	}
}

func (d *disk) remove(name string) error {
	if !d.exists(name) {
		return nil
	}
	return change("remove", name, func() error { return removeIn(d.root, name) })
}

// create writes a new file through to the disk.
func (d *disk) create(name string, fill func(f *os.File) error) error {
	var f *os.File
	err := change("create", name, func() (err error) {
		f, err = d.root.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	if err != nil {
		return err
	}

	err = change("write", name, func() error {
		stop := binio.WriteBehind(f)
		return errors.Join(fill(f), stop())
	})
	if err == nil {
		err = change("sync", name, f.Sync)
	}
	return errors.Join(err, f.Close())
}

// prune hands each file at or below name to dispose, and removes the folders
// that this empties.
func (d *disk) prune(name string, dispose func(name string) error) error {
	info, err := d.root.Lstat(name)
	if err != nil {
		return nil
	}
	if !info.IsDir() {
		return dispose(name)
	}

	entries, err := os.ReadDir(d.where(name))
	for _, entry := range entries {
		err = errors.Join(err, d.prune(name+"/"+entry.Name(), dispose))
	}
	return errors.Join(err, d.removeIfEmpty(name))
}

func (d *disk) removeIfEmpty(folder string) error {
	left, err := os.ReadDir(d.where(folder))
	if err != nil || len(left) > 0 {
		return nil
	}
	return d.remove(folder)
}
