package build

import (
	"errors"
	"fmt"
	"maps"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/vfs"
)

// readLetters sets the rules, with a code for each letter that needs one.
func (b *builder) readLetters(assets []*asset) error {
	shipped, err := b.unlockedCharacters(assets)
	if err != nil {
		return err
	}

	b.lettering, err = b.project.Lettering(b.t, b.tag, project.LetteringOptions{Shipped: shipped, NoText: b.Pseudo, Drafts: b.Options.Drafts})
	if err != nil {
		return err
	}
	b.rules = b.lettering.Rules

	var errs []error
	for _, finding := range b.lettering.Findings {
		if finding.Severity == check.Error {
			errs = append(errs, finding.Err())
		} else if finding.File == project.LettersName(b.tag) {
			b.t.Warnf("%s: %s", finding.File, finding.Message) // A check cannot see those that assets cause.
		}
	}
	if errs != nil {
		return errors.Join(errs...)
	}

	if b.ShowLetters {
		b.specimen = b.lettering.New()
		if len(b.specimen) == 0 {
			return remedy.SetFont.Errorf("there is no new letter to show; first translate a line with one that the game lacks")
		}
	}

	b.lettersKey = string(b.specimen) + b.lettering.CodesKey()
	if plan := b.lettering.Plan; plan != nil {
		// A letter that has no code must stop the build, and not ship as a forecast.
		b.rules.Charset = plan.Charset()
	}
	return nil
}

// unlockedCharacters returns those that ship as they are, and that the lock does not list.
func (b *builder) unlockedCharacters(assets []*asset) (map[rune]bool, error) {
	if b.outline == nil || !b.game.Profile.Engine.DrawsInCells {
		return nil, nil
	}

	var files []*vfs.File
	for _, a := range assets {
		name := a.path
		if a.file != nil {
			name = a.file.Base()
		}

		root := vfs.OpenContent(name, a.content)
		defer root.Close()
		if root.NamedAsArchive() {
			files = append(files, vfs.Walk(root.File).Files...)
		} else {
			files = append(files, root.File)
		}
	}

	chars, err := b.game.CharactersIn(b.t, files)
	if err != nil || b.project.Lock.Characters != nil {
		return chars, err
	}

	own, err := b.game.Characters(b.t)
	maps.Copy(chars, own)
	return chars, err
}

// keepCodes stores the new codes, and says what became of the letters.
func (b *builder) keepCodes() error {
	plan := b.lettering.Plan
	if plan == nil {
		return nil
	}

	if plan.Added != nil {
		b.Notes = append(b.Notes, fmt.Sprintf("gave codes to %s in %s; share that file with the team, and keep it", task.Count(len(plan.Added), "letter"), project.LettersName(b.tag)))
	}
	if plan.Spaced != nil {
		b.Notes = append(b.Notes, fmt.Sprintf("the one-byte codes ran out, which leaves %s a whole cell wide: %s", task.Count(len(plan.Spaced), "narrow letter"), check.List(plan.Spaced)))
	}
	return b.lettering.Keep(b.t)
}

// specimenFor returns, by id, the lines of a script that show the new letters.
func (g *groupBuild) specimenFor(s *game.Script) map[string]string {
	if g.specimen == nil {
		return nil
	}

	var rows []catalog.Row
	for _, line := range s.Lines() {
		rows = append(rows, line.Row())
	}

	texts, shown := g.rules.Specimen(rows, g.specimen)
	g.result.Shown = max(g.result.Shown, shown)
	return texts
}
