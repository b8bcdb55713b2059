package workbench

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/project"
)

// A Script is a PO file in the list of them.
type Script struct {
	Path    string `json:"path"`
	Archive string `json:"archive"`
	project.Progress
	// Errors and Warnings count lines.
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Problem  string `json:"problem,omitempty"` // why the file cannot be read
}

// Scripts lists those that have lines.
func (b *Book) Scripts() []Script {
	scripts := make([]Script, 0, len(b.chapters))
	for _, c := range b.chapters {
		s := Script{Path: c.Path, Archive: c.Archive, Progress: c.progress, Errors: c.errors, Warnings: c.warnings}
		if c.err != nil {
			s.Problem = c.err.Error()
		}
		if s.Lines > 0 || c.err != nil {
			scripts = append(scripts, s)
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

func (b *Book) line(c *chapter, i int) Line {
	row := c.Rows[i]
	row.Base = row.Version()
	return Line{row, c.Path, i, b.tokens(row.Source), b.tokens(row.Target), orEmpty(c.findings[row.ID]), orEmpty(c.Comments(i)), c.PreviousSource(i)}
}

func (b *Book) tokens(text string) []markup.Token { return orEmpty(b.Rules.Engine.Markup.Split(text)) }

// orEmpty keeps null out of JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

// A Query picks lines. Its zero value picks all.
type Query struct {
	Script string `json:"script"`
	Filter string `json:"filter"` // untranslated, fuzzy or failing
	Search string `json:"search"` // in the source, target, speaker or id
}

var filters = map[string]func(c *chapter, row *catalog.Row) bool{
	"":             func(*chapter, *catalog.Row) bool { return true },
	"untranslated": func(_ *chapter, row *catalog.Row) bool { return row.State == catalog.Untranslated },
	"fuzzy":        func(_ *chapter, row *catalog.Row) bool { return row.State == catalog.Fuzzy },
	"failing":      func(c *chapter, row *catalog.Row) bool { return len(c.findings[row.ID]) > 0 },
}

// searchText has a line both as it is stored and as it reads.
func (b *Book) searchText(row catalog.Row) string {
	parts := []string{row.ID, row.Speaker}
	for _, text := range []string{row.Source, row.Target} {
		plain := b.Rules.Engine.Markup.Plain(text)
		parts = append(parts, strings.ReplaceAll(plain, "\n", " "))
		if plain != text {
			parts = append(parts, text)
		}
	}
	return fold(strings.Join(parts, "\x00"))
}

func fold(text string) string { return strings.ToLower(catalog.Comparable(text)) }

func (b *Book) each(q Query, visit func(c *chapter, i int)) error {
	wanted, ok := filters[q.Filter]
	if !ok {
		return task.Usagef("%q is no filter; use untranslated, fuzzy or failing", q.Filter)
	}

	chapters, search := b.chapters, fold(q.Search)
	if q.Script != "" {
		c, err := b.chapter(q.Script)
		if err != nil {
			return err
		}
		chapters = []*chapter{c}
	}

	for _, c := range chapters {
		for i := range c.Rows {
			if wanted(c, &c.Rows[i]) && strings.Contains(c.searched[i], search) {
				visit(c, i)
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
func (b *Book) Lines(q Query, offset, limit int) (Page, error) {
	page := Page{Offset: offset, Lines: []Line{}}
	err := b.each(q, func(c *chapter, i int) {
		page.Total++
		if page.Total > offset && len(page.Lines) < limit {
			page.Lines = append(page.Lines, b.line(c, i))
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
func (b *Book) Rank(q Query, at Place) (rank int, err error) {
	own, row, err := b.find(at.Script, at.ID)
	if err != nil {
		return 0, err
	}

	err = b.each(q, func(c *chapter, i int) {
		if c == own && i < row || b.byPath[c.Path] < b.byPath[own.Path] {
			rank++
		}
	})
	return rank, err
}

// Reread returns the lines at those of the places that still exist.
func (b *Book) Reread(places []Place) ([]Line, error) {
	lines := []Line{}
	for _, at := range places {
		if c, i, err := b.find(at.Script, at.ID); err == nil {
			lines = append(lines, b.line(c, i))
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
func (b *Book) Review(d Draft) (Review, error) {
	c, i, err := b.find(d.Script, d.ID)
	if err != nil {
		return Review{}, err
	}
	row := c.Rows[i]
	row.Target = markup.MatchEdges(row.Source, d.Target) // as Save would
	row.State = catalog.StateOf(row.Target, false)
	return Review{b.tokens(d.Target), orEmpty(b.Rules.Row(row)), b.Draw(project.WithSpeaker(row, b.chapters[0].Rows))}, nil
}
