package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
)

var columns = []sheet.Column{
	{Name: "id", Width: 26}, {Name: "kind", Width: 10}, {Name: "speaker", Width: 14}, {Name: "source", Width: 56},
	{Name: "target", Width: 56}, {Name: "state", Width: 13}, {Name: "note", Width: 30}, {Name: "base", Width: 11},
	{Name: "language", Width: 11},
}

var neededColumns = []string{"id", "source", "target"}

func writeSheet(path string, rows []Row, language string) ([]byte, error) {
	table := make([][]string, len(rows))
	for i, r := range rows {
		state := string(r.State)
		if r.Reviewed {
			state = string(MarkReviewed)
		}
		table[i] = []string{r.ID, r.Kind, r.Speaker, r.Source, r.Target, state, r.Note, r.Base, language}
	}
	return sheet.Encode(path, columns, table)
}

// A header says in which column each field is.
type header struct {
	sheet.Row
	places   map[string]int
	repeated string
}

func headerOf(row sheet.Row) header {
	h := header{Row: row, places: map[string]int{}}
	for i, cell := range row.Cells {
		name := strings.ToLower(strings.TrimSpace(cell.Text))
		if _, ok := h.places[name]; ok {
			h.repeated = name
		} else if slices.ContainsFunc(columns, func(c sheet.Column) bool { return c.Name == name }) {
			h.places[name] = i
		}
	}
	return h
}

func (h header) missing() []string {
	return slices.DeleteFunc(slices.Clone(neededColumns), func(name string) bool {
		_, found := h.places[name]
		return found
	})
}

// findHeader returns the first row that names all the needed columns, or else the one that names most.
func findHeader(s sheet.Sheet) header {
	best := header{Row: sheet.Row{Line: 1}}
	for _, row := range s.Rows {
		h := headerOf(row)
		if len(h.missing()) == 0 {
			return h
		}
		if len(h.missing()) < len(best.missing()) {
			best = h
		}
	}
	return best
}

func (h header) cell(row sheet.Row, name string) sheet.Cell {
	if place, ok := h.places[name]; ok {
		return row.At(place)
	}
	return sheet.Cell{}
}

var idShape = regexp.MustCompile(`^\s*(name#.|[^#]*\.\w+(/\d+)*#\S+\s*$)`)

func holdsID(row sheet.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c sheet.Cell) bool { return idShape.MatchString(c.Text) })
}

func readSheets(path string, options Options) ([]Row, error) {
	sheets, err := sheet.Read(path, options.CSVEncoding)
	if err != nil {
		return nil, err
	}

	if options.Warn != nil {
		sheets = sheet.Visible(path, sheets, options.Warn)
	}

	var rows []Row
	var errs, headless []error
	for _, s := range sheets {
		h := findHeader(s)
		at := Row{File: path, Line: h.Line}
		if len(sheets) > 1 {
			at.Sheet = s.Name
		}

		switch missing := h.missing(); {
		case strings.HasPrefix(h.At(0).Text, "ï»¿"): // This is a BOM that was read as Windows-1252.
			errs = append(errs, at.Errorf("the CSV was read in a wrong encoding, which garbles its text; open the exported file as UTF-8, and import it without naming an encoding"))
		case len(missing) > 0:
			err := remedy.ImportFormat.For(at.Errorf("no column is headed %s; a header row must name id, source and target", strings.Join(missing, " or ")))
			// A worksheet of notes is passed over, but not one that holds lines.
			headless = append(headless, err)
			if slices.ContainsFunc(s.Rows, holdsID) {
				errs = append(errs, err)
			}
		case h.repeated != "":
			errs = append(errs, at.Errorf("two columns are headed %q; rename the one that is not to be imported", h.repeated))
		default:
			more, problems := h.rows(s, at)
			rows = append(rows, more...)
			errs = append(errs, problems...)
		}
	}

	if len(sheets) == 0 {
		return nil, fmt.Errorf("%s has no worksheet", path)
	}
	if len(headless) == len(sheets) {
		errs = headless
	}
	if len(errs) > limits.Reported {
		errs = append(errs[:limits.Reported], fmt.Errorf("%s: and %d more", path, len(errs)-limits.Reported))
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return rows, nil
}

func (h header) rows(s sheet.Sheet, at Row) (rows []Row, errs []error) {
	rows = make([]Row, 0, len(s.Rows))
	for _, cells := range s.Rows {
		row := h.row(cells, at)
		switch {
		case cells.Line < h.Line && !holdsID(cells):
			// This is a title, and not a line that was sorted above the header.
		case strings.EqualFold(row.ID, "id") && len(headerOf(cells).missing()) == 0:
			// This is the header, or a repeat of it.
		case s.Name == "" && h.isOverrunBy(cells):
			errs = append(errs, row.Errorf("the row has %d cells and the header has %d; put quotes around a cell that holds the separator", len(cells.Cells), len(h.Cells)))
		case row.ID == "" && strings.TrimSpace(row.Target) != "":
			errs = append(errs, row.Errorf("the row has a target but no id; restore the id, or delete the row"))
		case row.ID != "":
			row.Damage = damageOf(row, h.cell(cells, "target"))
			rows = append(rows, row)
		}
	}
	return rows, errs
}

// row fills in the fields of a row that so far has only its file and worksheet.
func (h header) row(cells sheet.Row, row Row) Row {
	text := func(name string) string { return sheet.Restore(h.cell(cells, name).Text) }
	row.Line = cells.Line
	row.ID, row.Kind, row.Speaker = text("id"), text("kind"), text("speaker")
	row.Source, row.Target, row.Note = text("source"), text("target"), text("note")

	// A stray space looks like an empty cell, and would blank the line.
	if strings.Trim(row.Target, " ") == "" && row.Target != row.Source && !strings.HasSuffix(text("base"), row.Version()[1:]) {
		row.Target = ""
	}

	row.State = State(strings.ToLower(strings.TrimSpace(text("state"))))
	row.Base = strings.TrimSpace(text("base"))
	row.Language = strings.TrimSpace(text("language"))
	if !strings.HasPrefix(row.ID, NamePrefix) { // A name may end in a space.
		row.ID = strings.TrimSpace(row.ID)
	}
	return row
}

// isOverrunBy reports whether a row has text beyond the header's last column.
func (h header) isOverrunBy(row sheet.Row) bool {
	beyond := row.Cells[min(len(h.Cells), len(row.Cells)):]
	return slices.ContainsFunc(beyond, func(c sheet.Cell) bool { return c.Text != "" })
}

func damageOf(row Row, target sheet.Cell) string {
	if target.Damage != "" {
		return turnedInto(target.Damage, row.Target)
	}

	// What was exported like this is no spreadsheet's doing, however it looks.
	if row.Target == "" || row.Base != "" && row.Base[1:] == row.Version()[1:] {
		return ""
	}

	// A guard kept the text from being converted, but not from losing characters.
	if strings.HasPrefix(target.Text, "'") && !strings.HasPrefix(row.Target, "'") {
		return lostCharacters(row.Source, row.Target)
	}
	return TargetDamage(row.Source, row.Target)
}
