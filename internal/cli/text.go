package cli

import (
	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/text"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) text() *cobra.Command {
	return parent("text", "Export a game's text to a catalog, or import translations", a.textExport(), a.textImport())
}

func csvEncodingFlag(value **charset.Charset) flag {
	return encodingFlag(value, "csv-encoding", "the encoding `NAME` of a CSV file that has no BOM (default: UTF-8)")
}

func (a *app) textExport() *cobra.Command {
	var language string
	command := a.command("export PATH -o CATALOG", "Write the text of a script, folder or archive to a catalog",
		"The catalog's extension picks its format: .po, .json, .csv, .tsv or .xlsx.", func(args []string) error {
			if err := catalog.CheckName(a.flags.output); err != nil {
				return err
			}

			return a.openScripts(args[0], func(top *vfs.File, set *game.Set) error {
				rows, err := text.Rows(a.task, set)
				if err != nil {
					return err
				}
				if len(rows) == 0 {
					a.task.Warnf("%s has no text to translate", top.Where())
				}

				if err := catalog.Save(a.task, a.flags.output, rows, language); err != nil {
					return err
				}
				a.printf("exported %s from %s (%s) to %s", task.Count(len(rows), "line"), task.Count(len(set.Scripts), "script"), set.Games[0].Name, a.flags.output)
				return nil
			})
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.outputFlag("the `CATALOG` to write"), required("output"),
		stringFlag(&language, "lang", "", "the language `TAG` to record in the catalog"))
}

func (a *app) textImport() *cobra.Command {
	var grow bool
	var options catalog.Options
	command := a.command("import PATH CATALOG -o OUT", "Put a catalog's translations into a script, folder or archive",
		`OUT is of PATH's kind, and may be PATH itself. Rows are matched by id and
confirmed by source. Drafts are left out. On any error nothing is written.

A Baldr Force string must fit its slot, unless --grow moves the code after it,
going by the jumps that "vnkit analyze" finds.
`+growingCaveat, func(args []string) error {
			if safefile.SameFile(args[1], a.flags.output) {
				return task.Usagef("-o names the catalog, which would be overwritten; name the translated script, folder or archive")
			}

			options.Warn = a.task.Warn
			rows, err := catalog.ReadWith(args[1], options)
			if err != nil {
				return err
			}

			return a.openScripts(args[0], func(top *vfs.File, set *game.Set) error {
				changes, n, err := text.Import(a.task, set, rows, game.Translation{Charset: a.flags.targetEncoding, Grow: grow})
				if err != nil {
					return err
				}

				changes.Best = a.flags.best
				if err := changes.Save(a.task, top, a.flags.output); err != nil {
					return err
				}

				if n.Fuzzy > 0 {
					a.task.Warnf("left out: %s", task.Count(n.Fuzzy, "draft"))
				}
				return a.result(n, "%s: changed %s in %s%s", a.flags.output, task.Count(n.Lines, "line"), task.Count(n.Files, "file"), describeFollowed(n.Followed))
			})
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.jsonFlag, a.bestFlag, a.outputFlag("the file or folder `OUT` to write"), required("output"),
		boolFlag(&grow, "grow", "", "let Baldr Force strings outgrow their slots (not checked against the real game)"),
		csvEncodingFlag(&options.CSVEncoding),
		encodingFlag(&a.flags.targetEncoding, "target-encoding", "the encoding `NAME` of translations (default: --encoding)"))
}
