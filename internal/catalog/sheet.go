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
}

var neededColumns = []string{"id", "source", "target"}

func writeSheet(path string, rows []Row, _ string) ([]byte, error) {
	table := make([][]string, len(rows))
	for i, r := range rows {
		table[i] = []string{r.ID, r.Kind, r.Speaker, r.Source, r.Target, string(r.State), r.Note, r.Base}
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
	return slices.DeleteFunc(slices.Clone(neededColumns), func(name string) bool { _, ok := h.places[name]; return ok })
}

// findHeader returns the first row that names all the needed columns, or else the one that names most.
func findHeader(s sheet.Sheet) header {
	best := header{Row: sheet.Row{Line: 1}}
	for _, row := range s.Rows {
		if h := headerOf(row); len(h.missing()) == 0 {
			return h
		} else if len(h.missing()) < len(best.missing()) {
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
		if strings.HasPrefix(h.At(0).Text, "ï»¿") { // a BOM, read as Windows-1252
			errs = append(errs, at.Errorf("the CSV was read in a wrong encoding, which garbles its text; open the exported file as UTF-8, and import it without naming an encoding"))
		} else if missing := h.missing(); len(missing) > 0 {
			err := remedy.ImportFormat.For(at.Errorf("no column is headed %s; a header row must name id, source and target", strings.Join(missing, " or ")))
			// A worksheet of notes is passed over, but not one that holds lines.
			headless = append(headless, err)
			if slices.ContainsFunc(s.Rows, holdsID) {
				errs = append(errs, err)
			}
		} else if h.repeated != "" {
			errs = append(errs, at.Errorf("two columns are headed %q; rename the one that is not to be imported", h.repeated))
		} else {
			more, problems := h.rows(s, at)
			rows, errs = append(rows, more...), append(errs, problems...)
		}
	}

	if len(sheets) == 0 {
		return nil, fmt.Errorf("%s has no worksheet", path)
	} else if len(headless) == len(sheets) {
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
		text := func(name string) string { return sheet.Restore(h.cell(cells, name).Text) }
		row := at
		row.Line, row.ID, row.Source, row.Target = cells.Line, text("id"), text("source"), text("target")
		if strings.Trim(row.Target, " ") == "" && row.Target != row.Source && !strings.HasSuffix(text("base"), row.Version()[1:]) {
			row.Target = "" // a stray space looks like an empty cell, and would blank the line
		}

		row.Kind, row.Speaker, row.Note = text("kind"), text("speaker"), text("note")
		row.State, row.Base = State(strings.ToLower(strings.TrimSpace(text("state")))), strings.TrimSpace(text("base"))
		if !strings.HasPrefix(row.ID, "name#") { // a name may end in a space
			row.ID = strings.TrimSpace(row.ID)
		}

		switch {
		case cells.Line < h.Line && !holdsID(cells): // a title, and not a line that was sorted above the header
		case strings.EqualFold(row.ID, "id") && len(headerOf(cells).missing()) == 0:
		case s.Name == "" && len(cells.Cells) > len(h.Cells) && slices.ContainsFunc(cells.Cells[len(h.Cells):], func(c sheet.Cell) bool { return c.Text != "" }):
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

func damageOf(row Row, target sheet.Cell) string {
	if target.Damage != "" {
		return turnedInto(target.Damage, row.Target)
	}

	// What was exported like this is no spreadsheet's doing, however it looks.
	if row.Target == "" || row.Base != "" && row.Base[1:] == row.Version()[1:] {
		return ""
	}
	if guarded := strings.HasPrefix(target.Text, "'") && !strings.HasPrefix(row.Target, "'"); guarded {
		return lostCharacters(row.Source, row.Target)
	}
	return TargetDamage(row.Source, row.Target)
}
