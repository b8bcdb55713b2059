package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/watch"
)

// watchFlag gives the build command its other way to run. It must be the command's last flag.
func (a *app) watchFlag(o *build.Options) flag {
	return func(c *cobra.Command) {
		var watching bool
		boolFlag(&watching, "watch", "", "in place of -o, install into the game for a test, and again after each save")(c)

		checkArguments, runOnce := c.Args, c.RunE
		c.Args = func(c *cobra.Command, args []string) error {
			switch {
			case !watching:
				return checkArguments(c, args)
			case a.flags.output != "" || a.flags.json:
				return errors.New("--watch installs into the game until it is stopped, so it takes neither -o nor --json")
			}
			return argumentsOf(c.Use)(c, args)
		}

		c.RunE = func(c *cobra.Command, args []string) error {
			if !watching {
				return runOnce(c, args)
			}
			a.started = true
			return a.watch(*o)
		}
	}
}

func (a *app) watch(how build.Options) error {
	how.Best = a.flags.best
	first := true
	a.beginRound()
	report := func(r watch.Round) {
		a.printRound(r, how)
		_ = a.flush() // The same error is returned again when the command ends.
		if first {
			a.notef("Watching for saves. Ctrl-C stops.")
		}
		first = false
		a.beginRound()
	}

	o := watch.Options{Dir: cmp.Or(a.project.dir, "."), Language: a.project.language, GameDir: a.project.gameDir, Build: how, Report: report}
	left, err := watch.Run(a.task, o)
	if left != (watch.TestInstall{}) {
		a.printf("The test install is still in the game. To remove it, run:")
		a.printf(`  vnkit patch uninstall "%s" --name "%s"`, left.GameDir, left.Name)
	}
	return err
}

func (a *app) printRound(r watch.Round, how build.Options) {
	now := time.Now().Format(time.TimeOnly)
	switch {
	case r.Err != nil:
		a.report(r.Err)
		a.printf("%s not installed; waiting for the next save", now)
	case r.Removed:
		a.printf("%s removed the test install, since nothing differs from the game", now)
	default:
		b := r.Built
		built := vnkit.BuildResult{Lines: b.Lines, Scripts: b.Scripts, Assets: b.Assets, DraftsLeftOut: b.Fuzzy, DraftsShipped: b.Drafts, Warnings: b.Warnings, Notes: b.Notes}
		a.noteBuild(built, how)
		if r.Installed.LastStep != "" {
			a.notef("note: %s", r.Installed.LastStep)
		}
		a.printf("%s installed in %.2f s: %s", now, r.Took.Seconds(), describeBuild(built))
	}
}
