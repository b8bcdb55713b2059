package patch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Upgrade returns p in the newest format, sharing its file. Format 1 has hashes
// only of whole files, so this needs the very originals that p was made from.
// If the game does not suit, the error holds a *Misfit for each file.
func (o *Originals) Upgrade(p *Patch) (*Patch, error) {
	if p.Format == formatVersion {
		return p, nil
	}
	if err := o.checkWhole(p.Originals()); err != nil {
		return nil, err
	}

	// The recipes are changed in a copy.
	next := &Patch{ID: p.ID, deltas: p.deltas}
	text, err := json.Marshal(p.Manifest)
	if err := errors.Join(err, json.Unmarshal(text, &next.Manifest)); err != nil {
		return nil, err
	}

	next.Format = formatVersion
	for i := range next.Needs {
		next.Needs[i].SHA256 = ""
	}
	for i := range next.Files {
		if err := o.upgradeFile(next, &next.Files[i]); err != nil {
			return nil, fault.In(next.Files[i].Path, err)
		}
	}
	if err := next.validate(next.deltas.Size()); err != nil {
		return nil, err
	}

	for i, f := range next.Files {
		if err := o.checkPromise(next.changes(f), p.Files[i]); err != nil {
			return nil, fault.In(f.Path, err)
		}
	}
	return next, nil
}

func (o *Originals) checkWhole(needs []Need) error {
	var expected []expectation
	var errs []error
	for _, need := range needs {
		f, err := o.find(need.Path, "")
		switch {
		case err != nil:
			errs = append(errs, err)
		case f.Size != need.Size:
			errs = append(errs, otherVersion(need.Path, need.Path))
		default:
			expected = append(expected, expectation{need.Path, f, need.SHA256, ""})
		}
	}
	return errors.Join(append(errs, o.meet(expected))...)
}

func (o *Originals) upgradeFile(p *Patch, f *File) (err error) {
	f.Content, f.Built = "", 0
	if f.Recipe.Edit == nil {
		_, err := o.upgradeSource(f.Recipe.From)
		return err
	}

	var old *vfs.File
	if f.Before != nil && !f.Recipe.Edit.isNew() {
		f.Before.SHA256 = ""
		old, err = o.find(f.Path, "")
	}
	if err != nil {
		return err
	}

	f.After.SHA256 = ""
	o.t.Begin("reading the patch of "+f.Path, 0)
	return o.upgradeEntry(p, f.asEntry(), old)
}

// upgradeSource names and hashes a source, which may be nil, and returns its content.
func (o *Originals) upgradeSource(s *source) (*vfs.File, error) {
	if s == nil {
		return nil, nil
	}

	f, err := o.find(s.File, "")
	if err == nil && s.Entry != nil {
		f, err = entryOf(f, *s.Entry)
	}
	if err != nil {
		return nil, err
	}

	upgraded, err := sourceOf(o.t, f)
	upgraded.File = s.File
	*s = *upgraded
	return f, err
}

// upgradeEntry names and hashes all at and below e, which replaces old. old may be nil.
func (o *Originals) upgradeEntry(p *Patch, e *entry, old *vfs.File) error {
	base, err := o.upgradeSource(e.From)
	if err != nil {
		return err
	}
	if base == nil {
		base = old
	}
	if e.Edit == nil {
		return e.hash(o.t, old, p.decoded(e, base))
	}

	for i := range e.Edit.Replace {
		inner := &e.Edit.Replace[i]
		replaced, err := entryOf(base, inner.Index)
		if err != nil {
			return err
		}

		inner.pointAt(replaced)
		if err := o.upgradeEntry(p, inner, replaced); err != nil {
			return err
		}
	}

	for _, index := range e.Edit.Delete {
		deleted, err := entryOf(base, index)
		if err != nil {
			return err
		}
		if err := e.Edit.remove(o.t, deleted); err != nil {
			return err
		}
	}
	e.Edit.Delete = nil

	for i := range e.Edit.Add {
		if err := o.upgradeEntry(p, &e.Edit.Add[i], nil); err != nil {
			return err
		}
	}
	return nil
}

func entryOf(archive *vfs.File, index int) (*vfs.File, error) {
	c, err := archive.Enter()
	if err != nil {
		return nil, err
	}
	if index >= len(c.Files) {
		return nil, errMisfit
	}
	return c.Files[index], nil
}

// checkPromise requires that some changes make the bytes or, for an archive, the
// entries that a file of format 1 promises. Pieces need no such check, as their
// hash is the promised one.
func (o *Originals) checkPromise(changes []Change, promised File) (err error) {
	if promised.Recipe.Edit == nil {
		return nil
	}

	var original *vfs.File
	if promised.Before != nil {
		original, err = o.find(promised.Path, "")
	}
	if err != nil {
		return err
	}

	c, err := o.compose(original, changes)
	if err != nil {
		return err
	}

	var got string
	want := promised.Content
	if want != "" && c.whole == nil {
		got, err = contentDigest(o.t, promised.Path, c.entries())
	} else {
		sum := sha256.New()
		err = c.write(sum, nil)
		got, want = hex.EncodeToString(sum.Sum(nil)), promised.After.SHA256
	}

	if err == nil && got != want {
		return errMisfit
	}
	return err
}

// contentDigest hashes the names and decoded content of entries. Their order
// counts only among those of one name.
func contentDigest(t task.Task, path string, files []*format.File) (string, error) {
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *format.File) int { return strings.Compare(a.Name, b.Name) })

	var total int64
	for _, f := range files {
		total += f.Size
	}

	t.Begin("reading the entries of "+path, total)
	lines := make([][]byte, len(files))
	err := parallel.Each(len(files), func(i int) error {
		sum, err := digest.Stream(t, files[i].Open)
		if err != nil {
			return fmt.Errorf("entry %q: %w", files[i].Name, err)
		}
		lines[i] = fmt.Appendf(nil, "%s %x\n", sum, files[i].Name)
		return nil
	})
	return digest.Bytes(bytes.Join(lines, nil)), err
}
