package workbench

import (
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/project"
)

// A Replacement changes words in the targets that a query picks.
type Replacement struct {
	Query
	Find      string `json:"find"`
	With      string `json:"with"`
	MatchCase bool   `json:"match_case"`
}

// A Change is an edit that a replacement would make.
type Change struct {
	Edit   project.Edit `json:"edit"`
	Before string       `json:"before"`
	Fails  bool         `json:"fails"` // check would find an error in it
}

// Replace only previews: the edits are for Save. It leaves the codes alone.
func (s *Snapshot) Replace(r Replacement) ([]Change, error) {
	expression := regexp.QuoteMeta(r.Find)
	if !r.MatchCase {
		expression = "(?i)" + expression
	}

	pattern, err := regexp.Compile(expression)
	if err != nil || r.Find == "" {
		return nil, task.Usagef("give the text to find")
	}

	changes := []Change{}
	folded := fold(r.Find)
	err = s.each(r.Query, func(f *poFile, i int) {
		row := f.Rows[i]
		if !strings.Contains(f.searched[i], folded) {
			return
		}

		var after strings.Builder
		for token := range s.Rules.Engine.Markup.Tokens(row.Target) {
			if token.Kind == markup.Text {
				token.Raw = pattern.ReplaceAllLiteralString(token.Raw, r.With)
			}
			after.WriteString(token.Raw)
		}

		if after.String() == row.Target {
			return
		}

		edit := project.Edit{Script: f.Path, ID: row.ID, Source: row.Source, Base: row.Version(), Target: after.String(), Fuzzy: row.State == catalog.Fuzzy}
		row.Target = edit.Target
		changes = append(changes, Change{Edit: edit, Before: f.Rows[i].Target, Fails: fails(s.Rules.Row(row))})
	})
	return changes, err
}
