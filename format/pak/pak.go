// Package pak reads and rewrites the nameless PAK containers that lie within
// Danganronpa's WADs. The game finds members by number, so they can be replaced,
// but never added or deleted.
package pak

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/archivefs"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/splice"
)

// A Reader gives access to a PAK. It is a format.Archive.
type Reader struct {
	files []*format.File
	table
	area splice.Area
	view archivefs.View
}

// NewReader reads the table of a PAK, and the start of each member.
func NewReader(source io.ReaderAt, size int64) (*Reader, error) {
	t, err := readTable(source, size)
	if err != nil {
		return nil, err
	}

	r := &Reader{table: t, files: make([]*format.File, len(t.offsets))}
	r.area = splice.Area{Source: source, Start: t.base + t.offsets[0], End: size, Files: r.files}
	in := binio.NewReader(source, r.area.Start, size)
	members := make([]format.File, len(t.offsets))
	for i, offset := range t.offsets {
		f := &members[i]
		f.Offset, f.Size = t.base+offset, size-t.base-offset
		if i+1 < len(t.offsets) {
			f.Size = t.offsets[i+1] - offset
		}

		start := in.Peek(int(min(f.Size, sniffSize)))
		in.Skip(f.Size)
		extension, err := guessExtension(start, source, f)
		if err != nil {
			return nil, err
		}

		// This pads as %04d does, at a fraction of the cost.
		number := strconv.Itoa(i)
		f.Name = "000"[min(len(number)-1, 3):] + number + extension
		f.StoredSize, f.Open = f.Size, r.area.OpenStored(f)
		r.files[i] = f
	}

	if in.Err() != nil {
		return nil, in.Err()
	}
	return r, nil
}

// Files lists the members, named by their number and a guessed extension:
// "0003.tga". Each includes the padding after it. Do not modify them.
func (r *Reader) Files() []*format.File { return r.files }

// Open opens a member, as fs.FS does.
func (r *Reader) Open(name string) (fs.File, error) {
	return r.view.Open(r.files, names.Scheme{Charset: charset.UTF8}, name)
}

// Info names the padding that the container shows.
func (r *Reader) Info() format.Info {
	variant := "packed"
	if r.end > 0 {
		variant = "with end offset"
	} else if r.alignment() == 16 {
		variant = "aligned"
	}
	return format.Info{Format: "pak", Variant: variant, Compression: "none"}
}

// alignment returns what a replaced member is padded to.
func (r *Reader) alignment() int64 {
	var bits int64
	for _, offset := range r.offsets {
		bits |= offset
	}

	switch {
	case r.end > 0 && bits%4 == 0:
		return 4
	case bits%16 == 0:
		return 16
	case bits%2 == 0 && names.Extension(r.files[0].Name) == textExtension:
		return 2
	}
	return 1
}

// Rewrite writes the container with members replaced. Each is padded as the
// others are; all else is copied.
func (r *Reader) Rewrite(w io.Writer, edit format.Edit) error {
	padded := format.Edit{Replace: map[int]*format.File{}, Delete: edit.Delete}
	last, alignment := len(r.files)-1, r.alignment()
	for i, f := range edit.Replace {
		padded.Replace[i] = f
		if i != last || (r.area.End-r.base)%alignment == 0 {
			padded.Replace[i] = pad(f, alignment)
		}
	}

	plan, err := splice.New(r.area, padded)
	switch {
	case err != nil:
		return err
	case len(edit.Add) > 0 || len(plan.Entries) != len(r.files):
		return fault.Unsupported("the game finds the members of a PAK by number, so none can be added or deleted")
	case r.area.Start+plan.Size > math.MaxUint32:
		return fault.Unsupported("the members would take %d bytes, but a PAK holds at most 4 GiB", plan.Size)
	}

	head, err := binio.ReadAt(r.area.Source, 0, r.area.Start)
	if err != nil {
		return err
	}

	words := head[: r.base+4 : len(head)] // appending overwrites the old offsets
	for _, e := range plan.Entries {
		words = binio.AppendInt32(words, int32(r.offsets[0]+e.Offset))
	}

	if r.end > 0 {
		e := plan.Entries[last]
		size, err := r.lastSize(e.New)
		if err != nil {
			return err
		}
		binio.AppendInt32(words, int32(r.offsets[0]+e.Offset+size))
	}

	if _, err := w.Write(head); err != nil {
		return err
	}
	return plan.Write(w, edit.Progress)
}

// lastSize returns how much of the last member lies before the end offset. Its
// replacement, if any, may still carry the padding that the parent gave it.
func (r *Reader) lastSize(replacement *format.File) (int64, error) {
	if replacement == nil {
		return r.end - r.offsets[len(r.offsets)-1], nil
	}
	if r.base+r.end == r.area.End || replacement.Size > limits.Script {
		return replacement.Size, nil
	}

	data, err := binio.ReadFile(replacement)
	if err != nil {
		return 0, err
	}
	if s, err := ParseString(data); err == nil && strings.Trim(s.Rest, "\x00") == "" {
		size := int64(len(data) - len(s.Rest) + len(charset.UTF16End))
		return min(size+(-size&(r.alignment()-1)), replacement.Size), nil
	}
	return replacement.Size, nil
}

func pad(f *format.File, alignment int64) *format.File {
	if f == nil || f.Size < 0 || f.Size%alignment == 0 {
		return f
	}

	zeros := make([]byte, alignment-f.Size%alignment)
	return &format.File{Size: f.Size + int64(len(zeros)), Open: func() (io.ReadCloser, error) {
		content, err := f.Open()
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(content, bytes.NewReader(zeros)), content}, err
	}}
}
