package cli

import (
	"bufio"
	"os"

	"golang.org/x/term"

	"github.com/vnkit/vnkit/internal/base/task"
)

// consent asks the person at the terminal. It is nil if there is none, so that
// a script is never left waiting.
func (a *app) consent() task.Consent {
	if !a.terminal || a.flags.json || !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return nil
	}

	return func(concern error) bool {
		a.endBar()
		d := dialogue{a, bufio.NewScanner(os.Stdin)}
		d.say("Before anything is changed: %v.", concern)
		_, err := d.choose([]option{{"y", "yes", "Go on"}})
		return err == nil
	}
}
