package patch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/format"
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
func approaches(files pair, before, after *vfs.Container) (list []approach) {
	if after != nil {
		if before != nil && before.Archive.Info() == after.Archive.Info() {
			list = append(list, approach{true, func(p *planner) (recipe, error) { return p.edited(before, after) }})
		}
		list = append(list, approach{true, func(p *planner) (recipe, error) { return p.packed(before, after) }})
	}
	return append(list, approach{false, func(p *planner) (recipe, error) {
		if files.old == nil {
			return p.added(nil, files.new)
		}
		return p.changed(files.old, files.new)
	}})
}

// describe returns a file's record, without its recipe.
func (m *maker) describe(files pair, after *vfs.Container) (f File, err error) {
	f.Path = files.path()
	if files.old != nil {
		before, err := m.originalHash(files.old)
		f.Before = &before
		if err != nil {
			return f, err
		}
	}

	f.After, err = m.hash(files.new)
	if err == nil && after != nil {
		f.Content, err = contentDigest(m.t, f.Path, after.Archive.Files())
	}
	return f, files.new.Blame(err)
}

// add puts a file in the manifest, with the first recipe that proves to make it.
func (m *maker) add(files pair) error {
	before, oldErr := namedEntries(files.old)
	after, newErr := namedEntries(files.new)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}

	f, err := m.describe(files, after)
	if err != nil {
		return err
	}

	start := m.spool.size
	for _, a := range approaches(files, before, after) {
		if !a.byEntries && after != nil {
			m.t.Warnf("%s cannot be rebuilt from its entries (%v), so the patch holds a delta of its bytes, which may carry original data", files.new.Where(), err)
			f.Content, f.Built = "", 0
		}

		m.spool.size = start // This drops the deltas of an approach that failed.
		p := &planner{t: m.t, spool: m.spool, originals: m.originals}
		m.t.Begin("making deltas for "+f.Path, f.After.Size)
		f.Recipe, err = a.plan(p)
		if err == nil {
			err = m.try(&f)
		}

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
		case !errors.Is(err, format.ErrUnsupported) && !errors.Is(err, errMisfit) && !errors.Is(err, errTooLarge):
			return err
		}
	}
	return fmt.Errorf("%s did not come out right when its patch was tried: %w", files.new.Where(), err)
}

// try builds f as a player will, and notes the size of an archive.
func (m *maker) try(f *File) error {
	p := &Patch{deltas: m.spool.file}
	original := func(path string) string { return m.game.Find(path).Disk }
	m.t.Begin("trying the patch on "+f.Path, f.After.Size)

	// Most files come out byte for byte, which takes no room on disk to see.
	// That does not suit a writer that seeks: it would hold the archive in memory.
	f.Built = 0
	if f.Content == "" || !vfs.KindOf(f.Path).Seeks {
		sum := sha256.New()
		err := p.write(m.t, *f, original, sum)
		if err != nil || hex.EncodeToString(sum.Sum(nil)) == f.After.SHA256 {
			return err
		}
	}

	out, discard, err := m.tempFile()
	if err != nil {
		return err
	}
	defer discard()

	if err := p.write(m.t, *f, original, &boundedFile{file: out, room: largestBuild(f.After.Size)}); err != nil {
		return err
	}

	built, err := verify(m.t, *f, out)
	if built != f.After {
		f.Built = built.Size
	}
	return err
}
