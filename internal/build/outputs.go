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
	size  int64 // about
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

func (b *builder) outputs() ([]*output, error) {
	var outputs []*output
	byOwner := map[*vfs.File]*output{}
	for _, e := range b.edits {
		switch owner := e.owner(); {
		case owner == nil:
			outputs = append(outputs, &output{path: e.path, size: e.content.Size, edits: []edit{e},
				write: func(w io.Writer) error { return binio.CopyFile(w, e.content, b.t.Step) }})
		case byOwner[owner] == nil:
			byOwner[owner] = b.rebuilt(owner)
			outputs = append(outputs, byOwner[owner])
			fallthrough
		default:
			byOwner[owner].edits = append(byOwner[owner].edits, e)
		}
	}

	var err error
	if b.Override {
		outputs, err = b.override(outputs)
	}
	slices.SortFunc(outputs, func(a, b *output) int { return strings.Compare(a.path, b.path) })
	return outputs, err
}

func (b *builder) rebuilt(f *vfs.File) *output {
	return &output{path: f.Path, size: f.Size, base: f, write: func(w io.Writer) error { return b.changes.Write(w, f, b.t.Step) }}
}

func (b *builder) unrelated(outputs []*output) (paths []string) {
	used := map[*vfs.File]bool{}
	for _, f := range b.game.Mounted {
		used[f] = true
	}

	for _, o := range outputs {
		used[o.base] = true
	}

	for _, f := range b.game.Files {
		if !used[f] {
			paths = append(paths, f.Path)
		}
	}
	return paths
}
