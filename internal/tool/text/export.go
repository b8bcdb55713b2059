// Package text takes the text out of a script, folder or archive, and puts
// translations back, with no project around it.
package text

import (
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/script"
)

// Lines returns the lines of each script of the set, and warns of doubts.
func Lines(t task.Task, set *script.Set) ([][]script.Line, error) {
	lines := make([][]script.Line, len(set.Scripts))
	if err := parallel.Each(len(lines), func(i int) error {
		lines[i] = set.Scripts[i].Lines()
		return t.Err()
	}); err != nil {
		return nil, err
	}

	var garbled []string
	for i, s := range set.Scripts {
		if err := s.Irregular(); err != nil {
			t.Warnf("%s: %v; its strings were found by searching, so some may be missed or false", s.File.Where(), err)
		}
		for _, line := range lines[i] {
			if strings.ContainsRune(line.Source, utf8.RuneError) {
				garbled = append(garbled, line.ID+", read as "+s.Charset.String())
			}
		}
	}

	if len(garbled) > 0 {
		t.Warnf("bytes that do not decode, shown as U+FFFD, are in %s; the first is %s. If the game uses another encoding, name it with --encoding", task.Count(len(garbled), "line"), garbled[0])
	}
	return lines, nil
}

// Rows returns the set's text as an untranslated catalog, in story order.
func Rows(t task.Task, set *script.Set) ([]catalog.Row, error) {
	lines, err := Lines(t, set)
	var rows []catalog.Row
	names := map[string]bool{}
	for _, ofScript := range lines {
		for _, line := range ofScript {
			if !names[line.ID] {
				rows = append(rows, RowOf(line))
			}
			if line.Kind == script.Name {
				names[line.ID] = true
			}
		}
	}
	return rows, err
}

// RowOf returns the untranslated row of a line.
func RowOf(line script.Line) catalog.Row {
	row := catalog.Row{ID: line.ID, Kind: string(line.Kind), Speaker: line.Speaker, Note: line.Note, Source: line.Source, State: catalog.Untranslated, Room: line.Room}
	if line.Room > 0 {
		row.Note = strings.TrimPrefix(row.Note+"; room for "+task.Count(line.Room, "byte"), "; ")
	}
	return row
}
