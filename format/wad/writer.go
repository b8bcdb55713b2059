package wad

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/splice"
)

// emptyArchive has version 1.1, since Danganronpa is reported to crash on 1.0.
const emptyArchive = magic + "\x01\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00" + // version, no extra header
	"\x00\x00\x00\x00" + // no files
	"\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" // the root, with no children

// A Writer makes a new WAD. The tables come first in the file, so nothing is
// opened or written before Close.
type Writer struct {
	format.WriteOptions
	out   io.Writer
	files []*format.File
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{out: w} }

// Add appends a file, whose name is its full path with forward slashes. It may
// be an entry of another archive.
func (w *Writer) Add(f *format.File) { w.files = append(w.files, f) }

// Close writes the archive. It does not close the underlying writer.
func (w *Writer) Close() error {
	empty, err := NewReader(strings.NewReader(emptyArchive), int64(len(emptyArchive)))
	if err != nil {
		return err
	}
	return empty.Rewrite(w.out, format.Edit{Add: w.files, WriteOptions: w.WriteOptions})
}

// Rewrite writes the archive with an edit applied. The directory table is
// copied unless files are added or deleted; then it is made complete and right.
func (r *Reader) Rewrite(w io.Writer, edit format.Edit) error {
	if r.damage != nil {
		return r.damage
	}

	plan, err := splice.New(r.area, edit)
	if err != nil {
		return err
	}
	if err := r.checkPlan(plan); err != nil {
		return err
	}

	tables := r.appendFiles(make([]byte, 0, tableRoom(plan)), plan)
	namesChange := len(edit.Add) > 0 || len(plan.Entries) < len(r.files)
	tables, err = r.appendDirectories(tables, plan, namesChange)
	if err != nil {
		return err
	}

	if r.form == hotline1 {
		err = binary.Write(w, binary.LittleEndian, uint32(4+len(tables)))
	} else {
		err = binio.Copy(w, binio.NewSection(r.area.Source, 0, r.headerSize), r.headerSize, nil)
	}
	if err != nil {
		return err
	}

	if _, err := w.Write(tables); err != nil {
		return err
	}
	return plan.Write(w, edit.Progress)
}

func (r *Reader) checkPlan(plan *splice.Plan) error {
	var errs []error
	for _, e := range plan.Entries {
		if err := checkName(e.Name); err != nil {
			errs = append(errs, err)
		}
		if r.form != agar && !readable(e.Name) {
			errs = append(errs, fault.Unsupported("a WAD of this form could not be recognised with the name %q in it; rename the file", e.Name))
		}
	}

	if r.form != agar && len(plan.Entries) == 0 {
		errs = append(errs, fault.Unsupported("a WAD of this form could not be recognised with no files; keep at least one"))
	}
	if r.form == hotline1 && plan.Size > math.MaxUint32 {
		errs = append(errs, fault.Unsupported("the data would take %d bytes, but a Hotline Miami 1 WAD holds at most 4 GiB", plan.Size))
	}
	return errors.Join(errs...)
}

// tableRoom is about what both tables need: each has every name, or its last part.
func tableRoom(plan *splice.Plan) (n int) {
	for _, e := range plan.Entries {
		n += 20 + len(e.Name) + 5 + len(e.Name) - strings.LastIndexByte(e.Name, '/')
	}
	return n
}

func (r *Reader) appendFiles(out []byte, plan *splice.Plan) []byte {
	out = binary.LittleEndian.AppendUint32(out, uint32(len(plan.Entries)))
	for _, e := range plan.Entries {
		if e.Outside {
			e.Offset = r.files[e.Old].Offset - r.area.Start
		}

		out = appendName(out, e.Name)
		for _, number := range [...]int64{e.Size, e.Offset} {
			if r.form == hotline1 {
				out = binary.LittleEndian.AppendUint32(out, uint32(number))
			} else {
				out = binary.LittleEndian.AppendUint64(out, uint64(number))
			}
		}
	}
	return out
}

func (r *Reader) appendDirectories(out []byte, plan *splice.Plan, mend bool) ([]byte, error) {
	in := binio.NewReader(r.area.Source, r.tableEnd, r.area.Start)
	if !mend || r.form != agar {
		return append(out, in.Bytes(int(in.Left()))...), in.Err()
	}

	before, after := make([]string, len(r.files)), make([]string, len(plan.Entries))
	for i, f := range r.files {
		before[i] = f.Name
	}
	for i, e := range plan.Entries {
		after[i] = e.Name
	}
	return appendDirectories(out, mendDirectories(readDirectories(in, true), before, after)), in.Err()
}

func appendName(out []byte, name string) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(name))), name...)
}
