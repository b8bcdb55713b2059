package cli

import (
	"errors"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/text"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) grep() *cobra.Command {
	var ignoreCase, fixed bool
	command := a.command("grep PATTERN PATH...", "Search the text inside scripts, folders and archives",
		`PATTERN is a regular expression. Each match is printed as its id, speaker and
line, with tabs between. It exits with 1 if nothing matches.`, func(args []string) error {
			expression := args[0]
			if fixed {
				expression = regexp.QuoteMeta(expression)
			}
			if ignoreCase {
				expression = "(?i)" + expression
			}

			pattern, err := regexp.Compile(expression)
			if err != nil {
				return task.Usagef("%w; add -F to search for it as it is", err)
			}

			a.flags.keepGoing = true // A damaged file must not hide the matches in others.
			found := []text.Match{}
			for _, path := range args[1:] {
				err = errors.Join(err, a.openScripts(path, func(_ *vfs.File, set *game.Set) error {
					matches, err := text.Grep(a.task, set, pattern)
					found = append(found, matches...)
					return err
				}))
			}
			return errors.Join(err, a.printMatches(found))
		})

	return with(command, a.gameFlags, a.jsonFlag, boolFlag(&ignoreCase, "ignore-case", "i", "ignore letter case"),
		boolFlag(&fixed, "fixed-strings", "F", "take PATTERN as plain text"))
}

func (a *app) printMatches(found []text.Match) (err error) {
	if a.flags.json {
		err = a.printJSON(found)
	} else {
		for _, match := range found {
			a.printf("%s\t%s\t%s", match.ID, match.Speaker, match.Source)
		}
	}

	if len(found) == 0 {
		a.notef("no line matches")
		return errReported
	}
	return err
}
