package project

import (
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/foreign"
)

// The formats of other tools that are exported.
const (
	NameMessage = "name-message"
	SourceMap   = "source-map"
)

// ExportOptions choose what is exported.
type ExportOptions struct {
	Scripts      []string // globs; none means all
	Untranslated bool     // only the lines that need work
	Format       string   // NameMessage, SourceMap, or empty to go by the output's name
	Force        bool     // overwrite the files of Format
}

// Export writes a language's lines to a catalog, and returns how many.
func (p *Project) Export(t task.Task, tag, out string, o ExportOptions) (int, error) {
	if err := CheckOutput(out); err != nil {
		return 0, err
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
		return len(rows), saveFolder(out, foreign.ExportNameMessage(g, tag), o.Force)
	}

	rows = slices.DeleteFunc(rows, func(row catalog.Row) bool { return o.Untranslated && row.State == catalog.Translated })
	if o.Format == SourceMap {
		return len(rows), saveFile(out, foreign.ExportSourceMap(t, rows), o.Force)
	}

	// The base lets an import tell who changed a line in the meantime.
	for i := range rows {
		rows[i].Base = rows[i].ExportBase()
	}
	return len(rows), catalog.Save(t, out, rows, tag)
}

// matching returns the catalogs that the globs choose. A glob that chooses none
// is an error, since it is likely mistyped.
func matching(catalogs []*Catalog, globs []string) ([]*Catalog, error) {
	if len(globs) == 0 {
		return catalogs, nil
	}

	for _, glob := range globs {
		if !slices.ContainsFunc(catalogs, func(c *Catalog) bool { return c.matches(glob) }) {
			return nil, remedy.ListScripts.Errorf("no script matches %q", glob)
		}
	}

	unwanted := func(c *Catalog) bool { return !slices.ContainsFunc(globs, c.matches) }
	return slices.DeleteFunc(slices.Clone(catalogs), unwanted), nil
}

// matches reports whether a glob names the script or a folder above it, at any depth.
func (c *Catalog) matches(glob string) bool {
	pattern, path := names.Fold(glob), names.Fold(c.Path)
	return pattern == path || doublestar.MatchUnvalidated("**/"+pattern, path) || doublestar.MatchUnvalidated("**/"+pattern+"/**", path)
}

func saveFile(path string, data []byte, force bool) error {
	if _, err := os.Lstat(path); err == nil && !force && !holds(path, data) {
		return remedy.Overwrite.Errorf("%s is there already, and may hold other work", path)
	}
	return safefile.WriteBytes(path, data)
}

// saveFolder writes files below dir, all or none.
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
