package vnkit

import (
	"context"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/project"
)

// ProjectOptions hold for all the jobs of a Project.
type ProjectOptions struct {
	// Language is the tag of the language to work in. A project that has only one needs none.
	Language string
	// GameDir is the game's folder on this machine. The project remembers it once it has been used.
	GameDir  string
	Observer Observer
}

// A Project is a team's translation of a game, in a folder. Each method reads the
// folder anew and locks it only while it runs, so several goroutines and programs
// may share a project, and there is nothing to close.
type Project struct {
	dir     string
	options ProjectOptions
}

// OpenProject finds the project at or above dir. A fault in its files is reported
// by the first method that reads them.
func OpenProject(ctx context.Context, dir string, o ProjectOptions) (*Project, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	top, err := project.Find(dir)
	if err != nil {
		return nil, err
	}
	return &Project{dir: top, options: o}, nil
}

// use runs job while the project is locked.
func (p *Project) use(ctx context.Context, access project.Access, job func(task.Task, *project.Project) error) error {
	t := p.options.Observer.task(ctx)
	return project.Use(t, p.dir, access, func(open *project.Project) error {
		if err := open.SetGameDir(p.options.GameDir); err != nil {
			return err
		}
		return job(t, open)
	})
}

// inLanguage is use for a job on one language.
func (p *Project) inLanguage(ctx context.Context, access project.Access, job func(t task.Task, open *project.Project, tag string) error) error {
	return p.use(ctx, access, func(t task.Task, open *project.Project) error {
		tag, err := open.Tag(p.options.Language)
		if err != nil {
			return err
		}
		return job(t, open, tag)
	})
}

// Check returns what is wrong with the language or, if none was named, with each. It
// needs no game; with one, it also finds whatever else would stop a build. Its error
// says only that the check could not be made.
func (p *Project) Check(ctx context.Context) ([]Problem, error) {
	var problems []Problem
	err := p.use(ctx, project.Read, func(t task.Task, open *project.Project) error {
		tags, err := open.Tags(p.options.Language)
		if err != nil {
			return err
		}

		for _, tag := range tags {
			findings, err := build.Check(t, open, tag)
			if err != nil {
				return err
			}
			problems = append(problems, convert(findings, problemOfFinding)...)
		}
		return nil
	})
	return problems, err
}

// SyncOptions tune Sync.
type SyncOptions struct {
	// KeepGoing makes a damaged file of the game a warning, and leaves it out.
	KeepGoing bool
	// Force accepts a game that seems to be another, or to hold the project's own
	// translation, and does not call Confirm.
	Force bool
	// Confirm is asked before many translations drop out of the game. If it is nil,
	// the sync goes on with a warning.
	Confirm func(Problem) bool
}

// A SyncResult counts, over all languages, what became of the translations.
type SyncResult struct {
	Kept  int `json:"kept"`
	Moved int `json:"moved"`
	// Drafts counts those whose source has changed, and Obsolete those whose line is gone.
	Drafts   int `json:"fuzzy"`
	Obsolete int `json:"obsolete"`
	// NewLines counts the lines that had no entry.
	NewLines     int `json:"new"`
	FilesWritten int `json:"files"`
}

// Sync brings every language up to date with the game, and loses no translation.
func (p *Project) Sync(ctx context.Context, o SyncOptions) (SyncResult, error) {
	options := project.SyncOptions{KeepGoing: o.KeepGoing, Force: o.Force}
	if o.Confirm != nil {
		options.Consent = func(concern error) bool { return o.Confirm(problemOf(concern, SeverityWarning)) }
	}

	var n project.Synced
	err := p.use(ctx, project.Write, func(t task.Task, open *project.Project) (err error) {
		n, err = open.Sync(t, options)
		return err
	})
	return SyncResult{Kept: n.Kept, Moved: n.Moved, Drafts: n.Fuzzy, Obsolete: n.Obsolete, NewLines: n.New, FilesWritten: n.Files}, err
}
