package build

import (
	"io"
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/vfs"
)

// ForPatch builds into an empty, temporary folder, and says how a patch is made from that.
// Of the game's archives it writes only excerpts, since a patch needs no more.
func ForPatch(t task.Task, p *project.Project, tag, dir string, o Options) (Result, patch.MakeOptions, error) {
	b := newBuilder(t, p, tag, o)
	how := patch.MakeOptions{Partial: true}

	err := b.build(func(outputs []*output) error {
		for _, o := range outputs {
			if b.cutToExcerpt(o) {
				how.Excerpts = append(how.Excerpts, o.path)
			}
		}

		how.Hidden = b.unrelated(outputs)
		return b.writeAll(dir, outputs, true)
	})
	return b.Result, how, err
}

// cutToExcerpt reports false for an output that is no archive of the game with some entries changed.
func (b *builder) cutToExcerpt(o *output) bool {
	replacesWhole := func(e edit) bool { return e.file == o.base }
	if o.base == nil || !game.IsArchive(o.base) || slices.ContainsFunc(o.edits, replacesWhole) {
		return false
	}

	archive, _ := o.base.Enter() // It holds an edit, so it has been entered before.
	if archive.IsPAK() {
		return false
	}

	o.size = 0 // It is not known, and the progress then shows no share.
	o.write = func(w io.Writer) error { return b.changes.WriteExcerpt(w, archive, b.t.Step) }
	return true
}

// unrelated returns the files in the game's folder that the build does not rest on.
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
