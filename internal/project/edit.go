package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// An Edit is a new translation of a line that someone has been looking at.
type Edit struct {
	Script string `json:"script"`
	ID     string `json:"id"`
	// Source and Base are the line's, as it was shown.
	Source string `json:"source"`
	Base   string `json:"base"`
	Target string `json:"target"`
	Fuzzy  bool   `json:"fuzzy"`
	// Mark, if set, is the state to save the line in, and Fuzzy does not count.
	// Without it, a line stays reviewed as long as its text stays the same.
	Mark string `json:"mark,omitempty"`
	// Aside is the other side of a conflict, to be kept as a comment.
	Aside string `json:"aside"`
	// Continues says that the line was last saved at a pause in this same typing.
	// If the edit only adds to that text, it is not kept as an earlier version.
	Continues bool `json:"continues,omitempty"`
}

// Apply returns a row as the edit would leave it.
func (e Edit) Apply(row catalog.Row) (catalog.Row, error) {
	mark, known := catalog.ParseMark(e.Mark)
	if !known {
		return row, task.Usagef("%.40q is no mark; use draft, translated or reviewed", e.Mark)
	}
	if mark == "" && e.Fuzzy {
		mark = catalog.MarkDraft
	}
	return row.With(markup.MatchEdges(row.Source, e.Target), mark), nil
}

// Save writes edits into the PO files as they are now. If any line has changed
// since it was shown, it writes none, and returns the ids of those lines.
func (p *Project) Save(t task.Task, tag string, edits []Edit) (conflicts []string, err error) {
	return p.save(t, tag, edits, map[string]*Catalog{})
}

// save takes the catalogs that are already read.
func (p *Project) save(t task.Task, tag string, edits []Edit, catalogs map[string]*Catalog) (conflicts []string, err error) {
	for _, e := range edits {
		c, err := p.catalogOf(tag, e.Script, catalogs)
		if err != nil {
			return nil, err
		}

		i := c.Index(e.ID)
		if i < 0 {
			return nil, fmt.Errorf("%s no longer has the line %s", c.Name, e.ID)
		}

		ours := c.Rows[i]
		theirs, err := e.Apply(ours)
		if err != nil {
			return nil, err
		}
		if err := checkStorable(theirs.Target); err != nil {
			return nil, err
		}

		// A line that already holds the edit is no conflict, whoever saved it.
		if !catalog.SameLine(ours.Source, e.Source) || ours.Version() != e.Base && ours.Version() != theirs.Version() {
			conflicts = append(conflicts, e.ID)
			continue
		}

		replaced := c.replaced
		c.set(i, theirs)
		if e.Continues && strings.HasPrefix(theirs.Target, strings.TrimSpace(ours.Target)) {
			c.replaced = replaced
		}

		if e.Aside != "" {
			c.setAside(i, e.Aside)
		}
	}

	if len(conflicts) > 0 {
		return conflicts, nil
	}
	return nil, p.writeCatalogs(t, slices.Collect(maps.Values(catalogs))...)
}

// Dismiss removes the comment that holds the other side of a line's conflict.
// Any other comment stays, and one that has already gone is no error.
func (p *Project) Dismiss(t task.Task, tag, script, id, comment string) error {
	c, err := p.catalogOf(tag, script, map[string]*Catalog{})
	if err != nil || c.Index(id) < 0 || !isConflict(comment) {
		return err
	}

	c.removeComment(c.Index(id), comment)
	return p.writeCatalogs(t, c)
}

// catalogOf reads a script's PO file, unless it is among those already read.
func (p *Project) catalogOf(tag, path string, read map[string]*Catalog) (_ *Catalog, err error) {
	if read[path] == nil {
		i := slices.IndexFunc(p.Lock.Scripts, func(s LockedScript) bool { return s.Path == path })
		if i < 0 {
			return nil, fmt.Errorf("the project has no script %q", path)
		}
		read[path], err = p.ReadCatalog(tag, p.Lock.Scripts[i])
	}
	return read[path], err
}
