package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/limits"
)

var errNoWorkbook = errors.New("this is not an XLSX workbook, or it is cut short; open it in a spreadsheet program and save it as .xlsx, or if it is CSV, name it .csv")

func damaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%v); open it in a spreadsheet program and save it again", cause)
}

// readWorkbook takes the worksheets, values and styles from excelize, once a
// survey has found that it is safe to.
func readWorkbook(data []byte) ([]Sheet, error) {
	found, err := surveyWorkbook(data)
	if err != nil {
		return nil, err
	}

	// With so high a limit, excelize unzips nothing into temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipXMLSizeLimit: limits.Decoded})
	if err != nil {
		return nil, damaged(err)
	}
	defer file.Close()
	if len(file.GetSheetList()) == 0 {
		return nil, errNoWorkbook
	}

	maskEscapes(file, found)

	// Excelize knows the shared strings and the styles only by their usual names.
	if content, ok := file.Pkg.Load(found.stringsPart); ok {
		file.Pkg.Store("xl/sharedStrings.xml", content)
	}
	if content, ok := file.Pkg.Load(found.stylesPart); ok && file.Styles.CellXfs == nil {
		if err := xml.Unmarshal(content.([]byte), file.Styles); err != nil {
			return nil, damaged(err)
		}
	}

	damageOfStyle := damageOfStyles(file)
	var sheets []Sheet
	for _, listed := range file.WorkBook.Sheets.Sheet {
		part, isWorksheet := found.worksheets[listed.ID]
		if !isWorksheet {
			continue
		}

		sheet := Sheet{Name: listed.Name, Hidden: listed.State != "" && listed.State != "visible"}
		if err := sheet.readRows(file, found.types[part], damageOfStyle); err != nil {
			return nil, damaged(fmt.Errorf("worksheet %q: %w", sheet.Name, err))
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func (s *Sheet) readRows(file *excelize.File, types map[position]cellType, damageOfStyle map[int]string) error {
	rows, err := file.Rows(s.Name)
	if err != nil {
		return err
	}

	for line := 1; rows.Next(); line++ {
		values, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}

		row := Row{Line: line, Cells: make([]Cell, len(values))}
		for i, value := range values {
			row.Cells[i] = types[position{line, i + 1}].cell(decodeEscapes(value), damageOfStyle)
		}
		s.add(row)
	}
	return rows.Error()
}

const escapeStart, maskedEscapeStart = "_x", "_x-"

// maskEscapes keeps excelize from decoding escapes such as _x000D_, because it
// drops both halves of a character beyond U+FFFF.
func maskEscapes(file *excelize.File, found *survey) {
	for part := range found.types {
		if content, ok := file.Pkg.Load(part); ok {
			file.Pkg.Store(part, bytes.ReplaceAll(content.([]byte), []byte(escapeStart), []byte(maskedEscapeStart)))
		}
	}
}

var workbookEscapes = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

// decodeEscapes undoes maskEscapes, and reads each run of escapes as UTF-16.
func decodeEscapes(value string) string {
	if !strings.Contains(value, escapeStart) {
		return value
	}

	value = strings.ReplaceAll(value, maskedEscapeStart, escapeStart)
	return workbookEscapes.ReplaceAllStringFunc(value, func(run string) string {
		var units []uint16
		for _, escape := range strings.Split(run, escapeStart)[1:] {
			unit, _ := strconv.ParseUint(escape[:4], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
