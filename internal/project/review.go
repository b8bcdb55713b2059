package project

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
)

// ReviewOptions tune Review.
type ReviewOptions struct {
	Drafts bool // drafts become reviewed too
	Undo   bool // reviewed lines become translated
	DryRun bool
}

// Reviewed says what became of the lines that were named.
type Reviewed struct {
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"` // they were as asked already
	// Drafts and Untranslated count the lines that were passed over.
	Drafts       int `json:"drafts"`
	Untranslated int `json:"untranslated"`
}

// Review marks lines as reviewed. Each of names is a line's id, or a glob for scripts.
func (p *Project) Review(t task.Task, tag string, names []string, o ReviewOptions) (result Reviewed, err error) {
	catalogs, err := p.Catalogs(t, tag)
	if err != nil {
		return result, err
	}

	places, err := placesNamed(catalogs, names)
	if err != nil {
		return result, err
	}

	mark := catalog.MarkReviewed
	if o.Undo {
		mark = catalog.MarkTranslated
	}

	touched := map[*Catalog]bool{}
	for at := range places {
		switch row := at.Rows[at.index]; {
		case row.State == catalog.Untranslated:
			result.Untranslated++
		case row.State == catalog.Fuzzy && (o.Undo || !o.Drafts):
			result.Drafts++
		case row.Reviewed != o.Undo:
			result.Unchanged++
		default:
			at.set(at.index, row.With(row.Target, mark))
			touched[at.Catalog] = true
			result.Changed++
		}
	}

	if o.DryRun {
		return result, nil
	}
	return result, p.writeCatalogs(t, slices.Collect(maps.Keys(touched))...)
}

// placesNamed returns the lines that ids and globs choose. A name that chooses none is an error.
func placesNamed(catalogs []*Catalog, names []string) (map[place]bool, error) {
	byID := placesByID(catalogs)
	places := map[place]bool{}
	var errs []error
	for _, name := range names {
		if at, ok := byID[catalog.IDKey(name)]; ok {
			places[at] = true
			continue
		}

		scripts, err := matching(catalogs, []string{name})
		if err != nil && strings.Contains(name, "#") {
			err = fmt.Errorf("the project has no line with the id %q", name)
		}
		errs = append(errs, err)

		for _, c := range scripts {
			for i := range c.Rows {
				places[place{c, i}] = true
			}
		}
	}
	return places, errors.Join(errs...)
}
