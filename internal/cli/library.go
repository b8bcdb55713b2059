package cli

import (
	"cmp"
	"errors"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
)

// observer shows on the console what a job of the library reports.
func (a *app) observer() vnkit.Observer {
	var done int64
	progress := func(p vnkit.Progress) {
		if p.Done == 0 {
			a.Begin(p.Stage, p.Total)
		} else {
			a.Advance(p.Done - done)
		}
		done = p.Done
	}

	return vnkit.Observer{Progress: progress, Warning: func(p vnkit.Problem) { a.Warn(errorOf(p)) }}
}

// errorOf returns a problem in the form that the console words.
func errorOf(p vnkit.Problem) error { return remedy.Remedy(p.Remedy).For(errors.New(p.String())) }

// confirm is consent for a job of the library.
func (a *app) confirm() func(vnkit.Problem) bool {
	consent := a.consent()
	if consent == nil {
		return nil
	}
	return func(p vnkit.Problem) bool { return consent(errorOf(p)) }
}

func (a *app) openProject() (*vnkit.Project, error) {
	options := vnkit.ProjectOptions{Language: a.project.language, GameDir: a.project.gameDir, Observer: a.observer()}
	return vnkit.OpenProject(a.task, cmp.Or(a.project.dir, "."), options)
}

// gameOptions hands the library what gameFlags have read.
func (a *app) gameOptions() vnkit.GameOptions {
	options := vnkit.GameOptions{
		Encoding:     encodingName(a.flags.encoding),
		NameEncoding: encodingName(a.flags.names),
		KeepGoing:    a.flags.keepGoing,
		Observer:     a.observer(),
	}
	if a.flags.game != nil {
		options.Profile = cmp.Or(a.flags.profileFile, a.flags.game.ID)
	}
	return options
}

func encodingName(c *charset.Charset) string {
	if c == nil {
		return ""
	}
	return c.String()
}
