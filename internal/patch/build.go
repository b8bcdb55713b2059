package patch

import (
	"bytes"
	"io"
	"os"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

var errMisfit = fault.Corrupt(fault.Nowhere, "the patch does not make the file that it promises; tell its authors")

// Build writes a file with some changes that Stack has let through. out is
// empty, and open for reading too. Build reads back what has changed, and
// returns what Difference would say of the file.
func (o *Originals) Build(changes []Change, out *os.File) (difference string, err error) {
	path := changes[0].File
	original, err := o.file(path)
	if err != nil {
		return "", err
	}

	c, err := o.compose(original, changes)
	if err == nil {
		o.t.Begin("patching "+path, c.size())
		err = c.write(out, o.t.Step)
	}
	if err == nil {
		difference, err = c.verify(o.t, original, out)
	}
	if err != nil {
		return "", fault.In(path, err)
	}
	return difference, nil
}

// FirstBytes returns the start of a file that is no archive, as a change makes it.
func (o *Originals) FirstBytes(c Change, n int64) ([]byte, error) {
	if c.outer.Edit != nil || c.Entry != "" {
		return nil, nil
	}

	content, err := o.content([]Change{c})
	if err != nil {
		return nil, err
	}

	r, _ := content.Open() // A stream tells of its errors when it is read.
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, n))
}

// A composition is a file that is ready to be written.
type composition struct {
	path string
	// whole is the content of a file that is not made by entries, and changes make it.
	whole   *format.File
	changes []Change

	// Otherwise rewrite writes an archive that has the entries old, with an edit.
	rewrite func(io.Writer, format.Edit) error
	old     []*vfs.File
	edit    format.Edit
	madeBy  map[*format.File][]Change
}

// compose finds all that some changes read, and leaves the writing for later.
// original may be nil.
func (o *Originals) compose(original *vfs.File, changes []Change) (c *composition, err error) {
	top := changes[len(changes)-1]
	c = &composition{path: top.File, changes: changes, madeBy: map[*format.File][]Change{}}
	if top.action == repacks {
		original, changes = nil, top.parts
	} else if top.Entry == "" {
		c.whole, err = o.content(changes)
		return c, err
	}

	if err := c.startFrom(original, top.start); err != nil {
		return nil, err
	}

	c.edit = format.Edit{Replace: map[int]*format.File{}, Delete: map[int]bool{}}
	for _, group := range byEntry(changes) {
		if err := o.editEntry(c, group); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// byEntry gathers the changes that make one entry together.
func byEntry(changes []Change) (groups [][]Change) {
	type key struct {
		name   string
		action action
	}

	places := map[key]int{}
	for _, c := range changes {
		k := key{names.Fold(c.Entry), c.action}
		if _, known := places[k]; !known {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], c)
	}
	return groups
}

// startFrom picks the archive that is edited: the original, a new PAC or an empty WAD.
func (c *composition) startFrom(original *vfs.File, start *edit) error {
	switch {
	case original != nil:
		archive, err := original.Enter()
		if err != nil {
			return err
		}
		c.rewrite, c.old = archive.Archive.Rewrite, archive.Files
	case start.NewPAC != nil:
		c.rewrite = func(w io.Writer, changes format.Edit) error {
			out := pac.NewWriter(w, pac.Header(*start.NewPAC))
			out.WriteOptions = changes.WriteOptions
			for _, f := range changes.Add {
				out.Add(f)
			}
			return out.Close()
		}
	default:
		empty, err := wad.NewReader(bytes.NewReader(start.NewWAD), int64(len(start.NewWAD)))
		if err != nil || len(empty.Files()) > 0 {
			return errMisfit
		}
		c.rewrite = empty.Rewrite
	}
	return nil
}

// editEntry adds the changes of one entry to the composition's edit.
func (o *Originals) editEntry(c *composition, group []Change) error {
	first := group[0]
	old, err := o.baseOf(first)
	if err != nil {
		return err
	}
	if first.action == removes {
		c.edit.Delete[old.Index] = true
		return nil
	}

	content, err := o.content(group)
	if err != nil {
		return err
	}

	c.madeBy[content] = group
	if first.action == adds {
		content.Name = first.outer.rawName()
		c.edit.Add = append(c.edit.Add, content)
	} else {
		content.Name = old.Name
		c.edit.Replace[old.Index] = content
	}
	return nil
}

// content returns the file or entry that some changes make: one for all of it,
// or one for each of its members.
func (o *Originals) content(group []Change) (*format.File, error) {
	base, err := o.baseOf(group[0])
	if err != nil {
		return nil, err
	}
	if len(group[0].members) == 0 {
		return group[0].Patch.decoded(group[0].inner, base), nil
	}

	var members vfs.Changes
	for _, c := range group {
		member, err := memberOf(base, c.members)
		if err != nil {
			return nil, err
		}
		members.Replace(member, c.Patch.decoded(c.inner, member))
	}
	return members.Content(base)
}

// entries lists those that the archive will have.
func (c *composition) entries() (files []*format.File) {
	for i, old := range c.old {
		if replaced := c.edit.Replace[i]; replaced != nil {
			files = append(files, replaced)
		} else if !c.edit.Delete[i] {
			files = append(files, old.File)
		}
	}
	return append(files, c.edit.Add...)
}

// size is what the writer's progress adds up to.
func (c *composition) size() (size int64) {
	if c.whole != nil {
		return c.whole.Size
	}

	for _, f := range c.entries() {
		if c.madeBy[f] != nil {
			size += f.Size
		} else {
			size += f.StoredSize
		}
	}
	return size
}

func (c *composition) write(w io.Writer, progress func(int64) error) error {
	if c.whole != nil {
		return binio.CopyFile(w, c.whole, progress)
	}
	c.edit.Progress = progress
	return c.rewrite(w, c.edit)
}

// decoded returns what the pieces of e make from base, which may be nil.
func (p *Patch) decoded(e *entry, base *vfs.File) *format.File {
	produce := func(w io.Writer) error { return applyPieces(w, e.Pieces, base, p.deltas) }
	return &format.File{Size: e.Size, Open: func() (io.ReadCloser, error) { return &stream{produce: produce}, nil }}
}

// A stream starts its producer at the first Read: archive writers open many
// entries ahead, and each would hold a piece in memory.
type stream struct {
	produce func(w io.Writer) error
	pipe    *io.PipeReader
	done    chan struct{}
}

func (s *stream) Read(data []byte) (int, error) {
	if s.pipe == nil {
		r, w := io.Pipe()
		s.pipe, s.done = r, make(chan struct{})
		go func() {
			defer close(s.done)
			w.CloseWithError(s.produce(w))
		}()
	}
	return s.pipe.Read(data)
}

// Close waits for the producer to close its files.
func (s *stream) Close() error {
	if s.pipe != nil {
		s.pipe.Close()
		<-s.done
	}
	return nil
}
