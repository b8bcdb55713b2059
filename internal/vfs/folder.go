package vfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// ownFolders starts the names of vnkit's caches and backups, which are no part of a game.
const ownFolders = ".vnkit"

// substitute applies Options.Substitute to a folder's files.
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
		c.Files = append(c.Files, r.diskFile(disk, path, info))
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

		for _, e := range statAll(disk, entries) {
			switch {
			case r.passesOver(e, skip):
			case e.err != nil:
				errs = append(errs, e.err)
			case safefile.IsFile(e.info):
				c.Files = append(c.Files, r.diskFile(e.disk, prefix+e.name, e.info))
			case !e.info.IsDir():
				errs = append(errs, fmt.Errorf("%s is neither a regular file nor a folder", e.disk))
			case slices.ContainsFunc(above, e.is):
				errs = append(errs, fmt.Errorf("%s is a link to a folder above it", e.disk))
			default:
				visit(e.disk, prefix+e.name+"/", append(above, e.info))
			}
		}
	}

	visit(folder.Disk, "", nil)
	errs = append(errs, r.substitute(c))
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	slices.SortFunc(c.Files, func(a, b *File) int { return names.Compare(a.Path, b.Path) })
	for i, f := range c.Files {
		f.Parent, f.Index = c, i
	}
	return c, nil
}

// passesOver reports whether an entry is left out of a folder without a word.
func (r *Root) passesOver(e folderEntry, skip fs.FileInfo) bool {
	if strings.HasPrefix(e.name, safefile.TempPrefix) {
		return true
	}
	if e.err != nil {
		// A broken link matters to a game only where it stands for an archive.
		return r.options.Game && errors.Is(e.err, fs.ErrNotExist) && !NamesArchive(e.name)
	}
	return e.is(skip) || e.info.IsDir() && strings.HasPrefix(e.name, ownFolders)
}

// A folderEntry is a name in a folder, with what os.Stat says of it.
type folderEntry struct {
	name, disk string
	info       fs.FileInfo
	err        error
}

// is reports whether e is the same file as other, which may be nil.
func (e folderEntry) is(other fs.FileInfo) bool { return os.SameFile(e.info, other) }

// statAll follows links. It uses all cores where there is enough to share.
func statAll(dir string, entries []os.DirEntry) []folderEntry {
	const share = 64
	all := make([]folderEntry, len(entries))
	_ = parallel.Each((len(all)+share-1)/share, func(k int) error {
		for i := k * share; i < min((k+1)*share, len(all)); i++ {
			disk := filepath.Join(dir, entries[i].Name())
			info, err := os.Stat(disk)
			all[i] = folderEntry{entries[i].Name(), disk, info, err}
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
	}
	if err != nil {
		return nil, err
	}
	defer root.Close()

	folder, err := root.Enter()
	if err != nil {
		return nil, err
	}
	return folder.Files, nil
}
