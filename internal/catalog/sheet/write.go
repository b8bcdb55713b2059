package sheet

import (
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
)

// A Column has a name for the header, and a width in characters.
type Column struct {
	Name  string
	Width float64
}

// Encode returns a table as XLSX or TSV if path ends so, and otherwise as CSV.
// No cell becomes a formula, and Restore gives back each one's text.
// Errors name a row by its first cell.
func Encode(path string, columns []Column, rows [][]string) ([]byte, error) {
	if (len(rows)+1)*len(columns) > limits.Items {
		return nil, fmt.Errorf("%s: %w", path, errTooManyCells)
	}

	workbook := names.Extension(path) == ".xlsx"
	table := make([][]string, 1, len(rows)+1)
	for _, column := range columns {
		table[0] = append(table[0], column.Name)
	}

	var errs []error
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = protect(text, workbook)
			if problem := unfit(text, cells[i]); problem != "" && len(errs) < limits.Reported {
				errs = append(errs, fmt.Errorf("%s: the %s of %.200q %s", path, columns[i].Name, row[0], problem))
			}
		}
		table = append(table, cells)
	}

	switch {
	case len(errs) > 0:
		return nil, errors.Join(errs...)
	case workbook:
		return writeWorkbook(columns, table)
	case names.Extension(path) == ".tsv":
		return writeCSV(table, '\t'), nil
	}
	return writeCSV(table, ','), nil
}

// unfit says why text, which would be written as cell, cannot be. It returns "" if it can.
func unfit(text, cell string) string {
	switch {
	case !utf8.ValidString(text):
		return "is not valid Unicode"
	case len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars:
		return fmt.Sprintf("is longer than the %d characters that a spreadsheet's cell holds; use .po or .json", excelize.TotalCellChars)
	}
	return ""
}

func writeWorkbook(columns []Column, table [][]string) ([]byte, error) {
	const (
		name       = "Text"
		textFormat = 49 // This is "@", under which whatever is typed stays text.
	)

	file := excelize.NewFile()
	defer file.Close()

	body, bodyErr := file.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}})
	header, headerErr := file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDE5F0"}}})

	corner, err := excelize.CoordinatesToCellName(len(columns), len(table))
	if err := errors.Join(err, bodyErr, headerErr, file.SetSheetName("Sheet1", name), file.AutoFilter(name, "A1:"+corner, nil)); err != nil {
		return nil, err
	}

	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}

	err = stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	// This goes backwards, since each call puts its column first and Excel wants them in order.
	for i := len(columns); i > 0; i-- {
		err = errors.Join(err, stream.SetColWidth(i, i, columns[i-1].Width), stream.SetColStyle(i, i, body))
	}

	cells := make([]any, len(columns))
	style := header
	for n := 0; n < len(table) && err == nil; n++ {
		for i, text := range table[n] {
			cell := excelize.Cell{StyleID: style}
			if text != "" {
				cell.Value = text
			}
			cells[i] = cell
		}

		err = stream.SetRow(fmt.Sprintf("A%d", n+1), cells)
		style = body
	}
	if err := errors.Join(err, stream.Flush()); err != nil {
		return nil, err
	}

	out, err := file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
