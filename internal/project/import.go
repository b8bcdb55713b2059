package project

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/foreign"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
)

// ImportOptions tune Import.
type ImportOptions struct {
	foreign.Options
	Overwrite bool // the file wins a conflict
	KeepGoing bool // leave out damaged rows, and import the rest
	Draft     bool // all that is new comes in as drafts
	// Settled holds, by id, the conflicts of a dry run that someone has decided.
	Settled map[string]Settlement
	DryRun  bool
}

// Imported says what became of the rows that have a translation.
type Imported struct {
	Changed   int                 `json:"changed"`
	Fuzzy     int                 `json:"fuzzy"`    // among Changed
	Reviewed  int                 `json:"reviewed"` // among Changed
	Unchanged int                 `json:"unchanged"`
	Followed  int                 `json:"followed"` // to lines that have other ids by now
	Conflicts []Conflict          `json:"conflicts"`
	Unmatched []foreign.Unmatched `json:"unmatched"`
	Findings  []check.Finding     `json:"findings"`
}

// Import merges catalogs, or other tools' files, into a language. On an error
// it changes nothing.
func (p *Project) Import(t task.Task, tag string, paths []string, o ImportOptions) (Imported, error) {
	result := Imported{Conflicts: []Conflict{}, Unmatched: []foreign.Unmatched{}, Findings: []check.Finding{}}
	rules, err := p.Rules(tag)
	if err != nil {
		return result, err
	}

	catalogs, err := p.Catalogs(t, tag)
	if err != nil {
		return result, err
	}

	rows, err := p.readIncoming(t, tag, catalogs, paths, o.Options, &result)
	if err != nil {
		return result, err
	}

	if len(result.Unmatched) == 0 && !slices.ContainsFunc(rows, func(row catalog.Row) bool { return row.Target != "" }) {
		t.Warnf("the files hold no translation")
	}

	m := newMerger(rules, catalogs, &result, o)
	var refusals []error
	for _, row := range rows {
		if err := m.merge(row); err != nil {
			refusals = append(refusals, err)
		}
	}

	if len(refusals) > 0 && !o.KeepGoing {
		return result, errors.Join(append(refusals, remedy.KeepGoing.Errorf("nothing was imported, because of those rows"))...)
	}

	for _, err := range fault.Split(errors.Join(refusals...)) {
		t.Warnf("left out: %w", err)
	}

	if m.cleared > 0 {
		t.Warnf("the target was emptied in %s; an import deletes nothing, so the project keeps its translation", task.Count(m.cleared, "row"))
	}
	if m.spared > 0 {
		t.Warn(remedy.ReplaceFinished.Errorf("a draft replaces no finished translation, so the project keeps its own for %s", task.Count(m.spared, "line")))
	}
	if len(m.stale) > 0 {
		t.Warnf("the project has changed %s since the export, the first at %s, and keeps its own; export again before you go on editing", task.Count(len(m.stale), "line"), m.stale[0].Where())
	}

	if o.DryRun {
		return result, nil
	}
	return result, p.writeCatalogs(t, slices.Collect(maps.Keys(m.touched))...)
}

// readIncoming returns the rows of all the files, and notes in result the text of
// other tools that fits no line.
func (p *Project) readIncoming(t task.Task, tag string, catalogs []*Catalog, paths []string, o foreign.Options, result *Imported) (rows []catalog.Row, err error) {
	o.Into = catalog.Destination{Language: tag, Among: p.Config.Languages}
	own, ofOtherTools, err := sortInputs(paths, o)

	follower := catalog.NewFollower(allRows(catalogs))
	for _, path := range own {
		more, readErr := catalog.ReadWith(path, catalog.Options{CSVEncoding: o.CSVEncoding, Into: o.Into, Warn: t.Warn})
		follower.Follow(more)
		rows = append(rows, more...)
		err = errors.Join(err, readErr)
	}
	follower.Report(t)
	result.Followed = follower.Followed

	if len(ofOtherTools) == 0 {
		return rows, err
	}

	scripts := &lazyScripts{project: p, task: t, byPath: map[string]*game.Script{}}
	defer scripts.close()

	found, readErr := foreign.Read(t, ofOtherTools, p.interchangeGame(catalogs, scripts), o)
	result.Unmatched = append(result.Unmatched, found.Unmatched...)
	result.Followed += found.Followed
	return append(rows, found.Rows...), errors.Join(err, readErr)
}

// sortInputs tells vnkit's own catalogs from the files and folders of other tools.
func sortInputs(paths []string, o foreign.Options) (own, ofOtherTools []string, err error) {
	for _, path := range paths {
		if info, statErr := os.Stat(path); statErr != nil {
			err = errors.Join(err, statErr)
		} else if cmp.Or(o.Format, o.SourceColumn, o.TargetColumn) != "" || foreign.Sniff(path) != "" {
			ofOtherTools = append(ofOtherTools, path)
		} else if !info.IsDir() {
			own = append(own, path)
		} else if found := catalogsIn(path); len(found) > 0 {
			moreOwn, moreOfOthers, innerErr := sortInputs(found, o)
			own = append(own, moreOwn...)
			ofOtherTools = append(ofOtherTools, moreOfOthers...)
			err = errors.Join(err, innerErr)
		} else {
			ofOtherTools = append(ofOtherTools, path)
		}
	}
	return own, ofOtherTools, err
}

// catalogsIn lists the files below dir that are named like catalogs, and the lists of names.
func catalogsIn(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && (catalog.CheckName(path) == nil || foreign.IsNameList(path)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
