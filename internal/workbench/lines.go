package workbench

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/project"
)

// A ScriptStatus says how far the translation of one script is.
type ScriptStatus struct {
	Path    string `json:"path"`
	Archive string `json:"archive"`
	project.Progress
	// Errors and Warnings count lines.
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Problem  string `json:"problem,omitempty"` // why the file cannot be read
}

// Scripts lists the scripts that have lines, or whose PO file cannot be read.
func (s *Snapshot) Scripts() []ScriptStatus {
	scripts := make([]ScriptStatus, 0, len(s.files))
	for _, f := range s.files {
		status := ScriptStatus{Path: f.Path, Archive: f.Archive, Progress: f.progress, Errors: f.errors, Warnings: f.warnings}
		if f.err != nil {
			status.Problem = s.wording.Explain(f.err)
		}
		if status.Lines > 0 || f.err != nil {
			scripts = append(scripts, status)
		}
	}
	return scripts
}

// A Line is a row with all that an editor shows of it.
type Line struct {
	catalog.Row
	Script         string          `json:"script"`
	Index          int             `json:"index"` // in its script
	SourceTokens   []markup.Token  `json:"source_tokens"`
	TargetTokens   []markup.Token  `json:"target_tokens"`
	Findings       []check.Finding `json:"findings"`
	Comments       []string        `json:"comments"`
	PreviousSource string          `json:"previous_source"`
}

func (s *Snapshot) line(f *poFile, i int) Line {
	row := f.Rows[i]
	row.Base = row.Version()
	return Line{
		Row:            row,
		Script:         f.Path,
		Index:          i,
		SourceTokens:   s.tokens(row.Source),
		TargetTokens:   s.tokens(row.Target),
		Findings:       check.Worded(f.findings[row.ID], s.wording),
		Comments:       orEmpty(f.Comments(i)),
		PreviousSource: f.PreviousSource(i),
	}
}

func (s *Snapshot) tokens(text string) []markup.Token {
	return orEmpty(s.Rules.Engine.Markup.Split(text))
}

// orEmpty keeps null out of JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// A Query picks lines. Its zero value picks all.
type Query struct {
	Script string `json:"script"`
	Filter string `json:"filter"` // untranslated, fuzzy or failing
	Search string `json:"search"` // in the source, target, speaker or id
}

var filters = map[string]func(f *poFile, row *catalog.Row) bool{
	"":             func(*poFile, *catalog.Row) bool { return true },
	"untranslated": func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Untranslated },
	"fuzzy":        func(_ *poFile, row *catalog.Row) bool { return row.State == catalog.Fuzzy },
	"failing":      func(f *poFile, row *catalog.Row) bool { return len(f.findings[row.ID]) > 0 },
}

// searchText has a line both as it is stored and as it reads.
func (s *Snapshot) searchText(row catalog.Row) string {
	parts := []string{row.ID, row.Speaker}
	for _, text := range []string{row.Source, row.Target} {
		plain := s.Rules.Engine.Markup.Plain(text)
		parts = append(parts, strings.ReplaceAll(plain, "\n", " "))
		if plain != text {
			parts = append(parts, text)
		}
	}
	return fold(strings.Join(parts, "\x00"))
}

func fold(text string) string { return strings.ToLower(catalog.Comparable(text)) }

func (s *Snapshot) each(q Query, visit func(f *poFile, i int)) error {
	wanted, ok := filters[q.Filter]
	if !ok {
		return task.Usagef("%q is no filter; use untranslated, fuzzy or failing", q.Filter)
	}

	files := s.files
	if q.Script != "" {
		f, err := s.file(q.Script)
		if err != nil {
			return err
		}
		files = []*poFile{f}
	}

	search := fold(q.Search)
	for _, f := range files {
		for i := range f.Rows {
			if wanted(f, &f.Rows[i]) && strings.Contains(f.searched[i], search) {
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
}

// Lines returns up to limit lines from offset on, in story order.
func (s *Snapshot) Lines(q Query, offset, limit int) (Page, error) {
	page := Page{Offset: offset, Lines: []Line{}}
	err := s.each(q, func(f *poFile, i int) {
		page.Total++
		if page.Total > offset && len(page.Lines) < limit {
			page.Lines = append(page.Lines, s.line(f, i))
		}
	})
	return page, err
}

// A Place names a line.
type Place struct {
	Script string `json:"script"`
	ID     string `json:"id"`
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

// Reread returns the lines at those of the places that still exist.
func (s *Snapshot) Reread(places []Place) ([]Line, error) {
	lines := []Line{}
	for _, at := range places {
		if f, i, err := s.find(at.Script, at.ID); err == nil {
			lines = append(lines, s.line(f, i))
		}
	}
	return lines, nil
}

// A Draft is a translation that is being typed.
type Draft struct {
	Script string `json:"script"`
	ID     string `json:"id"`
	Target string `json:"target"`
}

// A Review is what a draft would come to.
type Review struct {
	Tokens   []markup.Token  `json:"tokens"`
	Findings []check.Finding `json:"findings"`
	Preview  []byte          `json:"preview"` // a PNG
}

// Review judges and draws a draft, and saves nothing.
func (s *Snapshot) Review(d Draft) (Review, error) {
	f, i, err := s.find(d.Script, d.ID)
	if err != nil {
		return Review{}, err
	}

	row := f.Rows[i]
	row.Target = markup.MatchEdges(row.Source, d.Target) // Save does the same.
	row.State = catalog.StateOf(row.Target, false)

	return Review{
		Tokens:   s.tokens(d.Target),
		Findings: check.Worded(s.Rules.Row(row), s.wording),
		Preview:  s.Draw(project.WithSpeaker(row, s.files[0].Rows)),
	}, nil
}
