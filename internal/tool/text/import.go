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
	// Followed counts the translations whose lines have other ids by now.
	Followed int `json:"followed"`
}

// Import returns the changes that put the rows' translations into the set.
// Rows are matched by id and confirmed by source, and follow lines that have
// moved. It sets how.Target.
func Import(t task.Task, set *game.Set, rows []catalog.Row, how game.Translation) (*vfs.Changes, Imported, error) {
	m, err := newMatcher(t, set)
	if err != nil {
		return nil, Imported{}, err
	}

	hasTargets := slices.ContainsFunc(rows, func(row catalog.Row) bool { return row.Target != "" })
	rows = slices.Clone(rows)
	m.renameLoneScript(rows)
	m.clearImported(rows)
	m.follower.Follow(rows)
	m.follower.Report(t)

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

	if !hasTargets {
		t.Warnf("the catalog holds no translation")
	}

	how.Target = func(line game.Line) string { return m.rows[line.ID].Target }
	changes, changed, err := set.Translate(t, how)
	if err := errors.Join(append(errs, game.Locate(err, m.rows))...); err != nil {
		return nil, Imported{}, err
	}
	return changes, Imported{Lines: changed.Lines, Files: changed.Files, Fuzzy: fuzzy, Followed: m.follower.Followed}, nil
}

// A scriptLine is a line of the game, with the script that has it.
type scriptLine struct {
	game.Line
	in *game.Script
}

// A matcher finds the game's line for each row of a catalog.
type matcher struct {
	set      *game.Set
	lines    map[string]scriptLine  // by IDKey
	rows     map[string]catalog.Row // those that matched, by their line's id
	follower *catalog.Follower
}

func newMatcher(t task.Task, set *game.Set) (*matcher, error) {
	lines, err := set.Lines(t)
	m := &matcher{set: set, lines: map[string]scriptLine{}, rows: map[string]catalog.Row{}}
	var all []catalog.Row
	for i, ofScript := range lines {
		for _, line := range ofScript {
			m.lines[catalog.IDKey(line.ID)] = scriptLine{line, set.Scripts[i]}
			all = append(all, catalog.Row{ID: line.ID, Source: line.Source})
		}
	}

	m.follower = catalog.NewFollower(all)
	return m, err
}

// renameLoneScript allows for a script that is given alone, and was copied
// under another name. It is taken for the first that the rows translate.
func (m *matcher) renameLoneScript(rows []catalog.Row) {
	file := m.set.Scripts[0].File
	first := slices.IndexFunc(rows, func(row catalog.Row) bool { return row.Target != "" && !strings.HasPrefix(row.ID, game.NamePrefix) })
	if file.Parent != nil || first < 0 {
		return
	}

	prefixOf := func(id string) string { return id[:strings.LastIndexByte(id, '#')+1] }
	old := catalog.IDKey(prefixOf(rows[first].ID))
	for i, row := range rows {
		if prefix := prefixOf(row.ID); catalog.IDKey(prefix) == old {
			rows[i].ID = file.EnginePath() + "#" + row.ID[len(prefix):]
		}
	}
}

// clearImported makes the rows that an earlier import put in stand for their
// lines as they are now, so that they do not go in search of their old sources.
func (m *matcher) clearImported(rows []catalog.Row) {
	for i, row := range rows {
		if row.State != catalog.Translated || row.Damage != "" {
			continue
		}

		line, known := m.lines[catalog.IDKey(row.ID)]
		if !known && strings.HasPrefix(row.ID, game.NamePrefix) {
			line, known = m.lines[game.NamePrefix+row.Target]
		}
		if !known || row.Source == line.Source {
			continue
		}

		syntax := line.in.Engine.Syntax(line.Markup).For(row.Source)
		if slices.Contains(syntax.Boxes(row.Source, syntax.Conform(row.Source, row.Target)), line.Source) {
			rows[i] = catalog.Row{ID: line.ID, Source: line.Source, State: catalog.Untranslated}
		}
	}
}

func (m *matcher) match(t task.Task, row catalog.Row) error {
	line, ok := m.lines[catalog.IDKey(row.ID)]
	if !ok {
		return row.Errorf("no line has the id %q; give the same file, folder or archive that the catalog was exported from", row.ID)
	}

	syntax := line.in.Engine.Syntax(line.Markup)
	if !catalog.SameSource(row.Source, line.Source) {
		return row.Errorf("%s: the source is %.200q here, but %.200q in the game; export again, or restore the source", row.ID, row.Source, line.Source)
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
