// Package sheet reads and writes spreadsheets: CSV, TSV and XLSX.
package sheet

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// A Sheet is a worksheet, or a whole CSV file, which has no Name.
type Sheet struct {
	Name   string
	Rows   []Row
	Hidden bool
}

// Visible leaves out the hidden worksheets of the file at path, and warns of each one that has rows.
func Visible(path string, sheets []Sheet, warn func(warning error)) []Sheet {
	return slices.DeleteFunc(sheets, func(s Sheet) bool {
		if s.Hidden && len(s.Rows) > 0 {
			warn(fmt.Errorf("%s: left out the hidden worksheet %q; unhide it to have it read", path, s.Name))
		}
		return s.Hidden
	})
}

// A Row is a row that is not empty.
type Row struct {
	// Line is the row's number in a workbook, and its first line in a CSV file.
	Line  int
	Cells []Cell
}

// A Cell holds what the file says. Restore undoes what Encode did to Text.
type Cell struct {
	Text string
	// Damage names what the cell holds in place of text, such as "a date".
	Damage string
}

// At returns the cell in a column, counted from 0. Outside the row it is empty.
func (r Row) At(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column]
}

func (s *Sheet) add(row Row) {
	if slices.ContainsFunc(row.Cells, func(c Cell) bool { return strings.TrimSpace(c.Text) != "" }) {
		s.Rows = append(s.Rows, row)
	}
}

var errTooManyCells = fmt.Errorf("it is past the limit of %d cells; split it, or delete unused columns", limits.Items)

// CheckOtherFormat reports a spreadsheet whose extension is that of a format that is not read.
func CheckOtherFormat(path string) error {
	extension := names.Extension(path)
	if slices.Contains([]string{".xls", ".xlsb", ".xlsm", ".ods", ".fods", ".numbers"}, extension) {
		return fmt.Errorf("%s: %s files are not supported; use .xlsx, which any spreadsheet program offers under \"Save As\"", path, extension)
	}
	return nil
}

// Read reads a .csv, .tsv or .xlsx file. CSV and TSV without a BOM are in
// csvEncoding, or in UTF-8 if that is nil.
func Read(path string, csvEncoding *charset.Charset) ([]Sheet, error) {
	if err := CheckOtherFormat(path); err != nil {
		return nil, err
	}

	extension := names.Extension(path)
	if !slices.Contains([]string{".csv", ".tsv", ".xlsx"}, extension) {
		return nil, fmt.Errorf("%s: a sheet's name must end in .csv, .tsv or .xlsx", path)
	}

	data, err := textfile.ReadBytes(path)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, fmt.Errorf("%s is an old .xls workbook, or has a password; save it as .xlsx without one", path)
	case extension == ".xlsx":
		sheets, err := readWorkbook(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return sheets, nil
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, fmt.Errorf("%s is a workbook, not CSV; give it a name that ends in .xlsx", path)
	}
	return readCSV(path, data, csvEncoding)
}
