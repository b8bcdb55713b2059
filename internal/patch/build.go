package patch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

var (
	errMisfit   = fault.Corrupt(fault.Nowhere, "the patch does not make the file that it promises; tell its authors")
	errTooLarge = fault.Corrupt(fault.Nowhere, "the patch makes a larger file than it states; tell its authors")
)

// Build writes the patched f to out, which is empty and open for reading too,
// and checks what it wrote. original returns where the pristine file of a game
// path lies. The hash is that of out: for an archive it may differ from f.After.
func (p *Patch) Build(t task.Task, f File, original func(path string) string, out *os.File) (Hash, error) {
	t.Begin("patching "+f.Path, f.After.Size)
	err := p.write(t, f, original, &boundedFile{file: out, room: Room(f)})
	if err != nil {
		return Hash{}, fault.In(f.Path, err)
	}

	built, err := verify(t, f, out)
	if err != nil {
		return Hash{}, fault.In(f.Path, err)
	}
	return built, nil
}

// verify accepts the promised bytes or, for an archive, the promised entries.
func verify(t task.Task, f File, out *os.File) (Hash, error) {
	info, err := out.Stat()
	if err != nil {
		return Hash{}, err
	}

	built := Hash{Size: info.Size()}
	t.Begin("checking "+f.Path, built.Size)
	built.SHA256, err = digest.Stream(t, func() (*binio.Section, error) { return binio.NewSection(out, 0, built.Size), nil })
	if err != nil || built == f.After {
		return built, err
	}
	if f.Content == "" {
		return built, errMisfit
	}

	archive, err := all.OpenArchive(out, built.Size)
	if err != nil {
		return built, err
	}

	content, err := contentDigest(t, f.Path, archive.Files())
	if err == nil && content != f.Content {
		err = errMisfit
	}
	return built, err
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

// A boundedFile refuses to grow past its room. It seeks, so that a PAC with its
// index in front is not held in memory.
type boundedFile struct {
	file     *os.File
	at, room int64
}

func (b *boundedFile) Write(data []byte) (int, error) {
	if int64(len(data)) > b.room-b.at {
		return 0, errTooLarge
	}
	n, err := b.file.Write(data)
	b.at += int64(n)
	return n, err
}

func (b *boundedFile) Seek(offset int64, whence int) (at int64, err error) {
	b.at, err = b.file.Seek(offset, whence)
	return b.at, err
}

// A builder follows the recipe of one file.
type builder struct {
	deltas   io.ReaderAt
	original func(path string) string
	roots    map[string]*vfs.Root
}

// A producer writes some content. progress may be nil.
type producer func(w io.Writer, progress func(n int64) error) error

func (p *Patch) write(t task.Task, f File, original func(string) string, w io.Writer) error {
	b := builder{p.deltas, original, map[string]*vfs.Root{}}
	defer func() {
		for _, root := range b.roots {
			root.Close()
		}
	}()

	if f.Before != nil && f.Recipe.From == nil {
		f.Recipe.From = &source{File: f.Path}
	}

	produce, err := b.follow(f.Recipe, nil)
	if err != nil {
		return err
	}
	return produce(w, t.Step)
}

// find opens each original once, however many recipes read it.
func (b builder) find(s source) (*vfs.File, error) {
	if b.roots[s.File] == nil {
		disk := b.original(s.File)
		if disk == "" {
			return nil, fmt.Errorf("the original %s: %w", s.File, os.ErrNotExist)
		}

		root, err := vfs.Open(disk, vfs.Options{})
		if err != nil {
			return nil, err
		}
		b.roots[s.File] = root
	}

	if s.Entry == nil {
		return b.roots[s.File].File, nil
	}
	return entryOf(b.roots[s.File].File, *s.Entry)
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

// follow finds all that a recipe reads, and leaves the writing for later. The
// base is the content being replaced, or nil.
func (b builder) follow(r recipe, base *vfs.File) (_ producer, err error) {
	if r.From != nil {
		base, err = b.find(*r.From)
		if err != nil {
			return nil, err
		}
	}

	if base != nil && base.Folder {
		return nil, base.Blame(errors.New("it is a folder, and the patch needs a file"))
	}
	if r.Edit == nil {
		return func(w io.Writer, progress func(int64) error) error {
			return applyPieces(w, r.Pieces, base, b.deltas, progress)
		}, nil
	}

	changes, err := b.changes(r.Edit, base)
	if err != nil {
		return nil, err
	}

	rewrite, err := rewriter(r.Edit, base)
	return func(w io.Writer, progress func(int64) error) error {
		changes.Progress = progress
		return rewrite(w, changes)
	}, err
}

func (b builder) changes(e *edit, base *vfs.File) (format.Edit, error) {
	changes := format.Edit{Replace: map[int]*format.File{}, Delete: map[int]bool{}}
	for _, index := range e.Delete {
		changes.Delete[index] = true
	}

	for _, replaced := range e.Replace {
		old, err := entryOf(base, replaced.Index)
		if err == nil {
			changes.Replace[replaced.Index], err = b.content(replaced, old)
		}
		if err != nil {
			return changes, err
		}
	}

	for _, added := range e.Add {
		content, err := b.content(added, nil)
		if err != nil {
			return changes, err
		}
		changes.Add = append(changes.Add, content)
	}
	return changes, nil
}

// rewriter returns the writer of the archive that an edit starts from: a new
// PAC, an empty WAD, or the base.
func rewriter(e *edit, base *vfs.File) (func(io.Writer, format.Edit) error, error) {
	switch {
	case e.NewPAC != nil:
		return func(w io.Writer, changes format.Edit) error {
			out := pac.NewWriter(w, pac.Header(*e.NewPAC))
			out.WriteOptions = changes.WriteOptions
			for _, f := range changes.Add {
				out.Add(f)
			}
			return out.Close()
		}, nil
	case e.isNew():
		empty, err := wad.NewReader(bytes.NewReader(e.NewWAD), int64(len(e.NewWAD)))
		if err != nil || len(empty.Files()) > 0 {
			return nil, errMisfit
		}
		return empty.Rewrite, nil
	}

	c, err := base.Enter()
	if err != nil {
		return nil, err
	}
	return c.Archive.Rewrite, nil
}

func (b builder) content(e entry, base *vfs.File) (*format.File, error) {
	produce, err := b.follow(e.recipe, base)
	return &format.File{Name: e.rawName(), Size: e.Size, Open: func() (io.ReadCloser, error) {
		return &stream{produce: produce}, nil
	}}, err
}

// A stream starts its producer at the first Read: archive writers open many
// entries ahead, and each would hold a piece in memory.
type stream struct {
	produce producer
	pipe    *io.PipeReader
	done    chan struct{}
}

func (s *stream) Read(data []byte) (int, error) {
	if s.pipe == nil {
		r, w := io.Pipe()
		s.pipe, s.done = r, make(chan struct{})
		go func() {
			defer close(s.done)
			w.CloseWithError(s.produce(w, nil))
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
