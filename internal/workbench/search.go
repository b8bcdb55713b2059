package workbench

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
)

// A Query picks lines. Its zero value picks all.
type Query struct {
	Script string `json:"script"`
	Filter string `json:"filter"` // a key of filters
	Search string `json:"search"` // in the source, target, id or speaker, by either name
}

var filters = map[string]func(f *poFile, row *catalog.Row) bool{
	"":             func(*poFile, *catalog.Row) bool { return true },
	"untranslated": func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Untranslated },
	"fuzzy":        func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Fuzzy },
	"draft":        func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Fuzzy },
	"translated":   func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Translated && !row.Reviewed },
	"reviewed":     func(_ *poFile, row *catalog.Row) bool { return row.Reviewed },
	"failing":      func(f *poFile, row *catalog.Row) bool { return len(f.findings[row.ID]) > 0 },
}

// searchText has a line both as it is stored and as it reads.
func (s *Snapshot) searchText(row catalog.Row) string {
	parts := []string{row.ID, row.Speaker}
	for _, text := range []string{row.Source, row.Target} {
		plain := s.Rules.SyntaxOf(row).Plain(text)
		parts = append(parts, plain)
		if plain != text {
			parts = append(parts, text)
		}
	}
	return fold(strings.Join(parts, barrier), false)
}

// speakersCalled returns the speakers whose translated name has a match.
func (s *Snapshot) speakersCalled(m matcher) map[string]bool {
	speakers := map[string]bool{}
	for _, name := range s.names() {
		if name.Target != "" && m.finds(fold(name.Target, false)) {
			speakers[name.Source] = true
		}
	}
	return speakers
}

// unreadable says why each file that a query would look through cannot be read.
func (s *Snapshot) unreadable(q Query) []string {
	problems := []string{}
	for _, f := range s.files {
		if f.err != nil && (q.Script == "" || q.Script == f.Path) {
			problems = append(problems, s.explain(f.err))
		}
	}
	return problems
}

func (s *Snapshot) each(q Query, visit func(f *poFile, i int)) error {
	wanted, ok := filters[q.Filter]
	if !ok {
		return task.Usagef("%q is no filter; use untranslated, draft, translated, reviewed or failing", q.Filter)
	}

	files := s.files
	if q.Script != "" {
		f, err := s.file(q.Script)
		if err != nil {
			return err
		}
		files = []*poFile{f}
	}

	search, err := newMatcher(q.Search, false, false)
	if err != nil {
		return task.Usagef("the text to search for is too long")
	}

	speakers := s.speakersCalled(search)
	for _, f := range files {
		for i := range f.Rows {
			if wanted(f, &f.Rows[i]) && (q.Search == "" || speakers[f.Rows[i].Speaker] || search.finds(f.searched[i])) {
				visit(f, i)
			}
		}
	}
	return nil
}

// A Page is some of the lines that a query picks.
type Page struct {
	Total  int    `json:"total"`
	Offset int    `json:"offset"`
	Lines  []Line `json:"lines"`
	// Rank is that of the place which the page was asked from, if any.
	Rank int `json:"rank"`
	// Filtered counts the lines that fit the search, but which the filter hides.
	Filtered int `json:"filtered"`
	// Unreadable says why each file that was not looked through cannot be read.
	Unreadable []string `json:"unreadable"`
	// Findings holds those that are about a whole file, and so belong to no line.
	Findings []check.Finding `json:"findings"`
}

// Lines returns up to limit lines from offset on, in story order.
func (s *Snapshot) Lines(q Query, offset, limit int) (Page, error) {
	page := Page{Offset: offset, Lines: []Line{}, Unreadable: s.unreadable(q), Findings: s.fileFindings(q)}
	err := s.each(q, func(f *poFile, i int) {
		page.Total++
		if page.Total > offset && len(page.Lines) < limit {
			page.Lines = append(page.Lines, s.line(f, i))
		}
	})
	if err != nil || q.Filter == "" || q.Search == "" {
		return page, err
	}

	unfiltered := 0
	err = s.each(Query{Script: q.Script, Search: q.Search}, func(*poFile, int) { unfiltered++ })
	page.Filtered = unfiltered - page.Total
	return page, err
}

// fileFindings returns the findings that a script's badge counts and none of its lines has.
func (s *Snapshot) fileFindings(q Query) []check.Finding {
	var findings []check.Finding
	for _, f := range s.files {
		if q.Script == f.Path || q.Script == "" && q.Filter == "failing" {
			findings = append(findings, f.findings[""]...)
		}
	}
	return check.Worded(findings, s.wording)
}

// Rank counts the picked lines before a place, which need not be picked itself.
// Unlike an offset, a place stays put while lines leave a filter.
func (s *Snapshot) Rank(q Query, at Place) (rank int, err error) {
	own, row, err := s.find(at.Script, at.ID)
	if err != nil {
		return 0, err
	}

	err = s.each(q, func(f *poFile, i int) {
		if f == own && i < row || s.byPath[f.Path] < s.byPath[own.Path] {
			rank++
		}
	})
	return rank, err
}
