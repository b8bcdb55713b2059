package cli

import (
	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) image() *cobra.Command {
	return parent("image", "Export TGA textures to PNG, or import edited ones", a.imageExport(), a.imageImport())
}

func (a *app) imageExport() *cobra.Command {
	var force bool
	command := a.command("export PATH -o OUT", "Write a TGA as a PNG, or all those in a folder or archive",
		`For one image, OUT is a .png file. For a folder or an archive, nested PAKs
included, it is a folder. An archive's PNGs are laid out as a project needs them
in assets/LANG/ARCHIVE/.`, func(args []string) error {
			return a.open(args[0], func(top *vfs.File) error {
				n, err := texture.Export(a.task, top, a.flags.output, texture.ExportOptions{Force: force, KeepGoing: a.flags.keepGoing})
				if err == nil {
					a.printf("exported %s to %s", task.Count(n, "image"), a.flags.output)
				}
				return err
			})
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.outputFlag("the PNG or the folder `OUT` to write"), required("output"),
		boolFlag(&force, "force", "f", "overwrite files that are already there"))
}

func (a *app) imageImport() *cobra.Command {
	command := a.command("import TGA PNG -o OUT", "Put a PNG back as a TGA, or a folder of PNGs into an archive",
		`TGA is the original, which may lie in an archive. In its place, give an archive or
a folder, and in place of PNG a folder laid out as "image export" does; OUT is
then a copy of the whole archive or folder.

An image keeps the original's flavour where its colours fit, and becomes 32-bit
otherwise. One whose picture has not changed keeps its bytes.`, func(args []string) error {
			return a.open(args[0], func(top *vfs.File) error {
				return a.open(args[1], func(source *vfs.File) error {
					n, err := texture.ImportTo(a.task, top, source, a.flags.output)
					if err != nil {
						return err
					}
					return a.result(n, "%s: %s changed, %d unchanged", a.flags.output, task.Count(n.Changed, "image"), n.Unchanged)
				})
			})
		})

	command.Example = `  vnkit image import menu.pak/0003.tga start.png -o start.tga
  vnkit image import dr1_data_us.wad pictures -o new/dr1_data_us.wad`
	return with(command, a.gameFlags, a.jsonFlag, a.outputFlag("the TGA, archive or folder `OUT` to write"), required("output"))
}
