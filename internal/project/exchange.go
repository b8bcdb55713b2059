package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/foreign"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
)

// NameMessage is the one format of another tool that is exported.
const NameMessage = "name-message"

// ExportOptions choose what is exported.
type ExportOptions struct {
	Scripts      []string // globs; none means all
	Untranslated bool     // only the lines that need work
	Format       string   // NameMessage, or empty to go by the output's name
	Force        bool     // overwrite NameMessage files
}

// Export writes a language's lines to a catalog, and returns how many.
func (p *Project) Export(t task.Task, tag, out string, o ExportOptions) (int, error) {
	if safefile.Within(out, p.Path("text")) || safefile.Within(out, p.Path("glossary")) {
		return 0, task.Usagef("%s is among the project's own files; export to another place", out)
	}

	catalogs, err := p.Catalogs(t, tag)
	if err != nil {
		return 0, err
	}

	chosen, err := matching(catalogs, o.Scripts)
	if err != nil {
		return 0, err
	}

	rows := allRows(chosen)
	if o.Format == NameMessage {
		g := p.interchangeGame(chosen, nil)
		g.Names = p.interchangeGame(catalogs, nil).Names
		return len(rows), saveFolder(out, foreign.ExportNameMessage(g), o.Force)
	}

	rows = slices.DeleteFunc(rows, func(row catalog.Row) bool { return o.Untranslated && row.State == catalog.Translated })
	for i := range rows {
		rows[i].Base = rows[i].Version()
	}
	return len(rows), catalog.Save(t, out, rows, tag)
}

func matching(catalogs []*Catalog, globs []string) ([]*Catalog, error) {
	if len(globs) == 0 {
		return catalogs, nil
	}

	used := map[string]bool{}
	chosen := slices.DeleteFunc(slices.Clone(catalogs), func(c *Catalog) (unwanted bool) {
		unwanted = true
		for _, glob := range globs {
			pattern, path := names.Fold(glob), names.Fold(c.Path)
			if pattern == path || doublestar.MatchUnvalidated("**/"+pattern, path) || doublestar.MatchUnvalidated("**/"+pattern+"/**", path) {
				used[glob], unwanted = true, false
			}
		}
		return unwanted
	})

	for _, glob := range globs {
		if !used[glob] {
			return nil, remedy.ListScripts.Errorf("no script matches %q", glob)
		}
	}
	return chosen, nil
}

func saveFolder(dir string, files map[string][]byte, force bool) error {
	tree, err := safefile.NewTree(dir)
	if err != nil {
		return err
	}
	defer tree.Discard()

	for name, data := range files {
		if tree.Exists(name) && !force && !holds(dir+"/"+name, data) {
			return remedy.Overwrite.Errorf("%s/%s is there already, and may hold other work", dir, name)
		}
		if err := tree.WriteBytes(name, data); err != nil {
			return err
		}
	}
	return tree.Commit()
}

// ImportOptions tune Import.
type ImportOptions struct {
	foreign.Options
	Overwrite bool // the file wins a conflict
	KeepGoing bool // leave out damaged rows, and import the rest
	DryRun    bool
}

// Imported says what became of the rows that have a translation.
type Imported struct {
	Changed   int                 `json:"changed"`
	Fuzzy     int                 `json:"fuzzy"` // among Changed
	Unchanged int                 `json:"unchanged"`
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

	m := newMerger(rules, catalogs, &result, o.Overwrite)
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
	if len(m.stale) > 0 {
		t.Warnf("the project has changed %s since the export, the first at %s, and keeps its own; export again before you go on editing", task.Count(len(m.stale), "line"), m.stale[0].Where())
	}

	if o.DryRun {
		return result, nil
	}
	return result, m.save(t, p)
}

func (p *Project) readIncoming(t task.Task, tag string, catalogs []*Catalog, paths []string, o foreign.Options, result *Imported) (rows []catalog.Row, err error) {
	var own, ofOtherTools []string
	for _, path := range paths {
		if info, statErr := os.Stat(path); statErr != nil {
			err = errors.Join(err, statErr)
		} else if cmp.Or(o.Format, o.SourceColumn, o.TargetColumn) != "" || foreign.Sniff(path) != "" {
			ofOtherTools = append(ofOtherTools, path)
		} else if !info.IsDir() {
			own = append(own, path)
		} else if found := catalogsIn(path); len(found) > 0 {
			own = append(own, found...)
		} else {
			ofOtherTools = append(ofOtherTools, path)
		}
	}

	for _, path := range own {
		more, readErr := catalog.ReadWith(path, catalog.Options{CSVEncoding: o.CSVEncoding, Language: tag, Warn: t.Warn})
		rows, err = append(rows, more...), errors.Join(err, readErr)
	}

	if len(ofOtherTools) == 0 {
		return rows, err
	}

	scripts := &lazyScripts{open: func() (*game.Game, error) { return p.OpenGame(t) }}
	defer scripts.close()
	found, readErr := foreign.Read(t, ofOtherTools, p.interchangeGame(catalogs, scripts), o)
	result.Unmatched = append(result.Unmatched, found.Unmatched...)
	return append(rows, found.Rows...), errors.Join(err, readErr)
}

func catalogsIn(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && catalog.CheckName(path) == nil {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func (p *Project) interchangeGame(catalogs []*Catalog, scripts *lazyScripts) foreign.GameText {
	g := foreign.GameText{Engine: p.Profile.Engine}
	for _, c := range catalogs {
		s := foreign.ScriptRows{Path: c.Path, Rows: c.Rows}
		if c.Path == game.NamesPath {
			g.Names = c.Rows
			continue
		}
		if scripts != nil && len(c.Rows) > 0 && strings.HasPrefix(c.Rows[0].ID, c.Path+"#") {
			s.Open = func() (*game.Script, error) { return scripts.find(c.Path) }
		}
		g.Scripts = append(g.Scripts, s)
	}
	return g
}

// lazyScripts opens the game only for a format that cannot do without it.
type lazyScripts struct {
	open   func() (*game.Game, error)
	once   sync.Once
	game   *game.Game
	err    error
	byPath map[string]*game.Script
}

func (l *lazyScripts) find(path string) (*game.Script, error) {
	l.once.Do(func() {
		l.game, l.err = l.open()
		if l.err == nil {
			l.byPath = map[string]*game.Script{}
			for _, s := range l.game.Set.Scripts {
				l.byPath[s.File.EnginePath()] = s
			}
		}
	})
	if l.err == nil && l.byPath[path] == nil {
		return nil, remedy.Sync.Errorf("the game has no %s", path)
	}
	return l.byPath[path], l.err
}

func (l *lazyScripts) close() {
	if l.game != nil {
		l.game.Close()
	}
}
