package cli

import (
	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) disasm() *cobra.Command {
	var options listing.Options
	command := a.command("disasm FILE [-o LISTING]", "Turn scripts and tables into text that can be edited",
		`Without -o, the listing goes to standard output. FILE may lie inside an archive.
For a folder or an archive, -o names a folder, in which x.bin becomes
x.bin.vnasm. "vnkit asm" turns listings back.

With --structured, the functions that several scripts share are written once, in
shared.vninc. Keep that file with the listings.`, func(args []string) error {
			return a.openScripts(args[0], func(top *vfs.File, set *game.Set) error {
				if a.flags.output == "" {
					text, err := listing.Only(top, set, options)
					_, _ = a.results.Write(text) // The last flush reports its error.
					return err
				}
				n, err := listing.Save(a.task, top, set, a.flags.output, options)
				return a.wrote(n, "listing", err)
			})
		})

	return with(command, a.outputFlag("the `LISTING`, or the folder for several"), a.gameFlags, a.keepGoingFlag,
		boolFlag(&options.Structured, "structured", "", "write expressions, if, while and functions in place of single instructions"),
		boolFlag(&options.Force, "force", "", "overwrite listings that differ"))
}

func (a *app) asm() *cobra.Command {
	command := a.command("asm LISTING -o FILE", "Turn listings back into scripts and tables",
		`For a folder, -o names a folder, in which x.bin.vnasm becomes x.bin, ready for
"vnkit update". A listing needs no flags.

In Baldr Force, code may move only when its jumps are known. Run "vnkit analyze"
on the game's scripts, and give its profile with --game, here or to disasm. If a
script has no jumps, change ".jumps unknown" in its listing to ".jumps none".
`+growingCaveat, func(args []string) error {
			n, err := listing.Build(a.task, args[0], a.flags.output, a.flags.game)
			return a.wrote(n, "file", err)
		})

	return with(command, a.outputFlag("the `FILE` to make, or the folder for several"), required("output"),
		a.gameFlag("a game's `ID` or .toml profile, for Baldr Force's jumps and for names that the listing lacks"))
}

// wrote says how many files a command wrote, unless it failed.
func (a *app) wrote(n int, noun string, err error) error {
	if err == nil {
		a.printf("wrote %s to %s", task.Count(n, noun), a.flags.output)
	}
	return err
}
