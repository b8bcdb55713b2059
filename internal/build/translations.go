package build

import (
	"errors"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// translations are the lines to ship, by the id that they have in the scripts.
type translations map[string]catalog.Row

// A checkedCatalog is one in which check finds no error.
type checkedCatalog struct {
	lines           translations
	drafts          map[string]bool // the ids of the drafts among lines
	fuzzy, warnings int
}

type (
	// A badCatalog could not be read.
	badCatalog struct{ error }
	// A badLine is an error of check.
	badLine struct{ error }
)

func (e badCatalog) Unwrap() error { return e.error }
func (e badLine) Unwrap() error    { return e.error }

// reads is false if there is no catalog, or the build needs none.
func (b *builder) reads(locked *project.LockedScript) bool { return locked != nil && !b.Pseudo }

// readCatalog returns nothing for a catalog that the build does not read.
func (b *builder) readCatalog(locked *project.LockedScript) ([]byte, error) {
	if !b.reads(locked) {
		return nil, nil
	}

	data, err := b.project.CatalogBytes(b.tag, *locked)
	if err != nil {
		return nil, badCatalog{err}
	}
	return data, nil
}

// check parses and checks what readCatalog returned. The refused drafts stay out of any build.
func (b *builder) check(locked *project.LockedScript, data []byte, refused map[string]bool) (checkedCatalog, error) {
	if !b.reads(locked) {
		return checkedCatalog{}, nil
	}

	c, err := project.ParseCatalog(b.tag, *locked, data)
	if err != nil {
		return checkedCatalog{}, badCatalog{err}
	}

	result := checkedCatalog{lines: make(translations, len(c.Rows))}
	var errs []error
	for _, finding := range c.Findings(b.rules) {
		if finding.Severity == check.Error {
			errs = append(errs, badLine{finding.Err()})
		} else {
			result.warnings++
		}
	}

	if b.Options.Drafts {
		result.drafts = b.admitDrafts(c, refused)
	}

	for _, row := range c.Rows {
		switch row.State {
		case catalog.Fuzzy:
			result.fuzzy++
		case catalog.Translated:
			result.lines[row.ID] = row
		}
	}
	return result, errors.Join(errs...)
}

// locate puts the file and line in front of the errors about these lines, and
// leaves the others as they are.
func (lines translations) locate(err error) error { return game.Locate(err, lines) }

// unused returns an error for each line that no script asked for, since its
// translation would be lost in silence.
func (lines translations) unused(used map[string]bool) error {
	var errs []error
	for id := range lines {
		if !used[id] {
			errs = append(errs, &game.LineError{ID: id, Err: remedy.Sync.Errorf("the game has no such line, as the project's settings read it")})
		}
	}
	return errors.Join(errs...)
}
