package vnkit

import (
	"context"
	"errors"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
)

// A Line is one text of a game, with its translation if it comes from a project.
type Line struct {
	// ID is unique in the game. Script is the path of the script that holds the line,
	// or "names" for a speaker's name.
	ID, Script string
	// Kind is "dialogue", "name", "choice", "text" or "unsure". More may be added.
	Kind    string
	Speaker string
	// Source is the game's text, and Target its translation.
	Source, Target string
	State          State
	// Note tells the translator what to keep in mind.
	Note string
	// Revision tells Save which translation was read. Its text has no other meaning.
	Revision string
}

// A State says how far a line's translation has come.
type State string

// The states. A draft does not go into a build unless that is asked for.
const (
	StateUntranslated State = "untranslated"
	StateDraft        State = "draft"
	StateTranslated   State = "translated"
	StateReviewed     State = "reviewed"
)

func lineOf(script string, row catalog.Row) Line {
	return Line{
		ID: row.ID, Script: script, Kind: row.Kind, Speaker: row.Speaker, Note: row.Note,
		Source: row.Source, Target: row.Target, State: stateOf(row), Revision: row.Version(),
	}
}

func stateOf(row catalog.Row) State {
	switch {
	case row.Target == "":
		return StateUntranslated
	case row.State == catalog.Fuzzy:
		return StateDraft
	case row.Reviewed:
		return StateReviewed
	}
	return StateTranslated
}

// Lines returns the language's lines as they are now, script by script. It needs no game.
func (p *Project) Lines(ctx context.Context) ([]Line, error) {
	var lines []Line
	err := p.inLanguage(ctx, project.Read, func(t task.Task, open *project.Project, tag string) error {
		catalogs, err := open.Catalogs(t, tag)
		if err != nil {
			return err
		}

		for _, c := range catalogs {
			for _, row := range c.Rows {
				lines = append(lines, lineOf(c.Path, row))
			}
		}
		return nil
	})
	return lines, err
}

// An Edit gives a line a new translation.
type Edit struct {
	// Line is the line as Lines returned it, with no field changed.
	Line Line
	// Target is the new translation. An empty one makes the line untranslated.
	Target string
	// State is StateDraft, StateTranslated or StateReviewed. Without one, the line is
	// translated, and stays reviewed only if its text stays the same.
	State State
}

// checkEdits refuses the slips that would lose a translation in silence.
func checkEdits(edits []Edit) error {
	var errs []error
	edited := map[string]bool{}
	for _, e := range edits {
		asRead := catalog.Row{Target: e.Line.Target, State: catalog.StateOf(e.Line.Target, e.Line.State == StateDraft)}
		switch {
		case edited[e.Line.ID]:
			errs = append(errs, &game.LineError{ID: e.Line.ID, Err: errors.New("the line has two edits")})
		case e.Target == "" && e.Line.Target != "" && asRead.Version() != e.Line.Revision:
			errs = append(errs, &game.LineError{ID: e.Line.ID, Err: errors.New("the line is not as it was read; put its translation in the edit's Target")})
		}
		edited[e.Line.ID] = true
	}
	return errors.Join(errs...)
}

// Save writes translations into the language's files, and does not judge them: Check
// does. If someone has changed any of the lines since it was read, Save writes nothing,
// and its error has a problem with the remedy "reread" for each such line.
func (p *Project) Save(ctx context.Context, edits []Edit) error {
	if err := checkEdits(edits); err != nil {
		return err
	}

	changes := convert(edits, func(e Edit) project.Edit {
		return project.Edit{Script: e.Line.Script, ID: e.Line.ID, Source: e.Line.Source, Base: e.Line.Revision, Target: e.Target, Mark: string(e.State)}
	})

	return p.inLanguage(ctx, project.Write, func(t task.Task, open *project.Project, tag string) error {
		conflicts, err := open.Save(t, tag, changes)

		errs := []error{err}
		for _, id := range conflicts {
			errs = append(errs, &game.LineError{ID: id, Err: remedy.Reread.Errorf("the line has changed since it was read, so nothing was saved")})
		}
		return errors.Join(errs...)
	})
}
