// Package nexasdat reads and writes the typed tables (.dat, .datu8) of the
// NeXAS engine from Baldr Sky on.
package nexasdat

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Type is the type of a column.
type Type int32

// The column types.
const (
	String Type = 1
	Int32  Type = 2
	Int8   Type = 3 // read as signed; written from either range
	Int64  Type = 4
	Int16  Type = 5
	Key    Type = 6 // a string that names an entry of a language file
)

// size returns the bytes of a number, or 0 for a string.
func (t Type) size() int { return [...]int{Int32: 4, Int8: 1, Int64: 8, Int16: 2, Key: 0}[t] }

func unknown(t Type) bool { return t < String || t > Key }

// A Table is a parsed file. It is a format.Script.
type Table struct {
	Columns []Type
	Rows    [][]Cell
	// Sized is set for .datu8, where each string follows its length.
	Sized bool
}

// A Cell holds one of its two fields, as its column's type says.
type Cell struct {
	Text   string // the file's bytes, without the final NUL
	Number int64
}

// Info names the variant.
func (t *Table) Info() format.Info {
	if t.Sized {
		return format.Info{Format: "nexasdat", Variant: "datu8"}
	}
	return format.Info{Format: "nexasdat", Variant: "standard"}
}

// Parse reads a table.
func Parse(data []byte) (*Table, error) {
	if err := binio.CheckScriptSize(int64(len(data))); err != nil {
		return nil, err
	}

	in := binio.FromBytes(data)
	columns := binio.List(in, "columns", 4, func() Type { return Type(in.Int32()) })
	if len(columns) == 0 || slices.ContainsFunc(columns, unknown) {
		return nil, fault.Unrecognized("not a NeXAS table")
	}

	// Sized strings go first, since they check themselves.
	if in.Left() > 0 && slices.ContainsFunc(columns, func(t Type) bool { return t.size() == 0 }) {
		if table, err := readRows(*in, columns, true); err == nil {
			return table, nil
		}
	}
	return readRows(*in, columns, false)
}

func readRows(in binio.Reader, columns []Type, sized bool) (*Table, error) {
	t := &Table{Columns: columns, Sized: sized}
	for in.Left() > 0 {
		if (len(t.Rows)+1)*len(columns) > limits.Items {
			return nil, fault.Unsupported("the table has more than the limit of %d cells", limits.Items)
		}

		start := in.Offset()
		row := make([]Cell, len(columns))
		for i, column := range columns {
			row[i] = readCell(&in, column, sized)
		}

		if in.Err() != nil {
			return nil, fault.Corrupt(start, "row %d, from byte %d, is not whole; was the file cut short?", len(t.Rows), start)
		}
		t.Rows = append(t.Rows, row)
	}
	return t, nil
}

func readCell(in *binio.Reader, column Type, sized bool) Cell {
	switch {
	case column == Int8:
		return Cell{Number: int64(int8(in.Uint8()))}
	case column == Int16:
		return Cell{Number: int64(int16(in.Uint16()))}
	case column == Int32:
		return Cell{Number: int64(in.Int32())}
	case column == Int64:
		return Cell{Number: int64(in.Uint64())}
	case sized:
		return Cell{Text: in.SizedCString()}
	}
	return Cell{Text: in.CString()}
}

// MarshalBinary returns the file. It fails on a cell that its column cannot hold.
func (t *Table) MarshalBinary() ([]byte, error) {
	if len(t.Columns) == 0 || slices.ContainsFunc(t.Columns, unknown) {
		return nil, fault.Unsupported("a table needs at least one column, and only types 1 to 6")
	}

	out := binio.AppendInt32(nil, int32(len(t.Columns)))
	for _, column := range t.Columns {
		out = binio.AppendInt32(out, int32(column))
	}

	for r, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return nil, fault.Unsupported("row %d has %d cells for %d columns", r, len(row), len(t.Columns))
		}
		for c, cell := range row {
			size := t.Columns[c].size()
			if !fits(cell, size) {
				return nil, fault.Unsupported("row %d, column %d cannot hold %+v", r, c, cell)
			}
			if size == 0 {
				out = binio.AppendCString(out, cell.Text, t.Sized)
			} else {
				// The low bytes come first, so a shorter number is a prefix of the longest.
				out = binary.LittleEndian.AppendUint64(out, uint64(cell.Number))[:len(out)+size]
			}
		}
	}
	return out, binio.CheckScriptSize(int64(len(out)))
}

func fits(cell Cell, size int) bool {
	if size == 0 {
		return cell.Number == 0 && !strings.Contains(cell.Text, "\x00")
	}
	return cell.Text == "" && (size == 8 || cell.Number >= -1<<(8*size-1) && cell.Number < 1<<(8*size))
}
