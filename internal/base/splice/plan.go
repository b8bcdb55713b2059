// Package splice lays out and writes the data area of an edited archive. All
// that an edit does not touch is copied: entries, holes and shared ranges.
package splice

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// An Area is the data area of an existing archive. The zero Area is that of a
// new one.
type Area struct {
	Source     io.ReaderAt
	Start, End int64
	Files      []*format.File
}

// An Entry is a line of the new index.
type Entry struct {
	Old  int // index in Area.Files, or -1 for an added file
	Name string
	Size int64
	// New is the content to write, or nil for a kept entry.
	New *format.File
	// Offset counts from the start of the area. Write corrects it, and
	// StoredSize, where the Plan has an Encoder.
	Offset, StoredSize int64
	// Outside marks a kept, empty entry whose offset is not in the area, and
	// is best left as it was.
	Outside bool

	piece int   // index in Plan.pieces, or -1 while it has no place
	skip  int64 // how far into that piece it starts
}

// A Plan is the new data area, as a row of pieces.
type Plan struct {
	Entries []Entry
	// Size is the length of the area, corrected by Write as offsets are.
	Size int64
	// Encoder returns how to encode an entry's new content, or nil to store it.
	Encoder func(e *Entry) func(data []byte) ([]byte, error)
	// Codec names the Encoder's method, with all that alters its output.
	Codec string

	source io.ReaderAt
	pieces []piece
}

// A piece is a range of the old archive or, if entry is set, new content.
type piece struct {
	from, size int64
	entry      *Entry
}

// New plans an edit.
func New(area Area, edit format.Edit) (*Plan, error) {
	if err := checkEdit(len(area.Files), edit); err != nil {
		return nil, err
	}

	p := &Plan{source: area.Source, Entries: make([]Entry, 0, len(area.Files)+len(edit.Add))}
	p.pieces = make([]piece, 0, 1+2*len(edit.Replace)+len(edit.Delete)+len(edit.Add))
	entries := make([]*Entry, len(area.Files)) // nil where deleted
	for i, f := range area.Files {
		if edit.Delete[i] {
			continue
		}
		p.Entries = append(p.Entries, Entry{Old: i, Name: f.Name, Size: f.Size, StoredSize: f.StoredSize, New: edit.Replace[i], piece: -1})
		entries[i] = &p.Entries[len(p.Entries)-1]
	}

	for _, f := range edit.Add {
		p.Entries = append(p.Entries, Entry{Old: -1, Name: f.Name, New: f, piece: -1})
	}

	// Holes go with the last entry: alone, they could hide what the format is.
	if len(p.Entries) > 0 || len(area.Files) == 0 {
		p.cut(area, entries)
	}

	// New content that could not take its old place goes at the end.
	for i := range p.Entries {
		switch e := &p.Entries[i]; {
		case e.New == nil:
		case e.New.Size < 0:
			return nil, fault.Unsupported("the new content of %q has a negative size", e.Name)
		case e.piece < 0:
			p.place(e)
		}
	}
	p.locate()
	return p, nil
}

func checkEdit(count int, edit format.Edit) error {
	for i := range edit.Replace {
		if i < 0 || i >= count || edit.Delete[i] {
			return fault.Unsupported("entry %d cannot be replaced: it is deleted or does not exist", i)
		}
	}

	total := count + len(edit.Add)
	for i, deleted := range edit.Delete {
		if !deleted {
			continue
		}
		total--
		if i < 0 || i >= count {
			return fault.Unsupported("entry %d cannot be deleted: it does not exist", i)
		}
	}

	if total > limits.Entries {
		return fault.Unsupported("%d entries are more than the limit of %d", total, limits.Entries)
	}
	return nil
}

// cut walks the old area in order of offset. It drops the bytes of replaced
// and deleted entries, unless a kept entry shares them.
func (p *Plan) cut(area Area, entries []*Entry) {
	kept := func(i int) bool { return entries[i] != nil && entries[i].New == nil }
	var order []int
	for i, f := range area.Files {
		if f.Offset >= area.Start && f.Offset <= area.End {
			order = append(order, i)
		} else if kept(i) {
			entries[i].Outside = true
		}
	}

	slices.SortStableFunc(order, func(a, b int) int {
		fa, fb := area.Files[a], area.Files[b]
		return cmp.Or(cmp.Compare(fa.Offset, fb.Offset), cmp.Compare(fa.StoredSize, fb.StoredSize))
	})

	// For each entry, nextKept is where the first kept bytes after it start.
	nextKept := make([]int64, len(order))
	next := int64(math.MaxInt64)
	for k, i := range slices.Backward(order) {
		nextKept[k] = next
		if f := area.Files[i]; kept(i) && f.StoredSize > 0 {
			next = f.Offset
		}
	}

	// The piece being gathered starts at cursor, and ends where an entry is cut out.
	cursor, keptEnd := area.Start, area.Start
	for k, i := range order {
		start, end := area.Files[i].Offset, area.Files[i].Offset+area.Files[i].StoredSize
		if kept(i) {
			entries[i].piece, entries[i].skip = len(p.pieces), max(start-cursor, 0)
			keptEnd = max(keptEnd, end)
		} else if keptEnd <= start && end <= nextKept[k] {
			p.pieces = append(p.pieces, piece{from: cursor, size: max(start-cursor, 0)})
			cursor = max(cursor, end)
			if entries[i] != nil {
				p.place(entries[i])
			}
		}
	}
	p.pieces = append(p.pieces, piece{from: cursor, size: area.End - cursor})
}

// place gives an entry's new content the next piece.
func (p *Plan) place(e *Entry) {
	e.Size, e.piece = e.New.Size, len(p.pieces)
	p.pieces = append(p.pieces, piece{size: e.Size, entry: e})
}

// locate works out the offsets and the total size from the sizes of the pieces.
func (p *Plan) locate() {
	starts := make([]int64, len(p.pieces))
	p.Size = 0
	for i, piece := range p.pieces {
		starts[i] = p.Size
		p.Size += piece.size
		if piece.entry != nil {
			piece.entry.StoredSize = piece.size
		}
	}

	for i := range p.Entries {
		if e := &p.Entries[i]; !e.Outside {
			e.Offset = starts[e.piece] + e.skip
		}
	}
}
