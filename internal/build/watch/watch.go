// Package watch keeps a test install up to date while a project is being edited.
package watch

import (
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

// Options describe a watch. Only Dir and Report are needed.
type Options struct {
	// Dir is the project's folder, or one within it.
	Dir      string
	Language string
	// GameDir is by default the one that the project remembers.
	GameDir string
	Build   build.Options
	// Label is by default that of the language's last patch, or else the project's name.
	Label release.Label
	// Begin is called before each round, and what it returns after it.
	Begin func() (end func())
	// Report hears of each round once the project is free again.
	Report func(Round)
}

// A Round is one build and install.
type Round struct {
	// Err says why the game was left as it was.
	Err       error
	Built     build.Result
	Installed install.Installed
	// Removed says that the test install was taken out, since nothing differs from the game any more.
	Removed bool
	GameDir string
	Took    time.Duration
}

// A TestInstall is the patch that a watch has left in a game. It is zero if there is none.
type TestInstall struct{ GameDir, Name string }

type watcher struct {
	Options
	t     task.Task
	pause func(time.Duration)
	seen  sightings
	// target is where the rounds install, and under which name.
	target TestInstall
}

// Run installs the language, and does so again after each save until t ends. It holds
// the project only during a round. It fails only at the start, and for what no save
// would mend: a missing project or game, or a language that is not the project's.
func Run(t task.Task, o Options) (TestInstall, error) {
	w := &watcher{Options: o, t: t}
	w.pause = w.doze
	if err := w.run(); err != nil || !w.isInstalled() {
		return TestInstall{}, err
	}
	return w.target, nil
}

func (w *watcher) run() (err error) {
	w.Dir, err = project.Find(w.Dir)
	if err != nil {
		return err
	}
	if err := w.checkRequest(); err != nil {
		return err
	}

	// To the first look, every file is new.
	for w.awaitSave(); w.t.Err() == nil; w.awaitSave() {
		round := w.round()
		w.overlookOwnWrites()

		if round.Err == nil || w.t.Err() == nil {
			w.Report(round)
		}
	}
	return nil
}

func (w *watcher) checkRequest() (refusal error) {
	// The first round tells of a project that cannot be read.
	_ = w.inProject(func(p *project.Project) error {
		_, err := p.Tag(w.Language)
		refusal = errors.Join(err, project.CheckGameDir(p.GameDir()))
		return nil
	})
	return refusal
}

func (w *watcher) inProject(job func(p *project.Project) error) error {
	return project.Use(w.t, w.Dir, project.Read, func(p *project.Project) error {
		if err := p.SetGameDir(w.GameDir); err != nil {
			return err
		}
		return job(p)
	})
}

func (w *watcher) round() (r Round) {
	if w.Begin != nil {
		end := w.Begin()
		defer end()
	}
	if err := w.t.Err(); err != nil {
		return Round{Err: err}
	}

	began := time.Now()
	r.Err = w.inProject(func(p *project.Project) error { return w.update(p, &r) })
	r.Took = time.Since(began)
	return r
}

// update makes the game show the project as it is now.
func (w *watcher) update(p *project.Project, r *Round) error {
	tag, err := p.Tag(w.Language)
	if err != nil {
		return err
	}

	// Both are kept from now on, so that every round replaces the same patch.
	w.Language = tag
	if w.Label.Name == "" {
		w.Label = usualLabel(p, tag)
	}

	r.Installed, r.Built, err = release.Try(w.t, p, tag, w.Build, w.Label.Name, w.Label.Version)
	r.GameDir = p.GameDir()
	w.target = TestInstall{GameDir: r.GameDir, Name: strings.TrimSpace(w.Label.Name)}
	if !errors.Is(err, release.ErrNothingDiffers) || !w.isInstalled() {
		return err
	}

	_, err = install.Uninstall(w.t, w.target.GameDir, w.target.Name)
	r.Removed = err == nil
	return err
}

// isInstalled asks the game, since an earlier watch may have put the patch in, and another command taken it out.
func (w *watcher) isInstalled() bool {
	return w.target.GameDir != "" && install.Has(w.t, w.target.GameDir, w.target.Name)
}

// usualLabel gives the name that the workbench offers, so that their test installs replace each other.
func usualLabel(p *project.Project, tag string) release.Label {
	if label := release.Labels(p)[tag]; label.Name != "" {
		return label
	}

	name := filepath.Base(p.Dir)
	if len(p.Config.Languages) > 1 && !strings.HasSuffix(name, " "+tag) {
		name += " " + tag
	}
	return release.Label{Name: name}
}
