package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) patch() *cobra.Command {
	return parent("patch", "Make a patch for players; install, check, repair or remove one",
		a.patchMake(), a.patchInstall(), a.patchStatus(), a.patchRepair(), a.patchPrefer(), a.patchUninstall(), a.patchRestore())
}

func (a *app) patchMake() *cobra.Command {
	var o release.Options
	var how build.Options
	var from, to string
	command := a.command("make -o NAME.vnpatch", "Make a patch from a project, or from two copies of a game",
		`The patch holds only the changes. A patch replaces an installed one of the same
name; french-1.2.vnpatch has the name french and the version 1.2.`, func([]string) (err error) {
			var made release.Release
			o.Out = a.flags.output
			if a.flags.game != nil {
				o.Game = a.flags.game.ID
			}

			switch {
			case (from == "") != (to == ""):
				return task.Usagef("--from and --to go together")
			case from != "" && how != build.Options{}:
				return task.Usagef("--override, --drafts, --pseudo and --show-letters are for a project, and do not go with --from")
			case from != "":
				made, err = release.FromFolders(a.task, from, to, o)
			default:
				err = a.inLanguage(project.Read, func(p *project.Project, tag string) (err error) {
					var built build.Result
					made, built, err = release.FromProject(a.task, p, tag, how, o)
					if err == nil {
						a.noteBuild(vnkit.BuildResult{DraftsShipped: built.Drafts, DraftsLeftOut: built.Fuzzy, Warnings: built.Warnings, Notes: built.Notes}, how)
					}
					return err
				})
			}
			if err != nil {
				return err
			}

			title := made.Name + " " + made.Version
			if made.Pseudo {
				title += ", a pseudo-translation,"
			} else if made.ShowsLetters {
				title += ", a test of the letters,"
			}
			err = a.result(made, "%s: %s changes %s of the game, in %s", made.Path, title, task.Count(made.Files, "file"), task.Count(int(made.Size), "byte"))
			if !a.flags.json {
				a.printSummary(made.Summary)
			}
			return err
		})

	return with(command, a.buildFlags(&how), a.jsonFlag, a.outputFlag("the `FILE` to write"), required("output"),
		a.gameFlag("with --from, the game's `ID` to put in the patch"),
		stringFlag(&o.Name, "name", "", "the patch's `NAME` (default: from -o)"),
		stringFlag(&o.Version, "version", "", "the patch's `VERSION` (default: from -o, or 1.0)"),
		stringFlag(&o.Picture, "picture", "", "a PNG or JPEG `FILE` for the installer to show"),
		stringFlag(&o.Notes, "notes", "", "a text `FILE` for the installer to show"),
		archivesFlag(&o.Optional, "optional", "an `ARCHIVE` that only some players have; may be repeated"),
		stringFlag(&from, "from", "", "the original game's folder `DIR`"),
		stringFlag(&to, "to", "", "the modified game's folder `DIR`"),
		stringFlag(&o.Bundle, "bundle", "", "make NAME.zip for players, with this vnkit `PROGRAM` as its installer"))
}

func (a *app) printSummary(s release.Summary) {
	section := func(title string, sentences []string) {
		if len(sentences) > 0 {
			a.printf("%s:", title)
		}
		for _, sentence := range sentences {
			a.printf("  %s", sentence)
		}
	}

	section("What is in it", s.Contents)
	section("The translation", s.Translation)
	section("What players must have", s.Requires)
	section("What to test", s.ToTest)
}

func (a *app) patchInstall() *cobra.Command {
	var allow bool
	var winner string
	command := a.command("install FILE [GAME_DIR]", "Install, update or repair a patch",
		"Without GAME_DIR, the game is looked for in Steam's libraries. The original files are kept in it.\nPatches that change different entries can be installed together.", func(args []string) error {
			options := vnkit.InstallOptions{SearchSteam: len(args) == 1, AllowPrograms: allow, Winner: vnkit.Winner(strings.ToLower(winner)), Observer: a.observer()}
			if !slices.Contains([]vnkit.Winner{"", vnkit.WinnerNew, vnkit.WinnerInstalled}, options.Winner) {
				return task.Usagef("--winner takes new or installed, not %q", winner)
			}

			var dir string
			if len(args) > 1 {
				dir = args[1]
			}

			done, err := vnkit.Install(a.task, args[0], dir, options)
			if err != nil && len(done.Conflicts) > 0 && a.flags.json {
				return errors.Join(a.result(map[string][]vnkit.Conflict{"conflicts": done.Conflicts}, ""), err)
			}
			if err != nil {
				return err
			}

			if len(done.Skipped) > 0 {
				a.task.Warnf("the game has no %s, so that part of the patch is left out", task.FirstFew(done.Skipped))
			}
			for _, line := range hiddenLines(done.Hidden) {
				a.task.Warnf("%s", line)
			}

			written := len(done.Written) + len(done.Restored)
			if written == 0 {
				err = a.result(done, "%s %s is installed in %s, whose files were right already", done.Name, done.Version, done.GameDir)
			} else {
				err = a.result(done, "installed %s %s in %s: wrote %s", done.Name, done.Version, done.GameDir, task.Count(written, "file"))
			}

			if done.LastStep != "" && !a.flags.json {
				a.printf("%s", done.LastStep)
			}
			return err
		})

	return with(command, a.jsonFlag, boolFlag(&allow, "allow-programs", "", "let the patch add or change programs and DLLs"),
		stringFlag(&winner, "winner", "", "`WHICH` patch wins where two change one entry: new or installed"))
}

// hiddenLines has a sentence for each patch or archive that hides some of a patch.
func hiddenLines[H install.Hidden | vnkit.HiddenChange](hidden []H) (lines []string) {
	entries, advice := map[string][]string{}, map[string]string{}
	for _, change := range hidden {
		h := vnkit.HiddenChange(change)
		by := h.Archive
		if h.Patch != "" {
			by = fmt.Sprintf("the patch %q", h.Patch)
		} else {
			advice[by] = "; if it is a mod that you can do without, uninstall the patch, move the mod out, and install again"
		}
		entries[by] = append(entries[by], h.Entry)
	}

	for _, by := range slices.Sorted(maps.Keys(entries)) {
		lines = append(lines, fmt.Sprintf("%s hides %s: %s", by, task.Count(len(entries[by]), "change"), task.FirstFew(entries[by]))+advice[by])
	}
	return lines
}

// stateWords says how a patch stands, and what to do about it.
func stateWords(p install.PatchReport) string {
	switch {
	case p.State == install.Patched && len(p.Hidden) > 0:
		return "patched, but the game does not show all of it"
	case p.State == install.Patched:
		return "patched"
	case p.State == install.Partly && p.Repairable:
		return `partly patched; "vnkit patch repair" mends it`
	case p.State == install.Partly:
		return `partly patched; "vnkit patch install" repairs it`
	case p.Repairable:
		return `game updated since the patch went in; it still fits, and "vnkit patch repair" puts it back`
	}
	return "game updated since the patch went in; uninstall it, or install a version for the game as it is now"
}

const withoutGameDir = "Without GAME_DIR, the patched game is looked for in Steam's libraries."

// patchedGame returns the folder that was given, or else the one that Steam has.
func (a *app) patchedGame(args []string, name string) (string, error) {
	if len(args) > 0 {
		return args[0], nil
	}

	dir, err := install.FindPatched(name)
	if err == nil && !a.flags.json {
		a.printf("found the game in %s", dir)
	}
	return dir, err
}

func (a *app) patchStatus() *cobra.Command {
	command := a.command("status [GAME_DIR]", "Tell whether a game is original, patched, partly patched or updated",
		"It changes nothing.\n"+withoutGameDir, func(args []string) error {
			dir, err := a.patchedGame(args, "")
			if err != nil {
				return err
			}

			report, err := install.Status(a.task, dir)
			if err != nil {
				return err
			}
			if a.flags.json {
				return a.result(report, "")
			}

			if len(report.Patches) == 0 {
				a.printf("original: no patch is installed in %s", dir)
			}
			for _, p := range report.Patches {
				a.printPatch(p)
			}
			for _, kept := range report.KeptOriginals {
				a.printf(`an earlier original of %s is kept as %s; "vnkit patch restore" puts it back once no patch is in that file, which undoes the update or mod`, kept.Path, kept.Where)
			}
			return nil
		})

	return with(command, a.jsonFlag)
}

func (a *app) printPatch(p install.PatchReport) {
	a.printf("%s %s: %s", p.Name, p.Version, stateWords(p))
	for _, f := range p.Files {
		a.printf("  %-8s  %s", strings.TrimPrefix(string(f.State), "game-"), f.Path)
	}
	for _, line := range hiddenLines(p.Hidden) {
		a.printf("  %s", line)
	}

	if p.State == install.Updated && !p.Repairable {
		a.printf("  An uninstall keeps an updated file, and sets its backup aside. If it was you or a mod that changed")
		a.printf("  a patched file, delete that file first, and the uninstall puts the original back.")
	}
}

func (a *app) patchRepair() *cobra.Command {
	command := a.command("repair [GAME_DIR]", "Put the installed patches back after the store has changed the game",
		"It needs no patch file: the game keeps a copy of each.\n"+withoutGameDir, func(args []string) error {
			dir, err := a.patchedGame(args, "")
			if err != nil {
				return err
			}

			done, err := install.Repair(a.task, dir)
			if err != nil {
				return err
			}

			written := len(done.Written) + len(done.Restored)
			switch {
			case len(done.Names) == 0:
				return a.result(done, "no patch is installed in %s", dir)
			case len(done.Unfit) > 0:
				return errors.Join(a.result(done, "wrote %s", task.Count(written, "file")),
					fmt.Errorf("%s could not be put back whole; install a version for the game as it is now, or uninstall it", strings.Join(done.Unfit, ", ")))
			case written == 0:
				return a.result(done, "nothing needed repair in %s", dir)
			}
			return a.result(done, "repaired %s: wrote %s", strings.Join(done.Names, ", "), task.Count(written, "file"))
		})

	return with(command, a.jsonFlag)
}

func (a *app) patchPrefer() *cobra.Command {
	command := a.command("prefer NAME [GAME_DIR]", "Let an installed patch win the entries that others change too", withoutGameDir, func(args []string) error {
		dir, err := a.patchedGame(args[1:], args[0])
		if err != nil {
			return err
		}

		done, err := install.Prefer(a.task, dir, args[0])
		if err != nil {
			return err
		}
		return a.result(done, "%s now wins over the other patches: wrote %s", args[0], task.Count(len(done.Written)+len(done.Restored), "file"))
	})

	return with(command, a.jsonFlag)
}

func (a *app) patchRestore() *cobra.Command {
	var file string
	command := a.command("restore [GAME_DIR]", "Put back the originals that were kept when a patched file had changed",
		"The files that are in the way are set aside, not deleted.\n"+withoutGameDir, func(args []string) error {
			dir, err := a.patchedGame(args, "")
			if err != nil {
				return err
			}

			var which []string
			if file != "" {
				which = append(which, file)
			}
			done, err := install.Restore(a.task, dir, which...)
			switch {
			case err != nil:
				return err
			case len(done.Restored) == 0:
				return a.result(done, "no original is kept in %s", dir)
			case len(done.Replaced) == 0:
				return a.result(done, "restored %s", task.FirstFew(done.Restored))
			}
			return a.result(done, "restored %s; what was there is now %s, which you may delete", task.FirstFew(done.Restored), task.FirstFew(done.Replaced))
		})

	return with(command, a.jsonFlag, stringFlag(&file, "file", "", "restore only this one: its `PATH` in the game, or where it is kept"))
}

func (a *app) patchUninstall() *cobra.Command {
	var name string
	command := a.command("uninstall [GAME_DIR]", "Remove the patches from a game",
		"It restores the exact original files, except those that the store has updated since.\n"+withoutGameDir, func(args []string) error {
			dir, err := a.patchedGame(args, name)
			if err != nil {
				return err
			}

			done, err := vnkit.Uninstall(a.task, dir, vnkit.UninstallOptions{Name: name, Observer: a.observer()})
			if err != nil {
				return err
			}
			if len(done.Patches) == 0 {
				return a.result(done, "no patch is installed in %s", dir)
			}

			summary := fmt.Sprintf("restored %s, deleted %d", task.Count(len(done.Restored), "file"), len(done.Deleted))
			if len(done.Written) > 0 {
				summary += fmt.Sprintf(", wrote %d for the patches that stay", len(done.Written))
			}
			return a.result(done, "uninstalled %s: %s", strings.Join(done.Patches, ", "), summary)
		})

	return with(command, a.jsonFlag, stringFlag(&name, "name", "", "remove only the patch of this `NAME`"))
}
