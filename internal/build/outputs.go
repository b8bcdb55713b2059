package build

import (
	"io"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An output is a file of the build.
type output struct {
	path  string
	size  int64 // an estimate
	base  *vfs.File
	edits []edit // all that sets it apart from base
	write func(w io.Writer) error
}

// owner returns the file on disk that an edit lies in, or nil for a new one.
func (e edit) owner() *vfs.File {
	switch {
	case e.file != nil:
		return e.file.OnDisk()
	case e.in.Archive != nil:
		return e.in.Self.OnDisk()
	}
	return nil
}

// outputs sorts the edits by the file on disk that each ends up in.
func (b *builder) outputs() ([]*output, error) {
	var outputs []*output
	byOwner := map[*vfs.File]*output{}
	for _, e := range b.edits {
		owner := e.owner()
		if owner == nil {
			outputs = append(outputs, b.loose(e))
			continue
		}

		if byOwner[owner] == nil {
			byOwner[owner] = b.rebuilt(owner)
			outputs = append(outputs, byOwner[owner])
		}
		byOwner[owner].edits = append(byOwner[owner].edits, e)
	}

	var err error
	if b.Override {
		outputs, err = b.override(outputs)
	}
	slices.SortFunc(outputs, func(x, y *output) int { return strings.Compare(x.path, y.path) })
	return outputs, err
}

// loose returns the output for a new file that lies in no archive.
func (b *builder) loose(e edit) *output {
	return &output{
		path:  e.path,
		size:  e.content.Size,
		edits: []edit{e},
		write: func(w io.Writer) error { return binio.CopyFile(w, e.content, b.t.Step) },
	}
}

// rebuilt returns the output for a file of the game, with the changes in it.
func (b *builder) rebuilt(f *vfs.File) *output {
	return &output{
		path:  f.Path,
		size:  f.Size,
		base:  f,
		write: func(w io.Writer) error { return b.changes.Write(w, f, b.t.Step) },
	}
}
