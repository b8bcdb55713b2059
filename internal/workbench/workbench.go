// Package workbench answers a translator's editor: it keeps a project's lines
// in memory, and follows the files as other programs change them.
package workbench

import (
	"fmt"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/align"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

// A LiveProject keeps the latest snapshot of each of a project's languages.
// It is safe for concurrent use.
type LiveProject struct {
	Dir string
	// Wording is how the front says the remedies of findings.
	Wording remedy.Wording
	// Explain, if set, is how it says why a file cannot be read.
	Explain func(error) string

	mu        sync.Mutex
	snapshots map[string]*Snapshot // by the language as it was asked for
}

// A Snapshot holds the lines of one language at one moment. It never changes.
type Snapshot struct {
	Project *project.Project
	Tag     string
	*project.Previewer

	wording  remedy.Wording
	explain  func(error) string
	settings []digest.Witness
	files    []*poFile
	byPath   map[string]int
}

// A poFile holds the rows of one script, with what is worked out from them.
type poFile struct {
	*project.Catalog // with no rows if it could not be read
	witness          digest.Witness
	settled          bool
	err              error
	progress         project.Progress
	findings         map[string][]check.Finding // by id; those about the whole file have none
	errors, warnings int                        // lines that have any
	searched         []string                   // what a search looks through, for each row
	prints           []align.Print              // of each row's source
}

// Open returns a language as the files have it now. An empty tag is the first.
func (l *LiveProject) Open(t task.Task, tag string) (*Snapshot, error) {
	l.mu.Lock()
	defer l.mu.Unlock()

	snapshot := l.snapshots[tag]
	if snapshot == nil || !slices.Equal(snapshot.settings, settingsKeys(snapshot.Project, snapshot.Tag)) {
		var err error
		snapshot, err = l.load(t, tag)
		if err != nil {
			return nil, err
		}
	}

	snapshot = snapshot.refreshed()
	if l.snapshots == nil {
		l.snapshots = map[string]*Snapshot{}
	}
	l.snapshots[tag] = snapshot
	return snapshot, nil
}

// Forget drops all that is known, for a change that no file's stamp shows.
func (l *LiveProject) Forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.snapshots)
}

func settingsKeys(p *project.Project, tag string) (keys []digest.Witness) {
	for _, name := range p.SettingsFiles(tag) {
		keys = append(keys, digest.KeyOf(p.Path(name)))
	}
	return keys
}

func (l *LiveProject) load(t task.Task, tag string) (snapshot *Snapshot, err error) {
	err = project.Use(t, l.Dir, project.Read, func(p *project.Project) error {
		tags, err := p.Tags(tag)
		if err != nil {
			return err
		}

		snapshot = &Snapshot{
			wording:  l.Wording,
			explain:  l.explain,
			Project:  p,
			Tag:      tags[0],
			settings: settingsKeys(p, tags[0]),
			files:    make([]*poFile, len(p.Lock.Scripts)),
			byPath:   map[string]int{},
		}
		for i, s := range p.Lock.Scripts {
			snapshot.byPath[s.Path] = i
		}

		snapshot.Previewer, err = p.Previewer(t, snapshot.Tag)
		return err
	})
	return snapshot, err
}

// refreshed reads again the files that may have been written since.
func (s *Snapshot) refreshed() *Snapshot {
	next := *s
	next.files = slices.Clone(s.files)

	_ = parallel.Each(len(next.files), func(i int) error {
		script := s.Project.Lock.Scripts[i]
		witness, _ := s.witnessOf(script)
		old := next.files[i]
		if old == nil || !old.settled || old.witness != witness {
			next.files[i] = s.read(script)
		}
		return nil
	})
	return &next
}

// withWritten reads some scripts again. It leaves the others to the next Open.
func (s *Snapshot) withWritten(paths map[string]bool) *Snapshot {
	next := *s
	next.files = slices.Clone(s.files)

	_ = parallel.Each(len(next.files), func(i int) error {
		script := s.Project.Lock.Scripts[i]
		if paths[script.Path] {
			next.files[i] = s.read(script)
		}
		return nil
	})
	return &next
}

func (s *Snapshot) witnessOf(script project.LockedScript) (digest.Witness, bool) {
	return digest.WitnessOf(s.Project.Path(project.CatalogName(s.Tag, script.Path)))
}

func (s *Snapshot) read(script project.LockedScript) *poFile {
	f := &poFile{}
	f.witness, f.settled = s.witnessOf(script)
	f.Catalog, f.err = s.Project.ReadCatalog(s.Tag, script)
	if f.err != nil {
		f.Catalog = &project.Catalog{LockedScript: script}
		return f
	}

	f.progress = f.Progress(s.Rules.Engine.Markup)
	f.findings = s.judge(f)
	for _, findings := range f.findings {
		if fails(findings) {
			f.errors++
		} else {
			f.warnings++
		}
	}

	for _, row := range f.Rows {
		f.searched = append(f.searched, s.searchText(row))
		f.prints = append(f.prints, s.printOf(row))
	}
	return f
}

// judge returns a file's findings by id, as they would be with those rows saved.
// Badges, reviews and replacements all ask here, so that they agree.
func (s *Snapshot) judge(f *poFile, unsaved ...catalog.Row) map[string][]check.Finding {
	edited := *f.Catalog
	edited.Rows = slices.Clone(f.Rows)
	for _, row := range unsaved {
		edited.Rows[f.Index(row.ID)] = row
	}

	byID := map[string][]check.Finding{}
	for _, finding := range edited.Findings(s.Rules) {
		byID[finding.ID] = append(byID[finding.ID], finding)
	}
	return byID
}

func fails(findings []check.Finding) bool {
	return slices.ContainsFunc(findings, func(finding check.Finding) bool { return finding.Severity == check.Error })
}

func (s *Snapshot) file(script string) (*poFile, error) {
	i, ok := s.byPath[script]
	if !ok {
		return nil, fmt.Errorf("the project has no script %q", script)
	}
	return s.files[i], s.files[i].err
}

func (s *Snapshot) find(script, id string) (*poFile, int, error) {
	f, err := s.file(script)
	if err != nil {
		return nil, 0, err
	}
	if f.Index(id) < 0 {
		return nil, 0, fmt.Errorf("%s has no line %s", f.Name, id)
	}
	return f, f.Index(id), nil
}

// Saved is the answer to a save: its lines as they are on disk now.
type Saved struct {
	// Conflicts holds the ids that someone else has changed. Then nothing was written.
	Conflicts []string `json:"conflicts"`
	Lines     []Line   `json:"lines"`
}

// Save writes edits, all or none.
func (l *LiveProject) Save(t task.Task, tag string, edits []project.Edit) (saved Saved, err error) {
	var places []Place
	for _, e := range edits {
		places = append(places, Place{e.Script, e.ID})
	}

	saved.Lines, err = l.change(t, tag, places, func(p *project.Project, tag string) error {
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
func (l *LiveProject) Dismiss(t task.Task, tag string, d Dismissal) ([]Line, error) {
	return l.change(t, tag, []Place{d.Place}, func(p *project.Project, tag string) error {
		return p.Dismiss(t, tag, d.Script, d.ID, d.Comment)
	})
}

// change runs write, and returns the lines at the places as it left them.
func (l *LiveProject) change(t task.Task, tag string, places []Place, write func(p *project.Project, tag string) error) ([]Line, error) {
	snapshot, err := l.Open(t, tag)
	if err == nil {
		err = project.Use(t, l.Dir, project.Write, func(p *project.Project) error { return write(p, snapshot.Tag) })
	}
	if err != nil {
		return nil, err
	}

	scripts := map[string]bool{}
	for _, at := range places {
		scripts[at.Script] = true
	}

	l.mu.Lock()
	snapshot = snapshot.withWritten(scripts)
	l.snapshots[tag] = snapshot
	l.mu.Unlock()
	return snapshot.Reread(places)
}

func (l *LiveProject) explain(err error) string {
	if l.Explain == nil {
		return l.Wording.Explain(err)
	}
	return l.Explain(err)
}
