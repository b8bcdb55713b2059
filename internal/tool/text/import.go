package text

import (
	"errors"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Imported counts what Import did.
type Imported struct {
	Lines int `json:"lines"` // that changed
	Files int `json:"files"` // that changed
	Fuzzy int `json:"fuzzy"` // rows that were left out
}

// Import returns the changes that put the rows' translations into the set.
// Rows are matched by id and confirmed by source. It sets how.Target.
func Import(t task.Task, set *game.Set, rows []catalog.Row, how game.Translation) (*vfs.Changes, Imported, error) {
	m, err := newMatcher(t, set)
	if err != nil {
		return nil, Imported{}, err
	}

	fuzzy := 0
	var errs []error
	for _, row := range rows {
		switch {
		case row.Damage != "":
			errs = append(errs, row.Errorf("%s: %s", row.ID, row.Damage))
		case row.State == catalog.Fuzzy:
			fuzzy++
		case row.State == catalog.Translated:
			errs = append(errs, m.match(t, row))
		}
	}

	if !slices.ContainsFunc(rows, func(row catalog.Row) bool { return row.Target != "" }) {
		t.Warnf("the catalog holds no translation")
	}

	how.Target = func(line game.Line) string { return m.rows[line.ID].Target }
	changes, changed, err := set.Translate(t, how)
	if err := errors.Join(append(errs, game.Locate(err, m.rows))...); err != nil {
		return nil, Imported{}, err
	}
	return changes, Imported{Lines: changed.Lines, Files: changed.Files, Fuzzy: fuzzy}, nil
}

// A scriptLine is a line of the game, with the script that has it.
type scriptLine struct {
	game.Line
	in *game.Script
}

// A matcher finds the game's line for each row of a catalog.
type matcher struct {
	set   *game.Set
	lines map[string]scriptLine  // by IDKey
	rows  map[string]catalog.Row // those that matched, by their line's id
}

func newMatcher(t task.Task, set *game.Set) (*matcher, error) {
	lines, err := set.Lines(t)
	m := &matcher{set: set, lines: map[string]scriptLine{}, rows: map[string]catalog.Row{}}
	for i, ofScript := range lines {
		for _, line := range ofScript {
			m.lines[game.IDKey(line.ID)] = scriptLine{line, set.Scripts[i]}
		}
	}
	return m, err
}

func (m *matcher) find(id string) (scriptLine, bool) {
	line, ok := m.lines[game.IDKey(id)]

	// A script that is given alone may have been copied under another name.
	if f := m.set.Scripts[0].File; !ok && f.Parent == nil && !strings.HasPrefix(id, game.NamePrefix) {
		position := id[strings.LastIndexByte(id, '#')+1:]
		line, ok = m.lines[game.IDKey(f.EnginePath()+"#"+position)]
	}
	return line, ok
}

func (m *matcher) match(t task.Task, row catalog.Row) error {
	line, ok := m.find(row.ID)
	if _, done := m.lines[game.NamePrefix+row.Target]; !ok && done && strings.HasPrefix(row.ID, game.NamePrefix) {
		return nil // An earlier import put it in.
	}
	if !ok {
		return row.Errorf("no line has the id %q; give the same file, folder or archive that the catalog was exported from", row.ID)
	}

	syntax := line.in.Engine.Markup
	if !catalog.SameText(row.Source, line.Source) {
		if syntax.Conform(row.Source, row.Target) == line.Source {
			return nil // An earlier import put it in.
		}
		return row.Errorf("%s: the source is %q here, but %q in the game; export again, or restore the source", row.ID, row.Source, line.Source)
	}
	if earlier, ok := m.rows[line.ID]; ok && earlier.Target != row.Target {
		return row.Errorf("%s has another translation at %s; keep one of them", row.ID, earlier.Where())
	}

	if lost := syntax.Lost(line.Source, row.Target); len(lost) > 0 {
		t.Warnf("%s: the translation lacks %s", row.Where(), strings.Join(lost, " "))
	}

	row.ID = line.ID
	m.rows[line.ID] = row
	return nil
}
