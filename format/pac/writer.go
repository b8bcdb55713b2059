package pac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/huffman"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/splice"
)

// A Writer makes a new PAC. Nothing is opened or written before Close.
//
// A compressed archive with its index in front is held in memory unless the
// underlying writer can seek.
type Writer struct {
	format.WriteOptions
	out    io.Writer
	header Header
	files  []*format.File
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer, h Header) *Writer { return &Writer{out: w, header: h} }

// Add appends a file. Its name has no folder, and is in the game's encoding.
// To take entries from a PAC without recompressing them, use Rewrite.
func (w *Writer) Add(f *format.File) { w.files = append(w.files, f) }

// Close writes the archive. It does not close the underlying writer.
func (w *Writer) Close() error {
	switch h := w.header; {
	case h.Layout != Front && h.Layout != Front32 && h.Layout != Tail && h.Layout != Inverted:
		return fault.Unsupported("layout %q is not known; use front, front32, tail or inverted", h.Layout)
	case h.Compression > ZstdMixed || h.Compression == disputed || h.Layout == Inverted && h.Compression != None:
		return fault.Unsupported("compression %s cannot be written in the %s layout", h.Compression, h.Layout)
	}

	empty := &Reader{header: w.header, area: splice.Area{Start: headerSize, End: headerSize}}
	return empty.Rewrite(w.out, format.Edit{Add: w.files, WriteOptions: w.WriteOptions})
}

// Rewrite writes the archive with an edit applied. Only new content is
// compressed. The note on Writer about memory holds here too.
func (r *Reader) Rewrite(w io.Writer, edit format.Edit) error {
	if r.damage != nil {
		return r.damage
	}

	plan, err := splice.New(r.area, edit)
	if err != nil {
		return err
	}

	plan.Codec = fmt.Sprint(r.header.Compression, edit.Best)
	plan.Encoder = func(e *splice.Entry) func([]byte) ([]byte, error) {
		if r.header.Compression.stores(e.Name) {
			return nil
		}
		return func(data []byte) ([]byte, error) { return r.header.Compression.encode(data, edit.Best) }
	}

	compresses, err := r.checkPlan(plan)
	switch {
	case err != nil:
		return err
	case r.header.Layout == Inverted:
		return r.writeInverted(w, plan, edit.Progress)
	case r.header.Layout == Tail:
		return r.writeTail(w, plan, edit.Progress)
	}
	return r.writeFront(w, plan, compresses, edit.Progress)
}

func (r *Reader) checkPlan(plan *splice.Plan) (compresses bool, err error) {
	var errs []error
	certain := plan.Size // what will be written whatever the compression achieves
	for _, e := range plan.Entries {
		if e.Old < 0 {
			errs = append(errs, r.checkName(e.Name))
		}
		if e.New == nil || r.header.Compression.stores(e.Name) && r.header.Compression != disputed {
			continue
		}

		compresses = true
		certain -= e.Size
		if e.Size > limits.Decoded {
			errs = append(errs, fault.Unsupported("%q has %d bytes; the limit for a compressed entry is %d MiB", scheme.Escape(e.Name), e.Size, limits.Decoded>>20))
		}
	}

	if compresses && r.header.Compression == disputed {
		errs = append(errs, fault.Unsupported("nothing can be written into a PAC of type 5, whose meaning is disputed; extract it and pack a new one as zlib-mixed"))
	}
	return compresses, errors.Join(append(errs, checkSize(r.dataStart(plan)+certain))...)
}

func (r *Reader) checkName(name string) error {
	longest, forbidden := r.header.Layout.nameSize()-1, "\x00"
	if r.header.Layout == Inverted {
		longest, forbidden = limits.NameBytes, "\xFF"
	}

	if name == "" || strings.Contains(name, forbidden) {
		return fault.Unsupported("the name %q cannot be stored in a PAC", name)
	}
	if len(name) > longest {
		return fault.Unsupported("the name %q takes %d bytes, and this PAC has room for %d; shorten it", scheme.Escape(name), len(name), longest)
	}
	return nil
}

func checkSize(size int64) error {
	if size > math.MaxUint32 {
		return fault.Unsupported("the archive would take at least %d bytes, but a PAC holds at most 4 GiB; split the files between two", size)
	}
	return nil
}

func (r *Reader) dataStart(plan *splice.Plan) int64 {
	if r.header.Layout == Tail {
		return r.area.Start
	}
	return headerSize + int64(len(plan.Entries)*r.header.Layout.recordSize())
}

func (r *Reader) encodeHeader(plan *splice.Plan) []byte {
	out := binary.LittleEndian.AppendUint32(append([]byte(magic), r.header.Mark), uint32(len(plan.Entries)))
	return binary.LittleEndian.AppendUint32(out, uint32(r.header.Compression))
}

func (r *Reader) appendRecords(out []byte, plan *splice.Plan) []byte {
	nameSize, dataStart := r.header.Layout.nameSize(), r.dataStart(plan)
	for _, e := range plan.Entries {
		if e.Old >= 0 {
			out = append(out, r.index[e.Old*r.header.Layout.recordSize():][:nameSize]...)
		} else {
			out = append(append(out, e.Name...), make([]byte, nameSize-len(e.Name))...)
		}

		e.Offset += dataStart
		if e.Outside {
			e.Offset = r.files[e.Old].Offset
		}

		for _, number := range [...]int64{e.Offset, e.Size, e.StoredSize} {
			out = binary.LittleEndian.AppendUint32(out, uint32(number))
		}
	}
	return out
}

func (r *Reader) writeData(w io.Writer, front []byte, plan *splice.Plan, progress func(int64) error) error {
	if _, err := w.Write(front); err != nil {
		return err
	}
	if err := plan.Write(w, progress); err != nil {
		return err
	}
	return checkSize(r.dataStart(plan) + plan.Size)
}

func (r *Reader) writeFront(w io.Writer, plan *splice.Plan, compresses bool, progress func(int64) error) error {
	front := func() []byte { return r.appendRecords(r.encodeHeader(plan), plan) }
	if !compresses {
		return r.writeData(w, front(), plan, progress)
	}

	// The stored sizes are known only after the data is written.
	if seeker, ok := w.(io.Seeker); ok {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			if err := r.writeData(w, front(), plan, progress); err != nil {
				return err
			}
			return overwrite(w, seeker, start, front(), plan.Size)
		}
	}

	var data bytes.Buffer
	if err := r.writeData(&data, nil, plan, progress); err != nil {
		return err
	}
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(front()), &data))
	return err
}

// overwrite writes data at start, and then passes over rest bytes.
func overwrite(w io.Writer, seeker io.Seeker, start int64, data []byte, rest int64) error {
	if _, err := seeker.Seek(start, io.SeekStart); err != nil {
		return err
	}
	if _, err := w.Write(data); err != nil {
		return err
	}

	end, err := seeker.Seek(rest, io.SeekCurrent)
	if err == nil && end != start+int64(len(data))+rest {
		return errors.New("the index could not be written in front of the data; do not open the output for appending")
	}
	return err
}

func (r *Reader) writeTail(w io.Writer, plan *splice.Plan, progress func(int64) error) error {
	isFirst := func(e splice.Entry) bool { return e.Offset == 0 && !e.Outside }
	if r.area.Start == shortHeaderSize && !slices.ContainsFunc(plan.Entries, isFirst) {
		return fault.Unsupported("a PAC with no type in its header is recognised by a file right after it, and this edit leaves none there; pack a new one")
	}
	if err := r.writeData(w, r.encodeHeader(plan)[:r.area.Start], plan, progress); err != nil {
		return err
	}

	index := r.appendRecords(nil, plan)
	// Another packer's tree need not be ours, so an unchanged index is copied.
	if n := r.size - r.area.End; n > 0 && bytes.Equal(index, r.index) {
		return binio.Copy(w, binio.NewSection(r.area.Source, r.area.End, n), n, nil)
	}

	coded := invert(huffman.Encode(index))
	_, err := w.Write(binary.LittleEndian.AppendUint32(coded, uint32(len(coded))))
	return err
}
