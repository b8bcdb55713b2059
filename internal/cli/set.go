package cli

import (
	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/tomledit"
	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) set() *cobra.Command {
	var remove bool
	command := a.command("set KEY [VALUE]", "Change one of a project's settings",
		`It keeps the comments and order of vnkit.toml. KEY is dotted, as in wrap.lines or characters.é.
VALUE is true, false, a number, a list such as ["fr", "de"], or else text.`, func(args []string) error {
			if remove == (len(args) > 1) {
				return task.Usagef("give either a VALUE or --remove")
			}

			change := project.Change{Key: project.ParseKey(args[0])}
			if !remove {
				change.Value = valueOf(args[1])
			}

			return a.inProject(project.Write, func(p *project.Project) error {
				if a.project.language != "" {
					tag, err := p.Tag(a.project.language)
					if err != nil {
						return err
					}
					change.Key = append(tomledit.Key{"language", tag}, change.Key...)
				}
				return p.Set(a.task, change)
			})
		})

	return with(command, boolFlag(&remove, "remove", "", "take the setting out, so that its default holds"),
		stringFlag(&a.project.language, "lang", "", "change it for the language `TAG` alone"))
}

// valueOf takes as text whatever TOML would not read, since a shell takes quotes away.
func valueOf(typed string) any {
	if literal := tomledit.Literal(typed); literal.Valid() {
		return literal
	}
	return typed
}
