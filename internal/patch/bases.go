package patch

import (
	"cmp"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

const (
	leastCopy    = 256 // a smaller file is not worth a Need
	copiesToTest = 16
)

// bases finds the base for content that replaces nothing.
type bases struct {
	entries, loose map[string]*vfs.File // by folded path
	bySize         map[int64][]*vfs.File
}

func indexBases(t task.Task, game *vfs.Container, optional map[string]bool) *bases {
	o := &bases{map[string]*vfs.File{}, map[string]*vfs.File{}, map[int64][]*vfs.File{}}
	add := func(byPath map[string]*vfs.File, f *vfs.File) {
		if key := names.Fold(f.Path); byPath[key] == nil {
			byPath[key] = f
		}

		// Content must not come to rest on an optional file by chance.
		if f.Size >= leastCopy && !optional[names.Fold(f.OnDisk().Path)] && len(o.bySize[f.Size]) < copiesToTest {
			o.bySize[f.Size] = append(o.bySize[f.Size], f)
		}
	}

	ranked := slices.Clone(game.Files)
	slices.SortStableFunc(ranked, func(a, b *vfs.File) int {
		return cmp.Compare(all.Rank(b.Base()), all.Rank(a.Base()))
	})

	for _, f := range ranked {
		if objectionTo(f.Path) != "" {
			continue
		}

		add(o.loose, f)
		if !vfs.NamesOuterArchive(f.Path) {
			continue
		}

		c, err := f.Enter()
		if err != nil {
			t.Warnf("%v; so the patch cannot refer to what it holds", err)
			continue
		}

		for _, inner := range c.Files {
			add(o.entries, inner)
		}
	}
	return o
}

// baseFor returns the original of f's name that the engine would take, or else
// one of the same bytes, or nil.
func (o *bases) baseFor(f *vfs.File) *vfs.File {
	path := names.Fold(f.Path)
	if namesake := cmp.Or(o.entries[path], o.entries[names.Fold(f.Base())], o.loose[path]); namesake != nil {
		return namesake
	}

	for _, other := range o.bySize[f.Size] {
		if same, err := binio.SameContent(other.File, f.File); same && err == nil {
			return other
		}
	}
	return nil
}

func sourceOf(t task.Task, f *vfs.File) (s *source, err error) {
	s = &source{File: f.OnDisk().Path}
	if f.Disk == "" {
		s.Name = f.Path
	}
	s.SHA256, err = sumOf(t.Quiet(), f)
	return s, err
}
