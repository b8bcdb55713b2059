package workbench

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/coverage"
)

// use runs a job on the project and one of its languages.
func (l *LiveProject) use(t task.Task, tag string, access project.Access, job func(p *project.Project, tag string) error) error {
	return project.Use(t, l.Dir, access, func(p *project.Project) error {
		tags, err := p.Tags(tag)
		if err != nil {
			return err
		}
		return job(p, tags[0])
	})
}

// Apply writes the edits of a plan, all or none, so that Undo can take them back.
func (l *LiveProject) Apply(t task.Task, tag string, edits []project.Edit) (conflicts []string, err error) {
	defer l.Forget()
	err = l.use(t, tag, project.Write, func(p *project.Project, tag string) (err error) {
		conflicts, err = p.Replace(t, tag, edits)
		return err
	})
	return orEmpty(conflicts), err
}

// Undo takes back the latest replacement.
func (l *LiveProject) Undo(t task.Task, tag string) (undone project.Undone, err error) {
	defer l.Forget()
	err = l.use(t, tag, project.Write, func(p *project.Project, tag string) (err error) {
		undone, err = p.UndoReplace(t, tag)
		return err
	})
	return undone, err
}

// Fill gives untranslated lines the translations of their sources, as drafts.
func (l *LiveProject) Fill(t task.Task, tag string, o project.FillOptions) (filled project.Filled, err error) {
	err = l.use(t, tag, project.Write, func(p *project.Project, tag string) (err error) {
		filled, err = p.Fill(t, tag, o)
		return err
	})
	return filled, err
}

// AddTerm puts a term in the glossary, and returns it as it is stored.
func (l *LiveProject) AddTerm(t task.Task, tag string, term check.Term) (check.Term, error) {
	term.Source, term.Target = strings.TrimSpace(term.Source), strings.TrimSpace(term.Target)
	if term.Source == "" {
		return term, task.Usagef("a term needs the words that it has in the source")
	}

	return term, l.use(t, tag, project.Write, func(p *project.Project, tag string) error { return p.AddTerm(t, tag, term) })
}

// Coverage searches the game for text that the project does not offer.
func (l *LiveProject) Coverage(t task.Task) (*coverage.Report, error) {
	// The search is long, so the project is let go first, and saves need not wait.
	var g *game.Game
	err := project.Use(t, l.Dir, project.Read, func(p *project.Project) (err error) {
		g, err = p.OpenGame(t)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer g.Close()

	return coverage.Survey(t, g, coverage.Options{Samples: coverage.DefaultSamples, KeepGoing: true})
}
