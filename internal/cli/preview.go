package cli

import (
	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) preview() *cobra.Command {
	var target string
	command := a.command("preview ID -o PNG", "Draw a project's line as the text box would show it",
		"It draws the translation, wrapped as a build wraps it, or the source if there is none.", func(args []string) error {
			if names.Extension(a.flags.output) != ".png" {
				return task.Usagef("%s: the name must end in .png", a.flags.output)
			}

			return a.inLanguage(project.Read, func(p *project.Project, tag string) error {
				row, err := p.Line(tag, args[0])
				if err != nil {
					return err
				}

				previewer, err := p.Previewer(a.task, tag)
				if err != nil {
					return err
				}

				if target != "" {
					row.Target = target
				}
				if err := safefile.WriteBytes(a.flags.output, previewer.Draw(row)); err != nil {
					return err
				}

				a.printFindings(check.Worded(previewer.Rules.Row(row), wording))
				a.printf("drew %s to %s", row.ID, a.flags.output)
				return nil
			})
		})

	return with(command, a.languageFlag, a.gameDirFlag, a.outputFlag("the `PNG` to write"), required("output"),
		stringFlag(&target, "text", "", "draw this `TEXT` in place of the line's translation"))
}
