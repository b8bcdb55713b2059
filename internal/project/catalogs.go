package project

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/po"
)

// A Catalog is the PO file of one script in one language.
type Catalog struct {
	LockedScript
	Name string // the file's slash path in the project
	// Rows holds the live entries, in the file's order.
	Rows []catalog.Row

	file     *po.File
	entries  []*po.Entry // one for each row
	byID     map[string]int
	unknown  []int         // the rows that are no line of the game
	repeats  map[int]int   // for a row whose entry is there twice, the line of the first
	replaced []historyItem // the translations that have given way in memory
	missing  int           // how many of the game's lines have no row
}

func textDir(tag string) string { return "text/" + tag }

// CatalogName returns the slash path of a script's PO file.
func CatalogName(tag, script string) string { return textDir(tag) + "/" + script + ".po" }

// ReadCatalog reads one script's PO file.
func (p *Project) ReadCatalog(tag string, script LockedScript) (*Catalog, error) {
	data, err := p.CatalogBytes(tag, script)
	if err != nil {
		return nil, err
	}
	return ParseCatalog(tag, script, data)
}

// CatalogBytes returns one script's PO file as it lies on disk.
func (p *Project) CatalogBytes(tag string, script LockedScript) ([]byte, error) {
	name := CatalogName(tag, script.Path)
	data, err := textfile.ReadBytes(p.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, remedy.Sync.For(missingError(name))
	}
	return data, err
}

// ParseCatalog reads what CatalogBytes gave.
func ParseCatalog(tag string, script LockedScript, data []byte) (*Catalog, error) {
	name := CatalogName(tag, script.Path)
	text, err := textfile.Decode(name, data, encoding.Nop)
	if err != nil {
		return nil, err
	}

	file, err := po.Parse(name, text)
	if err != nil {
		return nil, err
	}

	lines := script.lines()
	c := &Catalog{
		LockedScript: script,
		Name:         name,
		Rows:         make([]catalog.Row, 0, len(file.Entries)),
		file:         file,
		entries:      make([]*po.Entry, 0, len(file.Entries)),
		byID:         make(map[string]int, len(file.Entries)),
		repeats:      map[int]int{},
		missing:      len(lines),
	}

	places := make(layout, len(strings.Fields(script.Lines)))
	for _, e := range c.file.Entries {
		if e.Obsolete {
			continue
		}

		if err := catalog.CheckLength(e.Target); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, e.TargetLine, err)
		}

		row := catalog.RowOf(e)
		line, known := lines[lineHash(row.ID, row.Source)]
		first, repeated := c.byID[row.ID]
		if !repeated {
			c.byID[row.ID] = len(c.Rows)
		}

		row.File, row.Room = c.Name, line.room
		switch {
		case !known:
			c.unknown = append(c.unknown, len(c.Rows))
		case repeated:
			c.repeats[len(c.Rows)] = c.entries[first].Line
		default:
			c.missing--
		}

		c.Rows = append(c.Rows, row)
		c.entries = append(c.entries, e)
		if known && !repeated {
			places[line.index] = &c.Rows[len(c.Rows)-1] // Rows has room for all, so it never moves.
		}
	}

	places.apply(script)
	return c, nil
}

// A missingError is the slash path of a file or folder that the project lacks.
type missingError string

func (name missingError) Error() string {
	return fmt.Sprintf("%s is missing; restore it, or have it started anew", string(name))
}

// RequireText reports a language whose whole folder is missing.
func (p *Project) RequireText(tag string) error {
	if _, err := os.Stat(p.Path(textDir(tag))); err != nil {
		return remedy.Sync.For(missingError(textDir(tag)))
	}
	return nil
}

// Catalogs reads a language's files. Beside an error, it returns those that
// could be read.
func (p *Project) Catalogs(t task.Task, tag string) ([]*Catalog, error) {
	return fromCatalogs(t, p, tag, nil, func(c *Catalog) *Catalog { return c })
}

// otherCatalogs yields the live rows of each readable PO file that is none of the scripts'.
func (p *Project) otherCatalogs(tag string, scripts []LockedScript) iter.Seq2[string, []catalog.Row] {
	known := make(map[string]bool, len(scripts))
	for _, s := range scripts {
		known[names.Fold(CatalogName(tag, s.Path))] = true
	}

	return func(yield func(string, []catalog.Row) bool) {
		_ = fs.WalkDir(os.DirFS(p.Dir), textDir(tag), func(name string, _ fs.DirEntry, _ error) error {
			if strings.HasSuffix(name, ".po") && !known[names.Fold(name)] {
				if rows, err := catalog.Read(p.Path(name)); err == nil && !yield(name, rows) {
					return fs.SkipAll
				}
			}
			return nil
		})
	}
}

// allRows returns the rows of the catalogs, one after another.
func allRows(catalogs []*Catalog) []catalog.Row {
	lists := make([][]catalog.Row, len(catalogs))
	for i, c := range catalogs {
		lists[i] = c.Rows
	}
	return slices.Concat(lists...)
}
