package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
)

// Replace is Save for the edits of a replacement, which UndoReplace can take back.
func (p *Project) Replace(t task.Task, tag string, edits []Edit) (conflicts []string, err error) {
	var undo []Edit
	catalogs := map[string]*Catalog{}
	for _, e := range edits {
		row, found, err := p.rowOf(tag, e, catalogs)
		if err != nil {
			return nil, err
		}

		after, err := e.Apply(row)
		if err != nil {
			return nil, err
		}
		if found {
			undo = append(undo, Edit{Script: e.Script, ID: e.ID, Source: row.Source, Base: after.Version(), Target: row.Target, Mark: string(markOfRow(row))})
		}
	}

	numbers := p.replacements(tag)
	next := 1
	if len(numbers) > 0 {
		next = slices.Max(numbers) + 1
	}

	// The way back is written first, so that no replacement is without one.
	path := p.replacementPath(tag, next)
	if err := writeKept(path, undo); err != nil {
		return nil, err
	}

	conflicts, err = p.save(t, tag, edits, catalogs)
	if err != nil || len(conflicts) > 0 {
		return conflicts, errors.Join(err, writeKept[Edit](path, nil))
	}

	for _, number := range numbers {
		if number <= next-limits.Replacements {
			_ = os.Remove(p.replacementPath(tag, number)) // The next replacement tries again.
		}
	}
	return nil, nil
}

// Undone says what UndoReplace did.
type Undone struct {
	Lines int `json:"lines"`
	// Edited holds the ids of the lines that have changed since, and were left alone.
	Edited []string `json:"edited"`
}

// UndoReplace takes back the latest replacement, with the states that its lines had.
func (p *Project) UndoReplace(t task.Task, tag string) (Undone, error) {
	result := Undone{Edited: []string{}}
	numbers := p.replacements(tag)
	if len(numbers) == 0 {
		return result, errors.New("there is no replacement to undo")
	}

	path := p.replacementPath(tag, slices.Max(numbers))
	edits, err := readKept[Edit](path)
	if err != nil {
		return result, err
	}

	var applicable []Edit
	catalogs := map[string]*Catalog{}
	for _, e := range edits {
		row, found, err := p.rowOf(tag, e, catalogs)
		switch {
		case err != nil:
			return result, err
		case found && row.Version() == e.Base && catalog.SameLine(row.Source, e.Source):
			applicable = append(applicable, e)
		default:
			result.Edited = append(result.Edited, e.ID)
		}
	}

	if _, err := p.save(t, tag, applicable, catalogs); err != nil {
		return result, err
	}
	result.Lines = len(applicable)
	return result, os.Remove(path)
}

// Undoable returns how many replacements can be taken back.
func (p *Project) Undoable(tag string) int { return len(p.replacements(tag)) }

// rowOf returns the row that an edit is for, unless the project has lost it or its script.
func (p *Project) rowOf(tag string, e Edit, read map[string]*Catalog) (row catalog.Row, found bool, err error) {
	if read[e.Script] == nil && !slices.ContainsFunc(p.Lock.Scripts, func(s LockedScript) bool { return s.Path == e.Script }) {
		return row, false, nil
	}

	c, err := p.catalogOf(tag, e.Script, read)
	if err != nil || c.Index(e.ID) < 0 {
		return row, false, err
	}
	return c.Rows[c.Index(e.ID)], true, nil
}

func markOfRow(row catalog.Row) catalog.Mark {
	switch {
	case row.Reviewed:
		return catalog.MarkReviewed
	case row.State == catalog.Fuzzy:
		return catalog.MarkDraft
	}
	return catalog.MarkTranslated
}

func (p *Project) replacementPath(tag string, number int) string {
	return p.LocalPath(fmt.Sprintf("replaced/%s/%d.json", tag, number))
}

// replacements returns the numbers of those that can be taken back.
func (p *Project) replacements(tag string) (numbers []int) {
	files, _ := os.ReadDir(filepath.Dir(p.replacementPath(tag, 0))) // There is no folder before the first.
	for _, f := range files {
		if number, err := strconv.Atoi(strings.TrimSuffix(f.Name(), ".json")); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
