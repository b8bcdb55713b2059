package project

import (
	"fmt"
	"slices"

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
	// Aside is the other side of a conflict, to be kept as a comment.
	Aside string `json:"aside"`
}

// Save writes edits into the PO files as they are now. If any line has changed
// since it was shown, it writes none, and returns the ids of those lines.
func (p *Project) Save(t task.Task, tag string, edits []Edit) (conflicts []string, err error) {
	catalogs := map[string]*Catalog{}
	for _, e := range edits {
		c, err := p.catalogOf(tag, e.Script, catalogs)
		if err != nil {
			return nil, err
		}

		i := c.Index(e.ID)
		if i < 0 {
			return nil, fmt.Errorf("%s no longer has the line %s", c.Name, e.ID)
		}

		ours, theirs := c.Rows[i], c.Rows[i]
		theirs.Target = markup.MatchEdges(ours.Source, e.Target)
		theirs.State = catalog.StateOf(theirs.Target, e.Fuzzy)
		if err := checkStorable(theirs.Target); err != nil {
			return nil, err
		}
		if !catalog.SameText(ours.Source, e.Source) || ours.Version() != e.Base && ours.Version() != theirs.Version() {
			conflicts = append(conflicts, e.ID)
			continue
		}

		c.set(i, theirs.Target, e.Fuzzy)
		if e.Aside != "" {
			c.setAside(i, e.Aside)
		}
	}

	if len(conflicts) > 0 {
		return conflicts, nil
	}

	files := map[string][]byte{}
	for _, c := range catalogs {
		files[c.Name] = c.file.Bytes()
	}
	_, err = p.write(t, files)
	return nil, err
}

func (p *Project) catalogOf(tag, path string, read map[string]*Catalog) (c *Catalog, err error) {
	if read[path] == nil {
		i := slices.IndexFunc(p.Lock.Scripts, func(s LockedScript) bool { return s.Path == path })
		if i < 0 {
			return nil, fmt.Errorf("the project has no script %q", path)
		}
		read[path], err = p.ReadCatalog(tag, p.Lock.Scripts[i])
	}
	return read[path], err
}

// Index returns the row of an id, or -1.
func (c *Catalog) Index(id string) int {
	if i, ok := c.byID[id]; ok {
		return i
	}
	return -1
}

// Comments returns what translators have written above a row.
func (c *Catalog) Comments(i int) []string { return c.entries[i].Comments }

// PreviousSource returns the source that a fuzzy row was translated from, if it has changed.
func (c *Catalog) PreviousSource(i int) string { return c.entries[i].PreviousSource }

// set changes a line's translation, in memory.
func (c *Catalog) set(i int, target string, fuzzy bool) {
	e, row := c.entries[i], &c.Rows[i]
	row.Target, row.State = target, catalog.StateOf(target, fuzzy)
	e.Target = target
	e.SetFuzzy(row.State == catalog.Fuzzy)
	if !e.Fuzzy() {
		e.PreviousContext, e.PreviousSource, e.PreviousPlural = "", "", ""
	}
}

// setAside keeps the other side of a conflict above a line.
func (c *Catalog) setAside(i int, target string) {
	if e := c.entries[i]; !slices.Contains(e.Comments, conflictComment(target)) {
		e.Comments = append(e.Comments, conflictComment(target))
	}
}

// SettingsFiles lists the files whose change alters how a language is read or judged.
func (p *Project) SettingsFiles(tag string) []string {
	s := p.settings(tag)
	files := []string{configName, lockName, glossaryName(tag), s.Table, s.Font, p.Config.Game}
	if p.Lock.Font != nil {
		files = append(files, p.fontAsset(tag))
	}
	return slices.DeleteFunc(files, func(name string) bool { return name == "" })
}
