package archives

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Difference is an entry that two archives do not share.
type Difference struct {
	Change string `json:"change"` // "added", "removed" or "changed"
	Path   string `json:"path"`
}

// Diff compares two archives or folders by decoded content. If recursive, it
// names the members of a changed PAK in place of the PAK. Entries that cannot be
// read are errors, returned beside the differences among the others.
func Diff(t task.Task, a, b *vfs.File, recursive bool) ([]Difference, error) {
	before, errA := a.Enter()
	after, errB := b.Enter()
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}

	vfs.WarnOfEncoding(t, a, before.Files)
	vfs.WarnOfEncoding(t, b, after.Files)

	t.Begin("comparing", vfs.TotalSize(before.Files))
	found, err := diff(t, before, after, recursive)
	slices.SortFunc(found, func(a, b Difference) int { return names.Compare(a.Path, b.Path) })
	return found, err
}

func diff(t task.Task, before, after *vfs.Container, recursive bool) ([]Difference, error) {
	found := make([][]Difference, len(before.Files))
	err := parallel.All(t, len(before.Files), func(i int) (err error) {
		old := before.Files[i]
		defer t.Advance(old.Size)

		now := after.Find(old.Path)
		if now == nil {
			found[i] = []Difference{{"removed", old.Path}}
		} else {
			found[i], err = diffFile(t.Quiet(), old, now, recursive)
		}
		return err
	})

	all := slices.Concat(found...)
	for _, now := range after.Files {
		if before.Find(now.Path) == nil {
			all = append(all, Difference{"added", now.Path})
		}
	}
	return all, err
}

// readThrough tells which side of a failed comparison is at fault.
func readThrough(t task.Task, f *vfs.File) error { return f.Blame(f.CopyTo(io.Discard, t.Step)) }

func diffFile(t task.Task, old, now *vfs.File, recursive bool) ([]Difference, error) {
	same, err := old.Same(now)
	if err != nil {
		return nil, cmp.Or(errors.Join(readThrough(t, old), readThrough(t, now)), now.Blame(err))
	}
	if same {
		return nil, nil
	}

	// An archive that differs in none of its members is itself what changed.
	if recursive && old.NamedAsArchive() {
		before, errA := old.Enter()
		after, errB := now.Enter()
		if errA == nil && errB == nil {
			inner, err := diff(t, before, after, true)
			for i := range inner {
				inner[i].Path = now.Path + "/" + inner[i].Path
			}
			if len(inner) > 0 || err != nil {
				return inner, err
			}
		}
	}
	return []Difference{{"changed", now.Path}}, nil
}
