package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/vfs"
)

const growingCaveat = "Note that growing is not checked against the real game, and may break old saves."

func (a *app) analyze() *cobra.Command {
	command := a.command("analyze PATH", "Find which numbers in Baldr Force scripts are jumps",
		`Prints the evidence that "text import --grow" goes by, and a profile that pins or
overrides it. Give the whole game or archive: one script is seldom enough.
`+growingCaveat, func(args []string) error {
			return a.openScripts(args[0], a.printAnalysis)
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.jsonFlag)
}

func (a *app) printAnalysis(top *vfs.File, set *game.Set) error {
	analysis := set.Analysis()
	if analysis == nil {
		return fmt.Errorf("%s holds no Baldr Force script; the text of %s can grow without analysis", top.Where(), set.Games[0].Name)
	}
	if a.flags.json {
		return a.printJSON(analysis)
	}

	const advice = "\nTo pin or override this, save these lines as jumps.toml and add --game jumps.toml:\n\n"
	for line := range strings.Lines(analysis.Evidence() + advice + analysis.Pins()) {
		a.printf("%s", strings.TrimSuffix(line, "\n"))
	}
	return nil
}
