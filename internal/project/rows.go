package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/catalog"
)

// Index returns the row of an id, or -1.
func (c *Catalog) Index(id string) int {
	if i, ok := c.byID[id]; ok {
		return i
	}
	return -1
}

// Comments returns what translators have written above a row.
func (c *Catalog) Comments(i int) []string {
	return slices.DeleteFunc(slices.Clone(c.entries[i].Comments), catalog.IsReviewComment)
}

// PreviousSource returns the source that a draft was translated from, if it has changed.
func (c *Catalog) PreviousSource(i int) string { return c.entries[i].PreviousSource }

// set gives a line the translation and the state of a row, in memory.
func (c *Catalog) set(i int, to catalog.Row) {
	e, row := c.entries[i], &c.Rows[i]
	c.noteReplaced(*row, to.Target)
	row.Target, row.State, row.Reviewed = to.Target, to.State, to.Reviewed

	e.Target = row.Target
	e.SetFuzzy(row.State == catalog.Fuzzy)
	catalog.SetReviewed(e, row.Reviewed)
	if !e.Fuzzy() {
		e.PreviousContext, e.PreviousSource, e.PreviousPlural = "", "", ""
	}
}

// setAside keeps the other side of a conflict above a line.
func (c *Catalog) setAside(i int, target string) {
	e := c.entries[i]
	if !slices.Contains(e.Comments, conflictComment(target)) {
		e.Comments = append(e.Comments, conflictComment(target))
	}
}

func (c *Catalog) removeComment(i int, comment string) {
	c.entries[i].Comments = slices.DeleteFunc(c.entries[i].Comments, func(own string) bool { return own == comment })
}

// conflictMark starts the comment that holds the other side of a conflict.
const conflictMark = "conflict: "

func isConflict(comment string) bool { return strings.HasPrefix(comment, conflictMark) }

func conflictComment(target string) string { return fmt.Sprintf("%s%q", conflictMark, target) }

// checkStorable refuses what vnkit or gettext's tools would not read again.
func checkStorable(target string) error {
	if strings.ContainsAny(target, "\x00\x04") {
		return errors.New("the translation holds U+0000 or U+0004, which a PO file cannot; remove that")
	}
	return catalog.CheckLength(target)
}
