package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) pack() *cobra.Command {
	var like, layout, compression string
	command := a.command("pack DIR... -o ARCHIVE", "Make a new archive from folders",
		`Where folders hold the same path, the later one wins. A .wad or .patchwad needs
no flag. A .pac needs --game, --like, or --layout with --compression.`, func(args []string) error {
			request := archives.ShapeRequest{Game: a.flags.game, Like: like, Layout: pac.Layout(layout), Compression: compression}
			shape, err := request.For(a.flags.output)
			if err != nil {
				return err
			}

			shape.Names = a.nameEncoding()
			shape.Best = a.flags.best
			n, err := archives.Pack(a.task, args, a.flags.output, shape)
			if err == nil {
				a.printf("packed %s into %s", task.Count(n, "file"), a.flags.output)
			}
			return err
		})

	return with(command, a.gameFlags, a.bestFlag, a.outputFlag("the `ARCHIVE` to make"), required("output"),
		stringFlag(&like, "like", "", "take the layout and compression of this `ARCHIVE`"),
		stringFlag(&layout, "layout", "", "a PAC's `LAYOUT`: front, front32, tail or inverted", "front", "front32", "tail", "inverted"),
		stringFlag(&compression, "compression", "", "a PAC's compression `NAME`: none, lzss, huffman, zlib, zlib-mixed, zstd or zstd-mixed",
			"none", "lzss", "huffman", "zlib", "zlib-mixed", "zstd", "zstd-mixed"))
}

func (a *app) update() *cobra.Command {
	var options archives.UpdateOptions
	command := a.command("update ARCHIVE [DIR...]", "Replace or add the folders' files in an archive",
		`Without -o, the archive is replaced once the new one is whole. Entries whose
content is unchanged keep their stored bytes.`, func(args []string) error {
			if len(args) == 1 && len(options.Delete) == 0 {
				return task.Usagef("there is nothing to do: give a DIR, or --delete")
			}

			options.Out = a.flags.output
			options.Best = a.flags.best
			options.Scripts = a.scriptOptions()
			if options.Out == "" {
				install.WarnIfPatched(a.task, args[0])
			}

			return a.open(args[0], func(archive *vfs.File) error {
				n, err := archives.Update(a.task, archive, args[1:], options)
				if err != nil {
					return err
				}
				return a.result(n, "%s: %d replaced, %d added, %d deleted, %d unchanged", cmp.Or(options.Out, args[0]), n.Replaced, n.Added, n.Deleted, n.Unchanged)
			})
		})

	command.Flags().StringArrayVar(&options.Delete, "delete", nil, "remove the entries that match `GLOB`; may be repeated")
	command.Flags().BoolVar(&options.Force, "force", false, "replace an entry even with a file of another kind")
	return with(command, a.gameFlags, a.jsonFlag, a.bestFlag, a.outputFlag("write the result to `OUT`, and leave ARCHIVE as it is"))
}
