package nexasasm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
)

var columnNames = []string{
	nexasdat.String: "string",
	nexasdat.Int32:  "int32",
	nexasdat.Int8:   "int8",
	nexasdat.Int64:  "int64",
	nexasdat.Int16:  "int16",
	nexasdat.Key:    "key",
}

// columnBits holds the size of each type of number, and 0 for a string or a key.
var columnBits = []int{nexasdat.Int32: 32, nexasdat.Int8: 8, nexasdat.Int64: 64, nexasdat.Int16: 16, nexasdat.Key: 0}

// A row of more than widestRow cells is broken into several lines.
const widestRow = 24

func writeTable(w *vnasm.Writer, model format.Script) error {
	t := model.(*nexasdat.Table)
	if t.Sized {
		w.Line(".sized")
	}

	width := len(t.Columns)
	if width > widestRow {
		width = vnasm.ValuesInLine
	}

	values := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		values[i] = columnNames[column]
	}
	for names := range slices.Chunk(values, width) {
		w.Line(".columns", names...)
	}

	w.Line("")
	for r, row := range t.Rows {
		for i, cell := range row {
			values[i] = vnasm.Decimal(cell.Number)
			if columnBits[t.Columns[i]] == 0 {
				values[i] = w.Quote(cell.Text)
			}
		}

		for i := 0; i < len(values); i += width {
			start, comment := "row ", vnasm.Decimal(r)
			if i > 0 {
				start, comment = vnasm.Indent, fmt.Sprintf("%d, from column %d", r, i)
			}
			w.Line(start + strings.Join(values[i:min(i+width, len(values))], ", ") + "  # " + comment)
		}
	}
	return nil
}

type tableBuilder struct {
	*vnasm.Assembler
	table nexasdat.Table
	row   vnasm.Token // the word that starts the row being read
	cells []vnasm.Token
}

func newTableBuilder(a *vnasm.Assembler) vnasm.Builder { return &tableBuilder{Assembler: a} }

func (b *tableBuilder) Add(s *vnasm.Statement) {
	switch head := s.Head; {
	case s.Label.Kind != vnasm.None:
		b.Fail(s.Label, "a table has no labels")
	case head.IsWord(".sized"):
		b.table.Sized = b.Takes(s, 0, 0)
	case head.IsWord(".columns") && b.row.Kind == vnasm.None:
		for _, name := range s.Args {
			column := slices.Index(columnNames, name.Text)
			if column <= 0 {
				b.Fail(name, "%s is not a type; use string, key, int8, int16, int32 or int64", name)
			}
			b.table.Columns = append(b.table.Columns, nexasdat.Type(max(column, 1)))
		}
	case head.IsWord("row"):
		b.endRow()
		b.row = head
		b.cells = append(b.cells[:0], s.Args...)
	case (head.Kind == vnasm.Numeral || head.Kind == vnasm.Quoted) && b.row.Kind != vnasm.None:
		// A line that starts with a value continues the row.
		b.cells = append(b.cells, head)
		b.cells = append(b.cells, s.Args...)
	default:
		b.Unknown(s)
	}
}

func (b *tableBuilder) endRow() {
	switch columns := b.table.Columns; {
	case b.row.Kind == vnasm.None:
	case len(b.cells) != len(columns):
		b.Fail(b.row, "the row has %s for %s", task.Count(len(b.cells), "cell"), task.Count(len(columns), "column"))
	case (len(b.table.Rows)+1)*len(columns) > limits.Items:
		b.Fail(b.row, "the table has more than the limit of %d cells", limits.Items)
	default:
		row := make([]nexasdat.Cell, len(columns))
		for i, cell := range b.cells {
			switch bits := columnBits[columns[i]]; bits {
			case 0:
				row[i].Text = b.Text(cell)
			case 64:
				row[i].Number = b.Number(cell, math.MinInt64, math.MaxInt64)
			default:
				row[i].Number = b.Number(cell, -1<<(bits-1), 1<<bits-1)
			}
		}
		b.table.Rows = append(b.table.Rows, row)
	}
}

func (b *tableBuilder) Finish() format.Script {
	b.endRow()
	return &b.table
}
