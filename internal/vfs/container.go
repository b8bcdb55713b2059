package vfs

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
)

// A Container is a folder, with all the files below it, or an archive.
type Container struct {
	Self    *File
	Archive format.Archive // nil for a folder
	Files   []*File
	Scheme  names.Scheme

	kind   Kind
	index  sync.Once
	byPath map[string]*File
}

// IsPAK reports whether the container's files go by number and not by name.
func (c *Container) IsPAK() bool { return c.kind.Numbered }

// Enter opens a folder or an archive. It returns both a Container and an error
// where an archive is damaged and some entries may be intact.
func (f *File) Enter() (*Container, error) {
	f.enter.Do(func() {
		if f.Folder {
			f.container, f.enterErr = f.root.listFolder(f)
		} else {
			f.container, f.enterErr = f.openArchive()
		}
	})
	return f.container, f.enterErr
}

// An archive within an archive stays in memory once it is entered, so a tree
// limits how much all of them hold together.
var (
	errTooManyMembers  = fault.Unsupported("the archives within it hold more than the limit of %d members in all; extract it, and take them one by one", limits.Members)
	errTooMuchUnpacked = fault.Unsupported("the archives within it unpack to more than the limit of %d MiB in all; extract it first", limits.Decoded>>20)
)

func (f *File) openArchive() (*Container, error) {
	if f.depth() >= limits.Nesting {
		return nil, f.Blame(fault.Unsupported("archives are nested deeper than the limit of %d", limits.Nesting))
	}

	nested := f.Disk == ""
	if nested && f.root.members.Load() > limits.Members {
		return nil, f.OnDisk().Blame(errTooManyMembers)
	}

	// A file that is past the limit by itself is refused by Bytes, under its own name.
	unpacks := nested && f.Size != f.StoredSize && f.Size <= limits.Decoded
	if unpacks && f.root.unpacked.Add(f.Size) > limits.Decoded {
		return nil, f.OnDisk().Blame(errTooMuchUnpacked)
	}

	source, err := f.readerAt()
	if err != nil {
		return nil, err
	}

	archive, err := recognise(f.Path, source, f.Size)
	if archive == nil {
		return nil, f.Blame(err)
	}
	if nested && f.root.members.Add(int64(len(archive.Files()))) > limits.Members {
		return nil, f.OnDisk().Blame(errTooManyMembers)
	}
	return f.containerOf(archive), f.Blame(err)
}

func (f *File) containerOf(archive format.Archive) *Container {
	kind := kindOfFormat(archive.Info().Format)
	c := &Container{Self: f, Archive: archive, Scheme: SchemeFor(kind.Format, f.root.options.Names), kind: kind}

	// An archive may have tens of thousands of entries, so they share one allocation.
	entries := archive.Files()
	files := make([]File, len(entries))
	c.Files = make([]*File, len(entries))
	for i, entry := range entries {
		files[i] = File{File: entry, Path: entry.Name, Parent: c, Index: i, root: f.root}
		c.Files[i] = &files[i]
	}

	// The names of numbered members are our own, and so already safe and distinct.
	if !kind.Numbered {
		for i, path := range c.Scheme.Assign(entries) {
			files[i].Path = path
		}
	}
	return c
}

// readerAt reads a stored file where it lies, and a compressed one into memory.
func (f *File) readerAt() (io.ReaderAt, error) {
	content, err := f.Open()
	if err != nil {
		return nil, f.Blame(err)
	}
	if source, ok := content.(io.ReaderAt); ok {
		f.root.keepOpen(content)
		return source, nil
	}

	content.Close()
	data, err := f.Bytes()
	return bytes.NewReader(data), err
}

// Find returns the file at a path in the container itself, or nil. Like the
// games, it ignores letter case; in a PAK it ignores the extension too.
func (c *Container) Find(path string) *File {
	if c.IsPAK() {
		if i, ok := memberIndex(path); ok && i < len(c.Files) {
			return c.Files[i]
		}
		return nil
	}

	// Going backward lets the first of two namesakes win.
	c.index.Do(func() {
		c.byPath = make(map[string]*File, len(c.Files))
		for _, f := range slices.Backward(c.Files) {
			c.byPath[names.Fold(f.Path)] = f
		}
	})

	// A disk may tell cases apart, and then the exact spelling wins.
	found := c.byPath[names.Fold(path)]
	if found != nil && found.Path != path && c.Archive == nil {
		if i := slices.IndexFunc(c.Files, func(f *File) bool { return f.Path == path }); i >= 0 {
			return c.Files[i]
		}
	}
	return found
}

// memberIndex reads the number in a name such as "0003.tga" or "3".
func memberIndex(name string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSuffix(name, path.Ext(name)), 10, 31)
	return int(n), err == nil && !strings.Contains(name, "/")
}

// Resolve follows a nested path as far as it leads. It returns the file or, if
// there is none, the innermost container and the rest of the path.
func (c *Container) Resolve(nested string) (found *File, in *Container, rest string, err error) {
	if f := c.Find(nested); f != nil {
		return f, c, "", nil
	}

	for outer := names.Parent(nested); outer != ""; outer = names.Parent(outer) {
		if f := c.Find(outer); f != nil {
			inner, err := f.Enter()
			if err != nil {
				return nil, nil, "", err
			}
			return inner.Resolve(nested[len(outer)+1:])
		}
	}
	return nil, c, nested, nil
}

// Lookup returns the file at a nested path below f.
func (f *File) Lookup(nested string) (*File, error) {
	c, err := f.Enter()
	if err != nil {
		return nil, err
	}

	found, in, rest, err := c.Resolve(CleanPath(nested))
	if found == nil && err == nil {
		err = remedy.ListEntries.For(notFound{in.Self.Where(), rest})
	}
	return found, err
}

// CleanPath accepts a nested path as people type it.
func CleanPath(nested string) string {
	return strings.TrimPrefix(strings.Trim(strings.ReplaceAll(nested, `\`, "/"), "/"), "./")
}

type notFound struct{ container, path string }

func (e notFound) Error() string {
	return fmt.Sprintf("%s has no entry %q", e.container, e.path)
}

func (notFound) Is(target error) bool { return target == fs.ErrNotExist }
