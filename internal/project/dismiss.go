package project

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Dismiss removes the comment that holds the other side of a line's conflict.
// Any other comment stays, and one that has already gone is no error.
func (p *Project) Dismiss(t task.Task, tag, script, id, comment string) error {
	c, err := p.catalogOf(tag, script, map[string]*Catalog{})
	if err != nil || c.Index(id) < 0 || !isConflict(comment) {
		return err
	}
	e := c.entries[c.Index(id)]
	e.Comments = slices.DeleteFunc(e.Comments, func(own string) bool { return own == comment })
	_, err = p.write(t, map[string][]byte{c.Name: c.file.Bytes()})
	return err
}
