package vfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// Options say how a tree is read.
type Options struct {
	// Names is the encoding of entry names, or nil for each format's own.
	Names *charset.Charset
	// Skip is a file or folder that is left out of folders: the output.
	Skip string
	// Game passes over broken links, which launchers leave in a game's folder.
	Game bool
	// Substitute names, by slash path in the top folder, the files on disk that
	// stand in for those there. An empty name hides the file.
	Substitute map[string]string
}

// A Root is what a path on the command line leads to.
type Root struct {
	*File
	options Options
	mu      sync.Mutex
	open    []io.Closer

	members, unpacked atomic.Int64 // of the nested archives entered so far
}

// Open follows a path, which may go on into archives.
func Open(path string, options Options) (*Root, error) {
	disk, inner := path, ""
	info, err := os.Stat(disk)
	for err != nil && !errors.Is(err, fs.ErrPermission) && disk != filepath.Dir(disk) {
		disk, inner = filepath.Dir(disk), filepath.Base(disk)+"/"+inner
		info, err = os.Stat(disk)
	}

	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil || inner != "" && info.IsDir():
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is neither a regular file nor a folder", path)
	}

	r := &Root{options: options}
	r.File = r.diskFile(disk, baseName(disk), info.Size())
	r.Folder = info.IsDir()
	if inner != "" {
		r.File, err = r.Lookup(strings.TrimSuffix(inner, "/"))
		if err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close closes the archives. Windows cannot replace a file that is open.
func (r *Root) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.open {
		f.Close()
	}
	r.open = nil
}

func (r *Root) keepOpen(f io.Closer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open = append(r.open, f)
}

func (r *Root) diskFile(disk, path string, size int64) *File {
	// O_NONBLOCK spares system calls, as in package safefile.
	open := func() (io.ReadCloser, error) { return os.OpenFile(disk, os.O_RDONLY|syscall.O_NONBLOCK, 0) }
	return &File{File: &format.File{Name: path, Size: size, StoredSize: size, Open: open}, Path: path, Disk: disk, root: r}
}

// ownFolders starts the names of vnkit's caches and backups, which are no part of a game.
const ownFolders = ".vnkit"

func (r *Root) substitute(c *Container) error {
	c.Files = slices.DeleteFunc(c.Files, func(f *File) bool {
		_, replaced := r.options.Substitute[f.Path]
		return replaced
	})

	for path, disk := range r.options.Substitute {
		if disk == "" {
			continue
		}
		info, err := os.Stat(disk)
		if err != nil {
			return err
		}
		c.Files = append(c.Files, r.diskFile(disk, path, info.Size()))
	}
	return nil
}

// listFolder returns the files below a folder, in the order of names.Compare.
func (r *Root) listFolder(folder *File) (*Container, error) {
	c := &Container{Self: folder}
	skip, _ := os.Stat(r.options.Skip)
	var errs []error
	var visit func(disk, prefix string, above []fs.FileInfo)
	visit = func(disk, prefix string, above []fs.FileInfo) {
		entries, err := os.ReadDir(disk)
		errs = append(errs, err)
		for i, found := range statAll(disk, entries) {
			entry, path, info, err := entries[i], found.path, found.info, found.err
			switch {
			case strings.HasPrefix(entry.Name(), safefile.TempPrefix):
			case errors.Is(err, fs.ErrNotExist) && r.options.Game && !NamesArchive(entry.Name()):
			case err != nil:
				errs = append(errs, err)
			case skip != nil && os.SameFile(info, skip):
			case info.IsDir() && strings.HasPrefix(entry.Name(), ownFolders):
			case info.Mode().IsRegular():
				c.Files = append(c.Files, r.diskFile(path, prefix+entry.Name(), info.Size()))
			case !info.IsDir():
				errs = append(errs, fmt.Errorf("%s is neither a regular file nor a folder", path))
			case slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
				errs = append(errs, fmt.Errorf("%s is a link to a folder above it", path))
			default:
				visit(path, prefix+entry.Name()+"/", append(above, info))
			}
		}
	}

	visit(folder.Disk, "", nil)
	errs = append(errs, r.substitute(c))
	slices.SortFunc(c.Files, func(a, b *File) int { return names.Compare(a.Path, b.Path) })
	for i, f := range c.Files {
		f.Parent, f.Index = c, i
	}
	return c, errors.Join(errs...)
}

type statted struct {
	path string
	info fs.FileInfo
	err  error
}

// statAll follows links. It uses all cores where there is enough to share.
func statAll(dir string, entries []os.DirEntry) []statted {
	const share = 64
	all := make([]statted, len(entries))
	_ = parallel.Each((len(all)+share-1)/share, func(k int) error {
		for i := k * share; i < min((k+1)*share, len(all)); i++ {
			all[i].path = filepath.Join(dir, entries[i].Name())
			all[i].info, all[i].err = os.Stat(all[i].path)
		}
		return nil
	})
	return all
}

// FilesIn lists the files below a folder, and none if it is not there.
func FilesIn(dir string) ([]*File, error) {
	root, err := Open(dir, Options{})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer root.Close()

	folder, err := root.Enter()
	if err != nil {
		return nil, err
	}
	return folder.Files, nil
}
