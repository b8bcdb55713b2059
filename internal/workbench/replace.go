package workbench

import (
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/project"
)

// A Replacement changes words in the targets that a query picks.
type Replacement struct {
	Query
	Find      string `json:"find"`
	With      string `json:"with"`
	MatchCase bool   `json:"match_case"`
	WholeWord bool   `json:"whole_word"`
}

// A Change is an edit that a replacement would make.
type Change struct {
	Edit   project.Edit `json:"edit"`
	Before string       `json:"before"`
	Fails  bool         `json:"fails"` // check would find an error in it
}

// A Plan is all that a replacement would change, and what it cannot reach.
type Plan struct {
	Changes []Change `json:"changes"`
	// InCodes holds the lines whose target has the words only as part of a code.
	InCodes []Place `json:"in_codes"`
	// Unreadable says why each file that was not looked through cannot be read.
	Unreadable []string `json:"unreadable"`
}

// Edits returns those of all the changes.
func (p Plan) Edits() (edits []project.Edit) {
	for _, change := range p.Changes {
		edits = append(edits, change.Edit)
	}
	return edits
}

// Replace returns the changes of a replacement's plan.
func (s *Snapshot) Replace(r Replacement) ([]Change, error) {
	plan, err := s.Plan(r)
	return plan.Changes, err
}

// Plan only previews: its edits are for Apply. It leaves the codes alone.
func (s *Snapshot) Plan(r Replacement) (Plan, error) {
	exact, err := newMatcher(r.Find, r.MatchCase, r.WholeWord)
	if err != nil || r.Find == "" {
		return Plan{}, task.Usagef("give the text to find")
	}

	// What a search would not find is ruled out first, which is quicker than reading it.
	loose, err := newMatcher(r.Find, false, false)
	if err != nil {
		return Plan{}, err
	}

	plan := Plan{Changes: []Change{}, InCodes: []Place{}, Unreadable: s.unreadable(r.Query)}
	unsaved := map[*poFile][]catalog.Row{}
	err = s.each(r.Query, func(f *poFile, i int) {
		row := f.Rows[i]
		if !loose.finds(f.searched[i]) {
			return
		}

		after, found := readingOf(s.Rules.SyntaxOf(row), row.Target, r.MatchCase).replace(exact, r.With)
		if !found && exact.finds(fold(row.Target, r.MatchCase)) {
			plan.InCodes = append(plan.InCodes, Place{f.Path, row.ID})
		}
		if after == row.Target {
			return
		}

		edit := project.Edit{Script: f.Path, ID: row.ID, Source: row.Source, Base: row.Version(), Target: after, Fuzzy: row.State == catalog.Fuzzy}
		plan.Changes = append(plan.Changes, Change{Edit: edit, Before: row.Target})
		unsaved[f] = append(unsaved[f], asSaved(row, edit.Target, edit.Fuzzy))
	})

	failing := map[Place]bool{}
	for f, rows := range unsaved {
		for id, findings := range s.judge(f, rows...) {
			failing[Place{f.Path, id}] = fails(findings)
		}
	}
	for i, change := range plan.Changes {
		plan.Changes[i].Fails = failing[Place{change.Edit.Script, change.Edit.ID}]
	}
	return plan, err
}
