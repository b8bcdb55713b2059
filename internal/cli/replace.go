package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench"
)

func (a *app) replace() *cobra.Command {
	var r workbench.Replacement
	var dryRun, undo bool
	command := a.command("replace [FIND] [WITH]", "Replace words in a project's translations",
		`It lists each change, and leaves the game's codes alone. --undo takes back the
latest replacement, made here or in the workbench, in the lines not edited since.`, func(args []string) error {
			switch {
			case undo && (len(args) > 0 || dryRun || r != workbench.Replacement{}):
				return task.Usagef("--undo takes back a whole replacement, and goes with no words and no option for them")
			case undo:
				return a.inLanguage(project.Write, a.undoReplace)
			case len(args) < 2:
				return task.Usagef(`give FIND and WITH; to delete words, give "" for WITH`)
			}

			r.Find, r.With = args[0], args[1]
			return a.replaceWords(r, dryRun)
		})

	return with(command, a.languageFlag, a.jsonFlag, dryRunFlag(&dryRun),
		boolFlag(&r.MatchCase, "match-case", "", "tell capitals from small letters"),
		boolFlag(&r.WholeWord, "whole-word", "", "do not match inside a longer word"),
		stringFlag(&r.Script, "script", "", "only in the script with this `PATH`, as status lists it"),
		boolFlag(&undo, "undo", "", "take back the latest replacement"))
}

func (a *app) replaceWords(r workbench.Replacement, dryRun bool) error {
	live, tag := &workbench.LiveProject{Wording: wording}, ""
	if err := a.inLanguage(project.Read, func(p *project.Project, chosen string) error {
		live.Dir, tag = p.Dir, chosen
		return nil
	}); err != nil {
		return err
	}

	snapshot, err := live.Open(a.task, tag)
	if err != nil {
		return err
	}

	plan, err := snapshot.Plan(r)
	if err != nil {
		return err
	}
	if len(plan.Unreadable) > 0 {
		return fmt.Errorf("nothing was replaced: %s", strings.Join(plan.Unreadable, "\n"))
	}

	if !dryRun && len(plan.Changes) > 0 {
		conflicts, err := live.Apply(a.task, tag, plan.Edits())
		if err != nil {
			return err
		}
		if len(conflicts) > 0 {
			return fmt.Errorf("nothing was replaced, since another program has just changed %s; try again", conflicts[0])
		}
	}
	return a.printPlan(plan, dryRun)
}

func (a *app) printPlan(plan workbench.Plan, dryRun bool) error {
	for _, at := range plan.InCodes {
		a.task.Warnf("%s has the words only inside a code, which is left alone", at.ID)
	}

	for _, change := range plan.Changes {
		if change.Fails {
			a.task.Warnf("%s fails the check with this change", change.Edit.ID)
		}
		if !a.flags.json {
			a.printf("%s: %q -> %q", change.Edit.ID, change.Before, change.Edit.Target)
		}
	}

	verb := "replaced"
	if dryRun {
		verb = "would replace"
	}
	return a.result(plan, "%s in %s", verb, task.Count(len(plan.Changes), "line"))
}

func (a *app) undoReplace(p *project.Project, tag string) error {
	undone, err := p.UndoReplace(a.task, tag)
	if err != nil {
		return err
	}

	for _, id := range undone.Edited {
		a.task.Warnf("%s was edited since, and is left alone", id)
	}
	return a.result(undone, "undone in %s", task.Count(undone.Lines, "line"))
}

func (a *app) history() *cobra.Command {
	var number int
	command := a.command("history ID", "List a line's earlier translations, or restore one",
		`They are kept on this machine, each time that vnkit replaces a translation.`, func(args []string) error {
			if number == 0 {
				return a.inLanguage(project.Read, func(p *project.Project, tag string) error { return a.printHistory(p, tag, args[0]) })
			}

			return a.inLanguage(project.Write, func(p *project.Project, tag string) error {
				target, err := p.Restore(a.task, tag, args[0], number)
				if err != nil {
					return err
				}
				return a.result(map[string]string{"target": target}, "restored %q", target)
			})
		})

	return with(command, a.languageFlag, a.jsonFlag, func(c *cobra.Command) {
		c.Flags().IntVar(&number, "restore", 0, "give the line the version with the number `N`")
	})
}

func (a *app) printHistory(p *project.Project, tag, id string) error {
	row, versions, err := p.History(a.task, tag, id)
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(versions)
	}

	a.printf("now: %q", row.Target)
	for i, version := range versions {
		a.printf("%d, until %s: %q", i+1, version.Replaced.Local().Format(time.DateTime), version.Target)
	}
	return nil
}
