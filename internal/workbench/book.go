// Package workbench answers a translator's editor: it keeps a project's lines
// in memory, and follows the files as other programs change them.
package workbench

import (
	"fmt"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

// A Bench is a project that is open. It is safe for concurrent use.
type Bench struct {
	Dir   string
	mu    sync.Mutex
	books map[string]*Book // by the language as it was asked for
}

// A Book is one language at one moment. It never changes.
type Book struct {
	Project *project.Project
	Tag     string
	*project.Previewer

	settings []digest.Stamp
	chapters []*chapter
	byPath   map[string]int
}

// A chapter is a PO file, with what is worked out from it.
type chapter struct {
	*project.Catalog // with no rows if it could not be read
	stamp            digest.Stamp
	err              error
	progress         project.Progress
	findings         map[string][]check.Finding // by id
	errors, warnings int                        // lines that have any
	searched         []string
	prints           []align.Print
}

// Open returns a language as the files have it now. An empty tag is the first.
func (b *Bench) Open(t task.Task, tag string) (*Book, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	book := b.books[tag]
	if book == nil || !slices.Equal(book.settings, settingsStamps(book.Project, book.Tag)) {
		var err error
		book, err = b.load(t, tag)
		if err != nil {
			return nil, err
		}
	}

	book = book.refreshed()
	if b.books == nil {
		b.books = map[string]*Book{}
	}
	b.books[tag] = book
	return book, nil
}

// Forget drops all that is known, for a change that no file's stamp shows.
func (b *Bench) Forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	clear(b.books)
}

func settingsStamps(p *project.Project, tag string) (stamps []digest.Stamp) {
	for _, name := range p.SettingsFiles(tag) {
		stamps = append(stamps, digest.StampOf(p.Path(name)))
	}
	return stamps
}

func (b *Bench) load(t task.Task, tag string) (book *Book, err error) {
	err = project.Use(t, b.Dir, project.Read, func(p *project.Project) error {
		tags, err := p.Tags(tag)
		if err != nil {
			return err
		}

		book = &Book{Project: p, Tag: tags[0], settings: settingsStamps(p, tags[0]), chapters: make([]*chapter, len(p.Lock.Scripts)), byPath: map[string]int{}}
		for i, s := range p.Lock.Scripts {
			book.byPath[s.Path] = i
		}
		book.Previewer, err = p.Previewer(t, book.Tag)
		return err
	})
	return book, err
}

// refreshed reads again the files that were written since, and the stale ones.
func (b *Book) refreshed(stale ...string) *Book {
	next := *b
	next.chapters = slices.Clone(b.chapters)
	_ = parallel.Each(len(next.chapters), func(i int) error {
		script := b.Project.Lock.Scripts[i]
		stamp := digest.StampOf(b.Project.Path(project.CatalogName(b.Tag, script.Path)))
		if old := next.chapters[i]; old == nil || old.stamp != stamp || slices.Contains(stale, script.Path) {
			next.chapters[i] = b.read(script, stamp)
		}
		return nil
	})
	return &next
}

func (b *Book) read(script project.LockedScript, stamp digest.Stamp) *chapter {
	c := &chapter{stamp: stamp, findings: map[string][]check.Finding{}}
	c.Catalog, c.err = b.Project.ReadCatalog(b.Tag, script)
	if c.err != nil {
		c.Catalog = &project.Catalog{LockedScript: script}
		return c
	}

	c.progress = c.Progress(b.Rules.Engine.Markup)
	for _, finding := range c.Findings(b.Rules) {
		c.findings[finding.ID] = append(c.findings[finding.ID], finding)
	}

	for _, findings := range c.findings {
		if fails(findings) {
			c.errors++
		} else {
			c.warnings++
		}
	}

	for _, row := range c.Rows {
		c.searched, c.prints = append(c.searched, b.searchText(row)), append(c.prints, b.printOf(row))
	}
	return c
}

func fails(findings []check.Finding) bool {
	return slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Severity == check.Error })
}

func (b *Book) chapter(script string) (*chapter, error) {
	i, ok := b.byPath[script]
	if !ok {
		return nil, fmt.Errorf("the project has no script %q", script)
	}
	return b.chapters[i], b.chapters[i].err
}

func (b *Book) find(script, id string) (*chapter, int, error) {
	c, err := b.chapter(script)
	if err == nil && c.Index(id) < 0 {
		err = fmt.Errorf("%s has no line %s", c.Name, id)
	}
	if err != nil {
		return nil, 0, err
	}
	return c, c.Index(id), nil
}

// Saved is the answer to a save: its lines as they are on disk now.
type Saved struct {
	// Conflicts holds the ids that someone else has changed. Then nothing was written.
	Conflicts []string `json:"conflicts"`
	Lines     []Line   `json:"lines"`
}

// Save writes edits, all or none.
func (b *Bench) Save(t task.Task, tag string, edits []project.Edit) (saved Saved, err error) {
	var places []Place
	for _, e := range edits {
		places = append(places, Place{e.Script, e.ID})
	}

	saved.Lines, err = b.change(t, tag, places, func(p *project.Project, tag string) error {
		conflicts, err := p.Save(t, tag, edits)
		saved.Conflicts = orEmpty(conflicts)
		return err
	})
	return saved, err
}

// A Dismissal names a "conflict:" comment that is no longer wanted.
type Dismissal struct {
	Place
	Comment string `json:"comment"`
}

// Dismiss removes the comment, and returns its line if that still exists.
func (b *Bench) Dismiss(t task.Task, tag string, d Dismissal) ([]Line, error) {
	return b.change(t, tag, []Place{d.Place}, func(p *project.Project, tag string) error {
		return p.Dismiss(t, tag, d.Script, d.ID, d.Comment)
	})
}

// change runs write, and returns the lines at the places as it left them.
func (b *Bench) change(t task.Task, tag string, places []Place, write func(p *project.Project, tag string) error) ([]Line, error) {
	book, err := b.Open(t, tag)
	if err == nil {
		err = project.Use(t, b.Dir, project.Write, func(p *project.Project) error { return write(p, book.Tag) })
	}
	if err != nil {
		return nil, err
	}

	var scripts []string
	for _, at := range places {
		scripts = append(scripts, at.Script)
	}

	b.mu.Lock()
	book = book.refreshed(slices.Compact(scripts)...) // a stamp misses two writes in one tick of the clock
	b.books[tag] = book
	b.mu.Unlock()
	return book.Reread(places)
}
