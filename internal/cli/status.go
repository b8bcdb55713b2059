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
	return with(a.command("status", "Show how far a project's translation is",
		"Words are those of the source; each kanji and kana counts as one. It needs no copy of the game.", func([]string) error {
			var languages []project.Status
			if err := a.inEachLanguage(func(p *project.Project, tag string) error {
				status, err := p.Status(a.task, tag)
				languages = append(languages, status)
				return err
			}); err != nil {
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
		}), a.languageFlag, a.jsonFlag, boolFlag(&summary, "summary", "s", "show the archives only, and no scripts"))
}

// printStatus puts the names last in each row, where their width does no harm,
// and the total at the bottom, where it stays in view.
func (a *app) printStatus(status project.Status, summary bool) {
	lines, words := max(2*len(fmt.Sprint(status.Lines))+1, len("lines")), max(2*len(fmt.Sprint(status.Words))+1, len("words"))
	a.printf("%*s  %*s  %*s  fuzzy", barWidth+len(" 100%"), "", lines, "lines", words, "words")
	row := func(p project.Progress, name string) {
		a.printf("%s %3d%%  %*s  %*s  %5d  %s", bar(p), 100*p.Translated/max(p.Lines, 1),
			lines, fmt.Sprintf("%d/%d", p.Translated, p.Lines), words, fmt.Sprintf("%d/%d", p.TranslatedWords, p.Words), p.Fuzzy, name)
	}

	for _, archive := range status.Archives {
		row(archive.Progress, cmp.Or(archive.Path, "speakers' names"))
		for i := 0; i < len(archive.Scripts) && !summary && archive.Path != ""; i++ {
			row(archive.Scripts[i].Progress, "  "+archive.Scripts[i].Path)
		}
	}
	row(status.Progress, "total for "+status.Language)
}

const barWidth = 16

func bar(p project.Progress) string {
	done, begun := barWidth*p.Translated/max(p.Lines, 1), barWidth*(p.Translated+p.Fuzzy)/max(p.Lines, 1)
	return strings.Repeat("█", done) + strings.Repeat("▒", begun-done) + strings.Repeat("░", barWidth-begun)
}
