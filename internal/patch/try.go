package patch

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An approach is one way to describe a file.
type approach struct {
	byEntries bool
	plan      func(p *planner) (recipe, error)
}

// namedEntries opens f if it is a WAD or a PAC, and otherwise returns nil.
func namedEntries(f *vfs.File) (*vfs.Container, error) {
	if f == nil || !vfs.NamesOuterArchive(f.Path) {
		return nil, nil
	}

	c, err := f.Enter()
	if errors.Is(err, format.ErrUnrecognized) || err == nil && c.IsPAK() {
		return nil, nil
	}
	return c, err
}

// approaches lists the ways to describe a file, those that carry least first.
func (m *maker) approaches(files pair, before, after *vfs.Container) (list []approach) {
	isExcerpt := slices.Contains(m.excerpts, files.new.Path)
	if before != nil && after != nil && (isExcerpt || before.Archive.Info() == after.Archive.Info()) {
		list = append(list, approach{true, func(p *planner) (recipe, error) { return p.edited(before, after, isExcerpt) }})
	}
	if isExcerpt {
		return list // Any other way would lose the entries that it leaves out.
	}

	if after != nil {
		list = append(list, approach{true, func(p *planner) (recipe, error) { return p.packed(before, after) }})
	}
	return append(list, approach{false, func(p *planner) (recipe, error) {
		if files.old == nil {
			return p.added(nil, files.new)
		}
		return p.changed(files.old, files.new)
	}})
}

// describe returns a file's record. It hashes the file only where the recipe
// does not go by entries.
func (m *maker) describe(files pair, r recipe) (f File, err error) {
	f = File{Path: files.path(), After: Hash{Size: files.new.Size}, Recipe: r}
	if r.Edit == nil {
		f.After.SHA256, err = sumOf(m.t.Quiet(), files.new)
	}
	if files.old == nil || err != nil {
		return f, err
	}

	f.Before, f.Optional = &Hash{Size: files.old.Size}, m.optional[names.Fold(f.Path)]
	if r.Edit == nil || r.Edit.isNew() {
		f.Before.SHA256, err = sumOf(m.t.Quiet(), files.old)
	}
	return f, err
}

// add puts a file in the manifest, with the first recipe that proves to make it.
func (m *maker) add(files pair) error {
	before, oldErr := namedEntries(files.old)
	after, newErr := namedEntries(files.new)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}

	err := errMisfit
	start := m.spool.size
	for _, a := range m.approaches(files, before, after) {
		if !a.byEntries && after != nil {
			m.t.Warnf("%s cannot be rebuilt from its entries (%v), so the patch holds a delta of its bytes, which may carry original data", files.new.Where(), err)
		}

		m.spool.size = start // This drops the deltas of an approach that failed.
		p := &planner{t: m.t, spool: m.spool, bases: m.bases}
		var f File
		f, err = m.attempt(a, p, files)

		switch {
		case err == nil:
			m.manifest.Files = append(m.manifest.Files, f)
			m.entries += p.entries
			m.carried = append(m.carried, p.carried...)
			for _, read := range p.reads {
				m.needs[read.Path] = read
			}
			return nil
		case errors.Is(err, errSameEntries):
			m.t.Warnf("%s is packed differently but holds the same entries, so the patch leaves it out", files.new.Where())
			return nil
		case !errors.Is(err, format.ErrUnsupported) && !errors.Is(err, errMisfit):
			return err
		}
	}
	return fmt.Errorf("%s did not come out right when its patch was tried: %w", files.new.Where(), err)
}

// attempt writes a file's recipe in one way, and tries it.
func (m *maker) attempt(a approach, p *planner, files pair) (File, error) {
	m.t.Begin("making deltas for "+files.path(), files.new.Size)
	r, err := a.plan(p)
	if err != nil {
		return File{}, err
	}

	f, err := m.describe(files, r)
	if err != nil {
		return File{}, err
	}
	err = m.try(&f)
	return f, err
}

// try builds f as a player will, and gives it the size that comes of that.
func (m *maker) try(f *File) error {
	game := NewOriginals(m.t, func(path string) (string, error) {
		if original := m.game.Find(path); original != nil {
			return original.Disk, nil
		}
		return "", nil
	})
	defer game.Close()

	// An added entry is in the way of itself if the original has it in another letter case.
	part, err := game.Part(m.patch(), *f)
	if _, misfit := errors.AsType[*Misfit](err); misfit || len(part.Blocked) > 0 {
		return errMisfit
	}
	if err != nil || m.spool.quick {
		return err
	}

	out, discard, err := m.tempFile()
	if err != nil {
		return err
	}
	defer discard()

	if _, err := game.Build(part.Changes, out); err != nil {
		return err
	}
	f.After.Size, err = out.Seek(0, io.SeekEnd)
	return err
}
