package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/demo"
)

func (a *app) demo() *cobra.Command {
	return a.command("demo DIR", "Make small games of our own, and run the whole job on them",
		"DIR must be new or empty. Each step is a command that you can repeat.", func(args []string) error {
			return demo.Run(a.task, args[0], demoShell{a})
		})
}

// A demoShell shows the demo's steps, and runs them as the commands they are.
type demoShell struct{ *app }

func (s demoShell) Say(line string) { s.printf("%s", line) }

func (s demoShell) Run(args ...string) error {
	if err := s.flush(); err != nil {
		return err
	}
	if code := Run(s.task, args, s.stdout, s.stderr); code != exitDone {
		return fmt.Errorf("the demo's step %q ended with exit code %d", args[0], code)
	}
	return nil
}
