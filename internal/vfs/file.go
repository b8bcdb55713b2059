// Package vfs shows folders, archives and the archives within them as one
// tree, and rebuilds every level that a change touches.
package vfs

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
)

// A File lies on disk or in an archive. Only the top of a tree can be a folder.
type File struct {
	*format.File
	// Path is the escaped slash path within Parent, or the top's base name.
	Path   string
	Parent *Container // nil at the top
	Index  int        // in Parent.Files
	Disk   string     // where it lies, if it is not in an archive
	Folder bool

	root      *Root
	found     fs.FileInfo // of Disk, when the tree was opened
	enter     sync.Once
	container *Container
	enterErr  error
}

// Where names the file for a message, with the archives around it.
func (f *File) Where() string {
	if f.Disk != "" {
		return f.Disk
	}
	return f.Parent.Self.Where() + "/" + f.Path
}

// PathFrom returns the nested path of f below top, one of its containers.
func (f *File) PathFrom(top *File) string {
	if f == top || f.Parent == nil || f.Parent.Self == top {
		return f.Path
	}
	return f.Parent.Self.PathFrom(top) + "/" + f.Path
}

// EnginePath returns the path as the game sees it: with no archive's name, and
// with the members of a PAK as bare indexes.
func (f *File) EnginePath() string {
	if f.InPAK() {
		return fmt.Sprintf("%s/%04d", f.Parent.Self.EnginePath(), f.Index)
	}
	if f.Disk == "" || !strings.Contains(names.Parent(f.Path), ".") {
		return f.Path
	}

	// On disk, a folder that is named as a PAK holds its extracted members.
	parts := strings.Split(f.Path, "/")
	inPAK := false
	for i, part := range parts {
		if index, ok := memberIndex(part); ok && inPAK {
			parts[i] = fmt.Sprintf("%04d", index)
		} else {
			inPAK = KindOf(part).Numbered
		}
	}
	return strings.Join(parts, "/")
}

// InPAK reports whether f is a nameless member of a PAK.
func (f *File) InPAK() bool { return f.Parent != nil && f.Parent.IsPAK() }

// Named returns f or, for a member of a PAK, the nearest file around it that has a name.
func (f *File) Named() *File {
	for f.InPAK() {
		f = f.Parent.Self
	}
	return f
}

// Extension returns the lower-case extension, which in a PAK is a guess.
func (f *File) Extension() string { return names.Extension(f.Path) }

// Base returns the last part of the path.
func (f *File) Base() string { return path.Base(f.Path) }

// OnDisk returns f if it lies on disk, and otherwise the outermost archive around it.
func (f *File) OnDisk() *File {
	for f.Disk == "" {
		f = f.Parent.Self
	}
	return f
}

// Bytes returns the whole content.
func (f *File) Bytes() ([]byte, error) {
	if f.Folder {
		return nil, fmt.Errorf("%s is a folder, and a file is needed", f.Where())
	}
	if f.Size > limits.Whole {
		return nil, f.Blame(fault.Unsupported("%d bytes are more than the limit of %d MiB for a file that is read whole", f.Size, limits.Whole>>20))
	}

	data, err := binio.ReadFile(f.File)
	return data, f.Blame(err)
}

// CopyTo streams the content to w. progress may be nil.
func (f *File) CopyTo(w io.Writer, progress func(n int64) error) error {
	return binio.CopyFile(w, f.File, progress)
}

// Weight is the memory that reading f may take: a stored file streams, but some
// decoders hold their input and output whole.
func (f *File) Weight() int64 {
	if f.Size == f.StoredSize {
		return 0
	}
	return f.Size + f.StoredSize
}

// Same reports whether two files decode to the same bytes.
func (f *File) Same(other *File) (bool, error) {
	defer parallel.Hold(f.Weight() + other.Weight())()
	return binio.SameContent(f.File, other.File)
}

// Blame puts the file's name in front of each error in err, which may be nil.
func (f *File) Blame(err error) error {
	if err == nil {
		return nil
	}
	return fault.In(f.Where(), err)
}

// depth counts the archives around f.
func (f *File) depth() (n int) {
	for ; f.Disk == ""; f = f.Parent.Self {
		n++
	}
	return n
}

// baseName finds the real name of a path such as "." or "..".
func baseName(disk string) string {
	if full, err := filepath.Abs(disk); err == nil {
		disk = full
	}
	return filepath.Base(disk)
}
