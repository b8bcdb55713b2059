package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/prose"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/coverage"
)

func (a *app) coverage() *cobra.Command {
	var samples int
	var source string

	survey := func(g *game.Game) error {
		report, err := coverage.Survey(a.task, g, coverage.Options{Samples: samples, KeepGoing: a.flags.keepGoing})
		if err != nil {
			return err
		}
		if a.flags.json {
			return a.printJSON(report)
		}
		a.printCoverage(report)
		return nil
	}

	command := a.command("coverage [GAME_DIR]", "List the text of a game that is not offered for translation",
		`It searches every file but pictures, movies and sound for Japanese and for words
in Latin letters. Without GAME_DIR, it takes the project's game and settings.`, func(args []string) error {
			if len(args) > 0 {
				return a.inGame(args[0], source, survey)
			}
			if source != "" || a.flags.game != nil || a.nameEncoding() != nil {
				return task.Usagef("a project has its own game, language and encodings; give GAME_DIR to choose others")
			}
			return a.inProjectsGame(survey)
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.jsonFlag, sourceLanguageFlag(&source), func(c *cobra.Command) {
		c.Flags().IntVar(&samples, "samples", coverage.DefaultSamples, "show `N` samples for each kind of file and language")
	})
}

func (a *app) inGame(dir, source string, job func(g *game.Game) error) error {
	folder, err := game.Open(a.task, dir, game.Options{Scripts: a.scriptOptions(), Names: a.nameEncoding(), Source: source})
	if err != nil {
		return err
	}
	defer folder.Close()

	g, err := folder.Load(a.task, a.flags.keepGoing)
	if err != nil {
		return err
	}
	return job(g)
}

func (a *app) inProjectsGame(job func(g *game.Game) error) error {
	return a.inProject(project.Read, func(p *project.Project) error {
		g, err := p.OpenGame(a.task)
		if err != nil {
			return err
		}
		defer g.Close()

		return job(g)
	})
}

func (a *app) printCoverage(report *coverage.Report) {
	var unsearched, clean []string
	withText := 0
	for _, kind := range report.Kinds {
		switch {
		case len(kind.Text) > 0:
			if withText == 0 {
				a.printf("Text that is not offered in %s (%s):", report.Name, report.Game)
			}
			withText++
			a.printKind(kind)
		case kind.Searched:
			clean = append(clean, describeKind(kind))
		default:
			unsearched = append(unsearched, strings.TrimSuffix(describeKind(kind)+": "+kind.Remark, ": "))
		}
	}

	if withText == 0 {
		a.printf("No text was found in %s (%s) that is not offered.", report.Name, report.Game)
	}
	a.printList("Not searched:", append(unsearched, report.Skipped...))
	a.printList("Searched, with nothing left over:", clean)
}

func (a *app) printList(title string, lines []string) {
	if len(lines) > 0 {
		a.printf("")
		a.printf("%s", title)
	}
	for _, line := range lines {
		a.printf("  %s", line)
	}
}

var languageNames = map[prose.Language]string{prose.Japanese: "Japanese", prose.Latin: "Latin letters"}

func (a *app) printKind(kind *coverage.Kind) {
	const shownCharacters = 60

	remark := kind.Remark
	if remark == "" {
		remark = "not explained; see whether a player reads it"
	}
	a.printf("")
	a.printf("%s: %s", describeKind(kind), remark)

	for _, text := range kind.Text {
		a.printf("  %s: %s in %s", languageNames[text.Language], task.Count(text.Runs, "run"), task.Count(text.Files, "file"))
		for _, sample := range text.Samples {
			shown := fmt.Sprintf("%.*s", shownCharacters, sample.Text)
			if shown != sample.Text {
				shown += "…"
			}
			a.printf("    %s at 0x%X, %s: %s", sample.File, sample.Offset, sample.Encoding, shown)
		}
	}
}

// describeKind returns words such as "12 pictures (.tga)".
func describeKind(kind *coverage.Kind) string {
	noun := string(kind.Class)
	if kind.Class == coverage.Other {
		noun = "file"
	}
	return fmt.Sprintf("%s (%s)", task.Count(kind.Files, noun), kind.Name())
}
