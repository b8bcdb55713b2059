package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/vnkit/vnkit/internal/base/filelock"
)

// A Tree gathers files in a temporary folder, to move them into their own
// folder together. It never writes through a symbolic link below that folder.
type Tree struct {
	// Remakable says that the files to be replaced can be made again, so that
	// nothing need wait for the disk in case of a power cut.
	Remakable bool

	dir, temp string
	claim     *filelock.Lock // on temp
	existed   bool
	holdsOld  bool // temp has the only copy of a file that was to be replaced
	stranded  bool // temp is the staged folder itself, which is no use
	undoDir   func()
	folders   sync.Map
}

// NewTree starts output to dir, which need not exist. Call Discard when done.
func NewTree(dir string) (*Tree, error) {
	t := &Tree{dir: filepath.Clean(dir)}
	info, err := os.Stat(dir)
	t.existed = err == nil
	if t.existed && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, and a folder is needed for the output", dir)
	}

	t.undoDir, err = makeFolders(dir)
	if err != nil {
		return nil, err
	}

	sweep(dir)
	t.temp, t.claim = claimTemp(dir)
	if err := os.Mkdir(t.temp, 0o777); err != nil {
		t.Discard()
		return nil, renamed(err, dir)
	}
	return t, nil
}

// Exists reports whether the folder already has something at a slash path.
func (t *Tree) Exists(name string) bool {
	if !t.existed {
		return false
	}
	_, err := os.Lstat(filepath.Join(t.dir, name))
	return err == nil
}

// Write adds the file at a slash path. It is safe for concurrent use. A file
// whose fill fails is left out.
func (t *Tree) Write(name string, fill func(f *os.File) error) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q would lie outside %s", name, t.dir)
	}

	staged := filepath.Join(t.temp, "new", name)
	if _, made := t.folders.Load(path.Dir(name)); !made {
		if err := os.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
			return renamed(err, filepath.Join(t.dir, path.Dir(name)))
		}
		t.folders.Store(path.Dir(name), true)
	}

	// O_NONBLOCK means nothing to a regular file, and spares Go four system calls.
	f, err := os.OpenFile(staged, os.O_RDWR|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return renamed(err, filepath.Join(t.dir, name))
	}

	err = fill(f)
	if err == nil && !t.Remakable && t.Exists(name) {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}

	if err != nil {
		os.Remove(staged)
		return renamed(err, filepath.Join(t.dir, name))
	}
	return nil
}

// WriteBytes is Write for content that is in memory.
func (t *Tree) WriteBytes(name string, data []byte) error {
	return t.Write(name, func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

// Tests replace these, to fail where a disk could.
var link, rename = os.Link, robustio.Rename

// A move takes a staged file, or a whole new folder, to its place.
type move struct {
	from, to string
	replaces bool
}

// Commit moves the files in, over those of the same names. If that fails, it
// puts back what was there.
func (t *Tree) Commit() error {
	if !t.existed && t.commitWhole() {
		t.undoDir = func() {}
		return nil
	}
	if t.stranded {
		return fmt.Errorf("the new files could not be moved into %s", t.dir)
	}

	moves, err := t.plan(filepath.Join(t.temp, "new"), t.dir)
	if err != nil {
		return err
	}

	for i, m := range moves {
		if err := t.apply(i, m); err != nil {
			if failed, ok := errors.AsType[*os.LinkError](err); ok {
				err = fmt.Errorf("cannot write %s: %w", m.to, failed.Err)
			}
			for k, done := range slices.Backward(moves[:i+1]) {
				err = errors.Join(err, t.revert(k, done, k < i))
			}
			return err
		}
	}
	t.undoDir = func() {}
	return nil
}

// commitWhole puts the staged folder in the place of the one that NewTree made,
// which spares a rename for each file. It gives up if anything else is in there.
func (t *Tree) commitWhole() bool {
	staged, beside := filepath.Join(t.temp, "new"), tempName(filepath.Dir(t.dir))
	entries, _ := os.ReadDir(t.dir)
	isForeign := func(entry os.DirEntry) bool { return !strings.HasPrefix(entry.Name(), filepath.Base(t.temp)) }
	if slices.ContainsFunc(entries, isForeign) || os.Rename(staged, beside) != nil {
		return false
	}

	t.claim.Remove()
	if os.Remove(t.temp) == nil && os.Remove(t.dir) == nil && robustio.Rename(beside, t.dir) == nil {
		return true
	}

	if os.MkdirAll(t.temp, 0o777) != nil || robustio.Rename(beside, staged) != nil {
		t.temp, t.stranded = beside, true
	}
	return false
}

// plan lists the moves that merge a staged folder into its place.
func (t *Tree) plan(from, to string) (moves []move, err error) {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}

	errs := []error{err}
	for _, entry := range entries {
		m := move{from: filepath.Join(from, entry.Name()), to: filepath.Join(to, entry.Name())}
		old, err := os.Lstat(m.to)
		switch {
		case err != nil || !entry.IsDir() && !old.IsDir():
			m.replaces = err == nil
			moves = append(moves, m)
		case entry.IsDir() && old.IsDir():
			inner, err := t.plan(m.from, m.to)
			moves = append(moves, inner...)
			errs = append(errs, err)
		case entry.IsDir():
			errs = append(errs, fmt.Errorf("%s is a file or a link, and a folder must go there; move it away", m.to))
		default:
			errs = append(errs, fmt.Errorf("%s is a folder, and a file must go there; move it away", m.to))
		}
	}
	return moves, errors.Join(errs...)
}

func (t *Tree) backup(i int) string { return filepath.Join(t.temp, strconv.Itoa(i)) }

func (t *Tree) apply(i int, m move) error {
	// A rename over a file makes some file systems wait for the disk too.
	if m.replaces && (t.Remakable || !duplicate(m.to, t.backup(i))) {
		if !t.Remakable {
			t.claim.Remove() // No sweep may take the only copy of a file.
		}
		if err := rename(m.to, t.backup(i)); err != nil {
			return err
		}
	}
	return rename(m.from, m.to)
}

// duplicate gives a file a second name, so that it can stay in place until its
// successor is. FAT has no links, so there a file of a catalog's size is copied.
func duplicate(name, second string) bool {
	const largestCopy = 16 << 20
	if link(name, second) == nil {
		return true
	}
	if info, err := os.Lstat(name); err != nil || !IsFile(info) || info.Size() > largestCopy {
		return false
	}
	data, err := os.ReadFile(name)
	return err == nil && os.WriteFile(second, data, 0o666) == nil
}

// revert undoes a move. One that failed needs that only if it had already
// taken the old file away.
func (t *Tree) revert(i int, m move, applied bool) error {
	if _, err := os.Lstat(m.to); !applied && (err == nil || !m.replaces) {
		return nil
	}
	if !m.replaces {
		return rename(m.to, m.from)
	}
	if err := rename(t.backup(i), m.to); err != nil {
		t.holdsOld = true
		return fmt.Errorf("the earlier %s could not be put back, and is kept as %s", m.to, t.backup(i))
	}
	return nil
}

// Discard removes all that was not committed.
func (t *Tree) Discard() {
	if t.holdsOld {
		t.claim.Remove()
		return
	}

	RemoveAll(t.temp)
	t.claim.Remove()
	t.undoDir()
}

// RemoveAll removes a temporary file or folder as far as it can. It stands in
// for os.RemoveAll, which fails under Wine.
func RemoveAll(name string) {
	if info, err := os.Lstat(name); err == nil && info.IsDir() {
		entries, _ := os.ReadDir(name)
		for _, entry := range entries {
			RemoveAll(filepath.Join(name, entry.Name()))
		}
	}
	os.Remove(name)
}
