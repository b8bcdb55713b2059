package project

import (
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Conflict is a line that a file and the project translate differently.
type Conflict struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	ID      string `json:"id"`
	Catalog string `json:"catalog"`
	Ours    string `json:"ours"`
	Theirs  string `json:"theirs"`
}

// A place is a row of one of the project's catalogs.
type place struct {
	*Catalog
	index int
}

// A merger takes rows into a language, in memory.
type merger struct {
	*Imported
	rules     *check.Rules
	overwrite bool
	places    map[string]place
	touched   map[*Catalog]bool
	cleared   int           // how many rows had their target emptied
	stale     []catalog.Row // as they were exported, while the project has moved on
}

func newMerger(rules *check.Rules, catalogs []*Catalog, result *Imported, overwrite bool) *merger {
	m := &merger{
		Imported:  result,
		rules:     rules,
		overwrite: overwrite,
		places:    map[string]place{},
		touched:   map[*Catalog]bool{},
	}

	for _, c := range catalogs {
		for i, row := range c.Rows {
			m.places[catalog.IDKey(row.ID)] = place{c, i}
		}
	}
	return m
}

// merge is three-way: a row's base tells who changed the line since the export.
func (m *merger) merge(row catalog.Row) error {
	base := strings.ToLower(strings.TrimSpace(row.Base))
	at, known := m.places[catalog.IDKey(row.ID)]
	var ours catalog.Row
	if known {
		ours = at.Rows[at.index]
	}

	// A row that nobody edited can still fill a gap, as in a project made anew.
	fillsGap := known && ours.Target == "" && catalog.SameSource(row.Source, ours.Source)
	switch {
	case row.Target == "" && row.Damage == "":
		if ours.Target != "" && base == ours.Version() {
			m.cleared++
		}
		return nil
	case base == row.Version() && !fillsGap:
		if known && !catalog.SameText(row.Target, ours.Target) {
			m.stale = append(m.stale, row)
		}
		m.Unchanged++
		return nil
	case row.Damage != "" && base != row.Version():
		return row.Errorf("%s: %s", row.ID, row.Damage)
	case !known:
		return row.Errorf("the project has no line with the id %q", row.ID)
	}

	if !catalog.SameSource(row.Source, ours.Source) {
		return row.Errorf("%s: the source is %.200q here, but %.200q in the project; if a spreadsheet or an edit changed it, restore it, and if the game did, check the translation and copy it over", row.ID, row.Source, ours.Source)
	}

	theirs := ours
	theirs.File, theirs.Line = row.File, row.Line
	theirs.Target = markup.MatchEdges(ours.Source, row.Target)
	theirs.State = catalog.StateOf(theirs.Target, row.State == catalog.Fuzzy)
	if err := checkStorable(theirs.Target); err != nil {
		return row.Errorf("%s: %w", row.ID, err)
	}

	sameText := catalog.SameText(theirs.Target, ours.Target)
	switch {
	case theirs.Target == "" || sameText && theirs.State == ours.State || base == theirs.Version() && !fillsGap:
		m.Unchanged++
	case sameText && base == "" && theirs.State == catalog.Fuzzy:
		// The row is an older copy, from before the review.
		m.Unchanged++
	case ours.Target == "" || sameText || base == ours.Version() || m.overwrite:
		m.take(at, theirs)
	default:
		m.keepBoth(at, theirs)
	}
	return nil
}

// take makes the row's translation the project's, which settles a conflict over it.
func (m *merger) take(at place, row catalog.Row) {
	at.set(at.index, row.Target, row.State == catalog.Fuzzy)
	at.removeComment(at.index, conflictComment(row.Target))
	m.touched[at.Catalog] = true

	m.Changed++
	if row.State == catalog.Fuzzy {
		m.Fuzzy++
	}
	m.Findings = append(m.Findings, m.rules.Row(row)...)
}

// keepBoth leaves the project's translation, with the row's in a comment.
func (m *merger) keepBoth(at place, row catalog.Row) {
	at.setAside(at.index, row.Target)
	m.touched[at.Catalog] = true
	m.Conflicts = append(m.Conflicts, Conflict{row.File, row.Line, row.ID, at.Name, at.Rows[at.index].Target, row.Target})
}
