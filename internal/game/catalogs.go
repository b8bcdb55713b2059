package game

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unique"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
)

// NamesPath is the Path of the list of speakers.
const NamesPath = "names"

// A Template is the untranslated content of one catalog: the lines of a script
// or a text PAK, or the speakers' names.
type Template struct {
	Path    string // as the engine sees it
	Archive string // the file on disk that holds it

	lines []packedLine
}

// A packedLine takes a sixth of a row's memory, since most lines differ from many
// others only in their id and source.
type packedLine struct {
	id, source string
	rest       unique.Handle[Line]
}

// Add appends a line.
func (t *Template) Add(line Line) {
	id, source := line.ID, line.Source
	line.ID, line.Source = "", ""
	t.lines = append(t.lines, packedLine{id, source, unique.Make(line)})
}

// Len counts the lines.
func (t *Template) Len() int { return len(t.lines) }

// Count counts the lines of one kind.
func (t *Template) Count(kind engine.Kind) (n int) {
	for _, packed := range t.lines {
		if packed.rest.Value().Kind == kind {
			n++
		}
	}
	return n
}

// Rows returns the untranslated rows, made anew.
func (t *Template) Rows() []catalog.Row {
	rows := make([]catalog.Row, len(t.lines))
	for i, packed := range t.lines {
		line := packed.rest.Value()
		line.ID, line.Source = packed.id, packed.source
		rows[i] = line.Row()
	}
	return rows
}

// CatalogPath returns the Path of the Template that has the script's lines.
func (s *Script) CatalogPath() string {
	r := cmp.Or(s.Leader, &s.Reading)
	if r.Format.SharesCatalog {
		return names.Parent(r.File.EnginePath())
	}
	return r.File.EnginePath()
}

// Templates returns that of the names, and then one for each script that has lines.
func (set *Set) Templates(t task.Task) ([]*Template, error) {
	speakers := &Template{Path: NamesPath}
	templates := []*Template{speakers}
	byPath := map[string]*Template{}
	err := set.visit(t, (*Script).linesInContext, func(s *Script, lines []Line) {
		path := s.CatalogPath()
		for _, line := range lines {
			if line.Kind == engine.KindName {
				speakers.Add(line)
				continue
			}

			if byPath[path] == nil {
				byPath[path] = &Template{Path: path, Archive: s.File.OnDisk().Path}
				templates = append(templates, byPath[path])
			}
			byPath[path].Add(line)
		}
	})
	if err != nil {
		return nil, err
	}
	return templates, nil
}

// Row returns the line's untranslated row.
func (line Line) Row() catalog.Row {
	row := line.ownRow()
	if line.Message != nil {
		row.Message = &catalog.Message{}
		for _, piece := range line.Message.Pieces {
			row.Message.Pieces = append(row.Message.Pieces, new(piece.ownRow()))
		}
	}
	return row
}

func (line Line) ownRow() catalog.Row {
	row := catalog.Row{
		ID: line.ID, Kind: string(line.Kind), Speaker: line.Speaker, Note: line.Note, Source: line.Source,
		State: catalog.Untranslated, Room: line.Room, Markup: line.Markup, Box: line.Box, Splits: line.Splits,
	}
	if line.Room > 0 {
		row.Note = strings.TrimPrefix(row.Note+"; "+roomNote(line.Room), "; ")
	}
	return row
}

func roomNote(room int) string { return "room for " + task.Count(room, "byte") }

// Growing returns the rows with the notes that are true when text may grow.
func (t *Template) Growing(growth *engine.Growth) []catalog.Row {
	rows := t.Rows()
	for i, row := range rows {
		if note, ok := strings.CutSuffix(row.Note, roomNote(row.Room)); ok && row.Room < growth.Largest {
			rows[i].Note = note + "may grow to " + task.Count(growth.Largest, "byte")
		}
	}
	return rows
}

// Locate puts each line's error at its row, once, in the order of the catalog.
// The error of a line that has no row stays as it is.
func Locate(err error, rows map[string]catalog.Row) error {
	var others []error
	var failed []string
	reasons := map[string]error{}
	for _, err := range fault.Split(err) {
		if line, ok := errors.AsType[*LineError](err); !ok || rows[line.ID].ID == "" {
			others = append(others, err)
		} else if reasons[line.ID] == nil {
			reasons[line.ID] = err
			failed = append(failed, line.ID)
		}
	}

	slices.SortStableFunc(failed, func(x, y string) int {
		a, b := rows[x], rows[y]
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Sheet, b.Sheet), cmp.Compare(a.Line, b.Line))
	})

	for _, id := range failed {
		others = append(others, rows[id].Errorf("%w", reasons[id]))
	}
	return errors.Join(others...)
}
