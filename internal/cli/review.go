package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) fill() *cobra.Command {
	var o project.FillOptions
	command := a.command("fill [SCRIPT...]", "Copy translations to untranslated lines with the same source, as drafts",
		`SCRIPT is a name or a glob for the scripts to fill; without one, all are. The
translations come from the finished lines of the whole project. Of several, a line
gets that of its own speaker and kind, then a reviewed one, then the commonest.`, func(args []string) error {
			o.Scripts = args
			return a.inLanguage(project.Write, func(p *project.Project, tag string) error {
				filled, err := p.Fill(a.task, tag, o)
				if err != nil {
					return err
				}
				if a.flags.json {
					return a.printJSON(filled)
				}

				for _, c := range filled.Choices {
					a.printf("%s: %s: chose %q among %d translations", c.File, c.ID, c.Target, c.Among)
				}
				if o.DryRun {
					a.printf("would fill %s with drafts", task.Count(filled.Lines, "line"))
				} else {
					a.printf("filled %s with drafts", task.Count(filled.Lines, "line"))
				}
				return nil
			})
		})

	return with(command, a.languageFlag, a.jsonFlag, dryRunFlag(&o.DryRun))
}

func (a *app) review() *cobra.Command {
	var o project.ReviewOptions
	command := a.command("review SCRIPT|ID...", "Mark translated lines as reviewed",
		`SCRIPT is a name or a glob, and ID is one line's id. A line stays reviewed until
its translation or its source changes.`, func(args []string) error {
			if o.Drafts && o.Undo {
				return task.Usagef("--undo leaves drafts as they are, and does not go with --drafts")
			}

			return a.inLanguage(project.Write, func(p *project.Project, tag string) error {
				result, err := p.Review(a.task, tag, args, o)
				if err != nil {
					return err
				}
				return a.result(result, "%s", describeReview(result, o))
			})
		})

	return with(command, a.languageFlag, a.jsonFlag, dryRunFlag(&o.DryRun),
		boolFlag(&o.Drafts, "drafts", "", "mark drafts as reviewed too"),
		boolFlag(&o.Undo, "undo", "", "make reviewed lines translated again"))
}

func describeReview(r project.Reviewed, o project.ReviewOptions) string {
	verb, state := "marked", "reviewed"
	if o.DryRun {
		verb = "would mark"
	}
	if o.Undo {
		state = "not reviewed"
	}

	line := fmt.Sprintf("%s %s as %s; %d unchanged, %d untranslated", verb, task.Count(r.Changed, "line"), state, r.Unchanged, r.Untranslated)
	if r.Drafts > 0 {
		line += ", " + task.Count(r.Drafts, "draft") + " passed over"
	}
	if r.Drafts > 0 && !o.Undo {
		line += " (--drafts takes those too)"
	}
	return line
}

func dryRunFlag(dryRun *bool) flag {
	return boolFlag(dryRun, "dry-run", "n", "report only, and change nothing")
}
