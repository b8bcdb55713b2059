package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

// visibleSheets reads a spreadsheet, and warns of the hidden worksheets that it leaves out.
func (im *importer) visibleSheets(path string) ([]sheet.Sheet, error) {
	sheets, err := sheet.Read(path, im.options.CSVEncoding)
	return sheet.Visible(path, sheets, im.task.Warn), err
}

// readSheet reads any sheet, given two columns. One that is named after a
// script is matched against that, and the others against the whole game.
func (im *importer) readSheet(in input) error {
	sheets, err := im.visibleSheets(in.path)
	if err != nil {
		return err
	}

	var unread []error
	for _, sh := range sheets {
		records, err := im.sheetRecords(sheetLabel(in.path, sh, len(sheets)), sh)
		if err != nil {
			unread = append(unread, err)
			continue
		}

		name := cmp.Or(im.options.Script, sh.Name)
		if !im.scripts.has(name) {
			name = scriptName(in.path)
		}
		if !im.scripts.has(name) {
			im.homeless = append(im.homeless, records...)
		} else if s := im.scriptFor(name, records); s != nil {
			im.align(records, slotsOfRows(s.Rows), s.Path)
		}
	}

	if len(unread) == len(sheets) {
		return errors.Join(unread...)
	}

	for _, err := range unread {
		im.task.Warnf("left out %w", err)
	}
	return nil
}

// alignWithGame matches the records of sheets that name no script against all lines.
func (im *importer) alignWithGame() {
	if len(im.homeless) == 0 {
		return
	}

	var slots []slot
	for _, s := range im.text.Scripts {
		slots = append(slots, slotsOfRows(s.Rows)...)
	}
	im.align(im.homeless, slots, "the game")
}

func (im *importer) sheetRecords(label string, sh sheet.Sheet) ([]record, error) {
	source, belowSource, sourceErr := findColumn(label, sh, im.options.SourceColumn)
	target, belowTarget, targetErr := findColumn(label, sh, im.options.TargetColumn)
	if err := errors.Join(sourceErr, targetErr); err != nil {
		return nil, err
	}
	if source == target {
		return nil, fmt.Errorf("%s: the source and the target are both column %d", label, source+1)
	}

	var records []record
	for _, row := range sh.Rows[max(belowSource, belowTarget):] {
		records = append(records, sheetRecord(place{label, row.Line}, row.At(source), row.At(target)))
	}
	return records, nil
}

// headerRows is how far down a header is sought.
const headerRows = 20

var columnLetters = regexp.MustCompile(`^([A-Za-z]|[A-Z]{2})$`)

// findColumn returns a column, and the first row below its header. A number or
// a single letter is never taken for a header.
func findColumn(label string, sh sheet.Sheet, name string) (column, below int, err error) {
	name = strings.TrimSpace(name)
	number, notNumber := strconv.Atoi(name)
	if notNumber != nil && (len(name) > 1 || !columnLetters.MatchString(name)) {
		for i, row := range sh.Rows[:min(headerRows, len(sh.Rows))] {
			titled := func(cell sheet.Cell) bool { return isTitle(cell, name) }
			column = slices.IndexFunc(row.Cells, titled)
			if column < 0 {
				continue
			}
			if slices.ContainsFunc(row.Cells[column+1:], titled) {
				return 0, 0, place{label, row.Line}.errorf("two columns are headed %q; give a letter instead", name)
			}
			return column, i + 1, nil
		}
	}

	if columnLetters.MatchString(name) {
		for _, letter := range strings.ToUpper(name) {
			number = number*26 + int(letter-'A') + 1
		}
	}
	if number < 1 || !slices.ContainsFunc(sh.Rows, func(row sheet.Row) bool { return row.At(number-1) != sheet.Cell{} }) {
		return 0, 0, fmt.Errorf("%s: there is no column %q with anything in it; give a header from the first %d rows, a letter, or a number from 1", label, name, headerRows)
	}
	return number - 1, 0, nil
}

func isTitle(cell sheet.Cell, title string) bool {
	return strings.EqualFold(catalog.Comparable(strings.TrimSpace(cell.Text)), catalog.Comparable(title))
}

func sheetLabel(path string, sh sheet.Sheet, sheets int) string {
	if sheets > 1 {
		return path + "[" + sh.Name + "]"
	}
	return path
}

func sheetRecord(at place, source, target sheet.Cell) record {
	r := record{place: at, source: sheet.Restore(source.Text), target: sheet.Restore(target.Text)}
	if r.target != r.source {
		r.damage = cmp.Or(target.Damage, catalog.TargetDamage(r.source, r.target))
	}
	return r
}
