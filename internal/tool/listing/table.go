package listing

import (
	"fmt"
	"math"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
)

var columnNames = []string{nexasdat.String: "string", nexasdat.Int32: "int32", nexasdat.Int8: "int8", nexasdat.Int64: "int64", nexasdat.Int16: "int16", nexasdat.Key: "key"}

// columnBits is 0 for a string.
var columnBits = []int{nexasdat.Int32: 32, nexasdat.Int8: 8, nexasdat.Int64: 64, nexasdat.Int16: 16, nexasdat.Key: 0}

// A row of more than widestRow cells is broken into lines of cellsInLine.
const (
	widestRow   = 24
	cellsInLine = 10
)

func writeTable(w *writer, t *nexasdat.Table) {
	if t.Sized {
		w.line(".sized")
	}

	width := len(t.Columns)
	if width > widestRow {
		width = cellsInLine
	}

	values := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		values[i] = columnNames[column]
	}

	for names := range slices.Chunk(values, width) {
		w.line(".columns", names...)
	}

	w.line("")
	for r, row := range t.Rows {
		for i, cell := range row {
			values[i] = decimal(cell.Number)
			if columnBits[t.Columns[i]] == 0 {
				values[i] = w.quote(cell.Text)
			}
		}
		for i := 0; i < len(values); i += width {
			if i == 0 {
				w.write("row ")
			} else {
				w.write(indent)
			}

			w.values(values[i:min(i+width, len(values))])
			if i == 0 {
				w.line("  # " + decimal(r))
			} else {
				w.line(fmt.Sprintf("  # %d, from column %d", r, i))
			}
		}
	}
}

type tableBuilder struct {
	*assembler
	table nexasdat.Table
	row   token // the word that starts the row being read
	cells []token
}

func newTableBuilder(a *assembler) builder { return &tableBuilder{assembler: a} }

func (b *tableBuilder) statement(s *statement) {
	b.plain(s)
	switch head := s.head; {
	case s.label.kind != none:
		b.fail(s.label, "a table has no labels")
	case head.isWord(".sized"):
		b.table.Sized = b.takes(s, 0, 0)
	case head.isWord(".columns") && b.row.kind == none:
		for _, name := range s.args {
			column := slices.Index(columnNames, name.text)
			if column <= 0 {
				b.fail(name, "%s is not a type; use string, key, int8, int16, int32 or int64", name)
			}
			b.table.Columns = append(b.table.Columns, nexasdat.Type(max(column, 1)))
		}
	case head.isWord("row"):
		b.endRow()
		b.row, b.cells = head, append(b.cells[:0], s.args...)
	case (head.kind == numeral || head.kind == quoted) && b.row.kind != none:
		b.cells = append(append(b.cells, head), s.args...)
	default:
		b.unknown(s)
	}
}

func (b *tableBuilder) endRow() {
	switch columns := b.table.Columns; {
	case b.row.kind == none:
	case len(b.cells) != len(columns):
		b.fail(b.row, "the row has %s for %s", task.Count(len(b.cells), "cell"), task.Count(len(columns), "column"))
	case (len(b.table.Rows)+1)*len(columns) > limits.Items:
		b.fail(b.row, "the table has more than the limit of %d cells", limits.Items)
	default:
		row := make([]nexasdat.Cell, len(columns))
		for i, cell := range b.cells {
			switch bits := columnBits[columns[i]]; bits {
			case 0:
				row[i].Text = b.text(cell)
			case 64:
				row[i].Number = b.number(cell, math.MinInt64, math.MaxInt64)
			default:
				row[i].Number = b.number(cell, -1<<(bits-1), 1<<bits-1)
			}
		}
		b.table.Rows = append(b.table.Rows, row)
	}
}

func (b *tableBuilder) finish() format.Script {
	b.endRow()
	return &b.table
}
