package foreign

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

// The columns of a VNTextPatch workbook.
const (
	sourceNameColumn = iota
	originalColumn
	targetNameColumn
	translatedColumn
	checkedColumn
	editedColumn
)

// findVNTextPatchHeader returns the header's line, and how many columns were put before the tool's own.
func findVNTextPatchHeader(sh sheet.Sheet) (line, indent int, found bool) {
	for _, row := range sh.Rows[:min(headerRows, len(sh.Rows))] {
		for indent := range row.Cells {
			if isTitle(row.At(indent+originalColumn), "Original") && isTitle(row.At(indent+translatedColumn), "TL") {
				return row.Line, indent, true
			}
		}
	}
	return 1, 0, false
}

func hasVNTextPatchHeader(sh sheet.Sheet) bool {
	_, _, found := findVNTextPatchHeader(sh)
	return found
}

func (im *importer) readVNTextPatch(in input) error {
	sheets, err := im.visibleSheets(in.path)
	for _, sh := range sheets {
		var records []record
		header, indent, _ := findVNTextPatchHeader(sh)
		for _, row := range sh.Rows {
			if row.Line <= header {
				continue
			}

			row.Cells = row.Cells[min(indent, len(row.Cells)):]
			at := place{sheetLabel(in.path, sh, len(sheets)), row.Line}
			im.giveNames(record{place: at}, splitNames(row.At(sourceNameColumn).Text), splitNames(row.At(targetNameColumn).Text))

			r := sheetRecord(at, row.At(originalColumn), latestText(row))
			if r.target == "(empty)" {
				r.target = ""
				r.erases = true
			}
			if r.source == "(empty)" {
				r.source = ""
			}
			records = append(records, r)
		}

		if s := im.scriptFor(im.uncut(cmp.Or(sh.Name, scriptName(in.path))), records); s != nil {
			im.align(records, slotsOfRows(s.Rows), s.Path)
		}
	}
	return err
}

// uncut returns the one script's path that a sheet's name was cut from, or the name.
func (im *importer) uncut(name string) string {
	const longestSheetName = 31
	if utf8.RuneCountInString(name) != longestSheetName || im.scripts.has(name) {
		return name
	}

	var found []string
	for _, s := range im.text.Scripts {
		if strings.Contains("/"+s.Path, "/"+name) {
			found = append(found, s.Path)
		}
	}

	if len(found) != 1 {
		return name
	}
	return found[0]
}

// latestText passes over the dot by which a reviewer approves a line.
func latestText(row sheet.Row) sheet.Cell {
	for _, column := range []int{editedColumn, checkedColumn} {
		if cell := row.At(column); cell.Damage != "" || cell.Text != "" && cell.Text != "." {
			return cell
		}
	}
	return row.At(translatedColumn)
}

// splitNames splits at slashes outside quotes. Inside them, a backslash escapes.
func splitNames(cell string) []string {
	if cell == "" {
		return nil
	}

	var list []string
	var name strings.Builder
	var quoted, escaped bool
	for _, r := range cell {
		switch {
		case escaped:
			name.WriteRune(r)
			escaped = false
		case r == '\\' && quoted:
			escaped = true
		case r == '"':
			quoted = !quoted
		case r == '/' && !quoted:
			list = append(list, name.String())
			name.Reset()
		default:
			name.WriteRune(r)
		}
	}
	return append(list, name.String())
}
