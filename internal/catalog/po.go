package catalog

import (
	"cmp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog/po"
)

// ReadPO parses a PO file.
func ReadPO(path string) (*po.File, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return po.Parse(path, text)
}

func readPO(path string, _ Options) ([]Row, error) {
	file, err := ReadPO(path)
	if err != nil {
		return nil, err
	}

	var rows []Row
	language := file.Header("Language")
	for _, e := range file.Entries {
		if !e.Obsolete {
			row := RowOf(e)
			row.Language = language
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// RowOf returns the row that a PO entry stands for.
func RowOf(e *po.Entry) Row {
	row := Row{ID: e.Context, Source: e.Source, Target: e.Target, State: StateOf(e.Target, e.Fuzzy()), Line: e.TargetLine}
	row.Reviewed = isReviewed(e)
	for _, comment := range e.Extracted {
		key, value, _ := strings.Cut(comment, ": ")
		switch key {
		case "speaker":
			row.Speaker = value
		case "kind":
			row.Kind = value
		case "note":
			row.Note = value
		case "base":
			row.Base = value
		}
	}
	return row
}

// EntryOf is the reverse of RowOf.
func EntryOf(row Row) *po.Entry {
	e := &po.Entry{Context: row.ID, Source: row.Source, Target: row.Target}
	for _, field := range [][2]string{{"speaker", row.Speaker}, {"kind", row.Kind}, {"note", row.Note}, {"base", row.Base}} {
		if field[1] != "" {
			e.Extracted = append(e.Extracted, field[0]+": "+oneLine.Replace(field[1]))
		}
	}

	e.SetFuzzy(row.State == Fuzzy)
	SetReviewed(e, row.Reviewed)
	return e
}

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`)

func writePO(_ string, rows []Row, tag string) ([]byte, error) {
	const undetermined = "und"
	file := po.New(cmp.Or(tag, undetermined))
	for _, row := range rows {
		file.Entries = append(file.Entries, EntryOf(row))
	}
	return file.Bytes(), nil
}
