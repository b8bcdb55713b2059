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
	Source  string `json:"source"`
}

// A Settlement decides a conflict. It counts only while both texts are the ones that were seen.
type Settlement struct {
	Ours       string `json:"ours"`
	Theirs     string `json:"theirs"`
	TakeTheirs bool   `json:"take_theirs"`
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
	asDrafts  bool
	settled   map[string]Settlement
	places    map[string]place
	touched   map[*Catalog]bool
	cleared   int           // how many rows had their target emptied
	spared    int           // how many finished lines a draft would have replaced
	stale     []catalog.Row // as they were exported, while the project has moved on
}

func newMerger(rules *check.Rules, catalogs []*Catalog, result *Imported, o ImportOptions) *merger {
	return &merger{
		Imported:  result,
		rules:     rules,
		overwrite: o.Overwrite,
		asDrafts:  o.Draft,
		settled:   o.Settled,
		places:    placesByID(catalogs),
		touched:   map[*Catalog]bool{},
	}
}

func placesByID(catalogs []*Catalog) map[string]place {
	places := map[string]place{}
	for _, c := range catalogs {
		for i, row := range c.Rows {
			places[catalog.IDKey(row.ID)] = place{c, i}
		}
	}
	return places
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
	unedited := base == row.Version() && !fillsGap

	// A review counts only for the translation that the project still has.
	changesReview := row.ReviewChanged && !m.asDrafts
	reviewApplies := changesReview && ours.Version() == row.Version()

	switch {
	case row.Target == "" && row.Damage == "":
		if ours.Target != "" && base == ours.Version() {
			m.cleared++
		}
		return nil
	case unedited && !reviewApplies:
		if known && (changesReview || !catalog.SameText(row.Target, ours.Target)) {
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

	theirs := ours.With(markup.MatchEdges(ours.Source, row.Target), m.markOf(row))
	theirs.File, theirs.Line = row.File, row.Line
	if err := checkStorable(theirs.Target); err != nil {
		return row.Errorf("%s: %w", row.ID, err)
	}

	sameText := catalog.SameText(theirs.Target, ours.Target)
	switch {
	case changesReview && ours.Version() == theirs.Version() && ours.Reviewed != theirs.Reviewed:
		m.take(at, theirs)
	case theirs.Target == "" || sameText && (theirs.State == ours.State || m.asDrafts) || base == theirs.Version() && !fillsGap:
		m.Unchanged++
	case m.asDrafts && ours.State == catalog.Translated && !m.overwrite:
		// A machine is often given the whole sheet, and must not undo what people have finished.
		m.Unchanged++
		m.spared++
	case sameText && base == "" && theirs.State == catalog.Fuzzy:
		// The row is an older copy, from before the review.
		m.Unchanged++
	case ours.Target == "" || sameText || base == ours.Version() || m.overwrite:
		m.take(at, theirs)
	default:
		m.settle(at, theirs)
	}
	return nil
}

// markOf returns the state in which a row comes in.
func (m *merger) markOf(row catalog.Row) catalog.Mark {
	switch {
	case m.asDrafts || row.State == catalog.Fuzzy:
		return catalog.MarkDraft
	case row.Reviewed:
		return catalog.MarkReviewed
	}
	return catalog.MarkTranslated
}

// take makes the row's translation the project's, which settles a conflict over it.
func (m *merger) take(at place, row catalog.Row) {
	at.set(at.index, row)
	at.removeComment(at.index, conflictComment(row.Target))
	m.touched[at.Catalog] = true

	m.Changed++
	if row.State == catalog.Fuzzy {
		m.Fuzzy++
	}
	if row.Reviewed {
		m.Reviewed++
	}
	m.Findings = append(m.Findings, m.rules.Row(row)...)
}

// settle follows the decision on a conflict, if there is one.
func (m *merger) settle(at place, row catalog.Row) {
	decision, decided := m.settled[row.ID]
	switch {
	case !decided || decision.Ours != at.Rows[at.index].Target || decision.Theirs != row.Target:
		m.keepBoth(at, row)
	case decision.TakeTheirs:
		m.take(at, row)
	default:
		at.removeComment(at.index, conflictComment(row.Target))
		m.touched[at.Catalog] = true
		m.Unchanged++
	}
}

// keepBoth leaves the project's translation, with the row's in a comment.
func (m *merger) keepBoth(at place, row catalog.Row) {
	at.setAside(at.index, row.Target)
	m.touched[at.Catalog] = true
	m.Conflicts = append(m.Conflicts, Conflict{row.File, row.Line, row.ID, at.Name, at.Rows[at.index].Target, row.Target, row.Source})
}
