package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) status() *cobra.Command {
	var summary bool
	command := a.command("status", "Show how far a project's translation is",
		"The bar, lines and words show what is finished: translated or reviewed.\nWords are those of the source; each kanji and kana counts as one. It needs no copy of the game.", func([]string) error {
			var languages []project.Status
			err := a.inEachLanguage(func(p *project.Project, tag string) error {
				if len(languages) == 0 {
					for _, change := range p.ModChanges(a.task) {
						a.task.Warn(change)
					}
				}

				status, err := p.Status(a.task, tag)
				languages = append(languages, status)
				return err
			})
			if err != nil {
				return err
			}
			if a.flags.json {
				return a.printJSON(languages)
			}

			for i, status := range languages {
				if i > 0 {
					a.printf("")
				}
				a.printStatus(status, summary)
			}
			return nil
		})

	return with(command, a.languageFlag, a.jsonFlag, boolFlag(&summary, "summary", "s", "show the archives only, and no scripts"))
}

// printStatus puts the names last in each row, where their width does no harm,
// and the total at the bottom, where it stays in view.
func (a *app) printStatus(status project.Status, summary bool) {
	linesWidth := max(len(share(status.Lines, status.Lines)), len("lines"))
	wordsWidth := max(len(share(status.Words, status.Words)), len("words"))
	a.printf("%*s  %*s  %*s  untranslated  draft  translated  reviewed", barWidth+len(" 100%"), "", linesWidth, "lines", wordsWidth, "words")

	row := func(p project.Progress, name string) {
		a.printf("%s %3d%%  %*s  %*s  %12d  %5d  %10d  %8d  %s", bar(p), 100*p.Translated/max(p.Lines, 1),
			linesWidth, share(p.Translated, p.Lines), wordsWidth, share(p.TranslatedWords, p.Words),
			p.Untranslated, p.Fuzzy, p.Translated-p.Reviewed, p.Reviewed, name)
	}

	for _, archive := range status.Archives {
		row(archive.Progress, cmp.Or(archive.Path, "speakers' names"))
		if summary || archive.Path == "" {
			continue
		}
		for _, script := range archive.Scripts {
			row(script.Progress, "  "+script.Path)
		}
	}
	row(status.Progress, "total for "+status.Language)
}

func share(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

const barWidth = 16

// bar draws the shares of finished lines, drafts and untranslated lines.
func bar(p project.Progress) string {
	done := barWidth * p.Translated / max(p.Lines, 1)
	begun := barWidth * (p.Translated + p.Fuzzy) / max(p.Lines, 1)
	return strings.Repeat("█", done) + strings.Repeat("▒", begun-done) + strings.Repeat("░", barWidth-begun)
}
