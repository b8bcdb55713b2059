package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/vfs"
)

const globHelp = `A GLOB is a path, a folder or a pattern such as "*.lin" or "Dr1/**/cg/*"; quote
it, so that the shell leaves it alone. Letter case does not matter.`

// selectEntries runs use on the entries that ARCHIVE [GLOB...] names.
func (a *app) selectEntries(args []string, use func(*archives.Selection) error) error {
	return a.open(args[0], func(f *vfs.File) error {
		if f.Folder {
			return f.Blame(errors.New("this is a folder, and an archive is needed"))
		}

		selection, err := archives.Select(f, args[1:], a.flags.recursive)
		if err != nil {
			return err
		}
		return use(selection)
	})
}

type listedEntry struct {
	Path       string `json:"path"`
	Size       int64  `json:"size"`
	StoredSize int64  `json:"stored_size"`
	Offset     int64  `json:"offset"`
}

func (a *app) ls() *cobra.Command {
	var long bool
	command := a.command("ls ARCHIVE [GLOB...]", "List an archive's entries", globHelp, func(args []string) error {
		return a.selectEntries(args, func(s *archives.Selection) error {
			s.WarnOfNames(a.task)
			entries := []listedEntry{}
			for _, f := range s.Files {
				path := f.PathFrom(s.Top)
				switch {
				case a.flags.json:
					entries = append(entries, listedEntry{path, f.Size, f.StoredSize, f.Offset})
				case long:
					a.printf("%11d %11d  %s", f.Size, f.StoredSize, path)
				default:
					a.printf("%s", path)
				}
			}

			if a.flags.json {
				return errors.Join(s.Damage, a.printJSON(entries))
			}
			return s.Damage
		})
	})

	return with(command, a.gameFlags, a.jsonFlag, a.recursiveFlag, boolFlag(&long, "long", "l", "show each entry's size and stored size"))
}

func (a *app) cat() *cobra.Command {
	const help = "The two may also be written as one path, as in Script.pac/intro.bin."
	command := a.command("cat ARCHIVE [PATH]", "Write one entry to standard output", help, func(args []string) error {
		return a.open(args[0], func(f *vfs.File) (err error) {
			if len(args) > 1 {
				f, err = f.Lookup(args[1])
			} else if f == f.OnDisk() {
				err = task.Usagef("%s is not an entry of an archive; add the PATH of one", args[0])
			}
			if err != nil {
				return err
			}

			return f.Blame(f.CopyTo(a.stdout, a.task.Step))
		})
	})

	return with(command, a.gameFlags)
}

func (a *app) extract() *cobra.Command {
	var force bool
	command := a.command("extract ARCHIVE [GLOB...] -o DIR", "Write an archive's entries to a folder", globHelp, func(args []string) error {
		return a.selectEntries(args, func(s *archives.Selection) error {
			n, err := s.Extract(a.task, a.flags.output, archives.ExtractOptions{Force: force, KeepGoing: a.flags.keepGoing})
			if err == nil || n > 0 {
				a.printf("extracted %s to %s", task.Count(n, "file"), a.flags.output)
			}
			return err
		})
	})

	return with(command, a.gameFlags, a.recursiveFlag, a.keepGoingFlag, a.outputFlag("the `DIR` to write to"), required("output"),
		boolFlag(&force, "force", "f", "overwrite files that are already there"))
}
