package project

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
	"github.com/vnkit/vnkit/internal/check"
)

func glossaryName(tag string) string { return "glossary/" + tag + ".csv" }

// A GlossaryTable is all of a glossary's file, with the columns and titles that a
// team has added for itself.
type GlossaryTable struct {
	// Titles are the rows above the header.
	Titles [][]string `json:"titles"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// GlossaryTable reads a language's glossary. Each row is as wide as the header.
func (p *Project) GlossaryTable(tag string) (GlossaryTable, error) {
	sheets, err := sheet.Read(p.Path(glossaryName(tag)), nil)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return GlossaryTable{}, err
	}

	table := GlossaryTable{Header: []string{"source", "target", "note"}, Rows: [][]string{}}
	for _, s := range sheets {
		for _, row := range s.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, sheet.Restore(cell.Text))
			}
			table.Rows = append(table.Rows, cells)
		}

		if i := slices.IndexFunc(s.Rows, check.IsGlossaryHeader); i >= 0 {
			table = GlossaryTable{table.Rows[:i], table.Rows[i], table.Rows[i+1:]}
		}
	}

	for _, row := range table.Rows {
		table.Header = padded(table.Header, len(row))
	}
	for i, row := range table.Rows {
		table.Rows[i] = padded(row, len(table.Header))
	}
	return table, nil
}

func padded(cells []string, width int) []string {
	return append(cells, make([]string, max(width-len(cells), 0))...)
}

// encode returns the table as a file, and as the glossary that the file would give.
func (table GlossaryTable) encode(name string) ([]byte, *check.Glossary, error) {
	lines := slices.Concat(table.Titles, [][]string{table.Header}, table.Rows)
	lines = slices.DeleteFunc(lines, func(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" })

	rows := make([]sheet.Row, len(lines))
	width := 0
	for i, cells := range lines {
		rows[i].Line, width = i+1, max(width, len(cells))
		for _, text := range cells {
			rows[i].Cells = append(rows[i].Cells, sheet.Cell{Text: text})
		}
	}
	if len(rows) == 0 {
		return nil, nil, task.Usagef("%s: the table has no header", name)
	}

	glossary, err := check.GlossaryOf(name, []sheet.Sheet{{Rows: rows}})
	if err != nil {
		return nil, nil, err
	}

	columns := make([]sheet.Column, width)
	for i, text := range lines[0] {
		columns[i].Name = text
	}
	file, err := sheet.Encode(name, columns, lines[1:])
	return file, glossary, err
}

// AddTerm puts a term at the end of a language's glossary. It needs Write access.
func (p *Project) AddTerm(t task.Task, tag string, term check.Term) error {
	table, err := p.GlossaryTable(tag)
	if err != nil {
		return err
	}

	row := make([]string, len(table.Header))
	for _, cell := range [][2]string{{"source", term.Source}, {"target", term.Target}, {"note", term.Note}} {
		i := slices.IndexFunc(table.Header, func(name string) bool {
			return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(name)), "s") == cell[0]
		})
		if i >= 0 {
			row[i] = cell[1]
		} else if cell[1] != "" {
			table.Header, row = append(table.Header, cell[0]), append(row, cell[1])
		}
	}
	table.Rows = append(table.Rows, row)

	file, _, err := table.encode(glossaryName(tag))
	if err == nil {
		_, err = p.write(t, map[string][]byte{glossaryName(tag): file})
	}
	return err
}
