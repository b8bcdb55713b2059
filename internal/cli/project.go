package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

// projectFlags are those of the commands that work in a project.
type projectFlags struct{ dir, language, gameDir string }

func (a *app) languageFlag(c *cobra.Command) {
	stringFlag(&a.project.language, "lang", "", "the language `TAG`, in a project that has several")(c)
}

func (a *app) gameDirFlag(c *cobra.Command) {
	stringFlag(&a.project.gameDir, "game-dir", "", "the game's folder `DIR` on this machine, which is then remembered")(c)
}

func (a *app) inProject(access project.Access, job func(p *project.Project) error) error {
	return project.Use(a.task, cmp.Or(a.project.dir, "."), access, func(p *project.Project) error {
		if err := p.SetGameDir(a.project.gameDir); err != nil {
			return err
		}
		return job(p)
	})
}

func (a *app) inLanguage(access project.Access, job func(p *project.Project, tag string) error) error {
	return a.inProject(access, func(p *project.Project) error {
		tag, err := p.Tag(a.project.language)
		if err != nil {
			return err
		}
		return job(p, tag)
	})
}

func (a *app) inEachLanguage(job func(p *project.Project, tag string) error) error {
	return a.inProject(project.Read, func(p *project.Project) error {
		tags, err := p.Tags(a.project.language)
		if err != nil {
			return err
		}

		for _, tag := range tags {
			if err := job(p, tag); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *app) initProject() *cobra.Command {
	var o vnkit.InitOptions
	var sourceLanguage string
	var leaveOut []string
	command := a.command("init GAME_DIR PROJECT --lang TAG", "Start a translation project from an installed game",
		"It writes one PO file for each script into the folder PROJECT, and never writes to the game.", func(args []string) error {
			o.Game, o.TargetEncoding = a.gameOptions(), encodingName(a.flags.targetEncoding)
			o.Game.SourceLanguage, o.Game.LeaveOut = sourceLanguage, leaveOut

			found, err := vnkit.InitProject(a.task, args[0], args[1], o)
			if err != nil {
				return err
			}

			if a.flags.json {
				return a.printJSON(found)
			}
			a.printFound(found, args[1], o.Language)
			return nil
		})

	return with(command, a.gameFlags, a.keepGoingFlag, a.jsonFlag,
		stringFlag(&o.Language, "lang", "", "the `TAG` of the language to translate into, such as fr or pt-BR"), required("lang"),
		archivesFlag(&leaveOut, "leave-out", "an `ARCHIVE` that is no part of the game, such as a mod; may be repeated"),
		sourceLanguageFlag(&sourceLanguage),
		encodingFlag(&a.flags.targetEncoding, "target-encoding", "the encoding `NAME` of translations (default: --encoding)"))
}

func (a *app) printFound(found vnkit.InitResult, dir, tag string) {
	a.printf("Found %s (%s): %s in %s, and %s.", found.GameName, found.GameID, task.Count(found.Lines, "line"), task.Count(found.Scripts, "script"), task.Count(found.Names, "speaker name"))
	for _, archive := range found.Archives {
		if archive.Lines == 0 {
			a.printf("  %s: no text", archive.Path)
		} else {
			a.printf("  %s: %s in %s", archive.Path, task.Count(archive.Lines, "line"), task.Count(archive.Scripts, "script"))
		}
	}

	if len(found.MaybeMods) > 0 {
		a.printf("%s may be an update of the game, or somebody's mod. Players will need it too.", strings.Join(found.MaybeMods, ", "))
		a.printf(`If it is a mod, name it under leave_out in vnkit.toml, and run "vnkit sync".`)
	}
	if found.Unsure > 0 {
		a.printf("The role of %s is unsure: translate only those that a player reads.", task.Count(found.Unsure, "line"))
	}

	a.printf("Not covered:")
	for _, line := range found.Uncovered {
		a.printf("  %s", line)
	}
	a.printf(`To search those files for text, run "vnkit coverage" in the project.`)
	a.printf(`Next: translate the files in %s/text/%s, then run "vnkit check" and "vnkit build -o DIR" there.`, strings.TrimRight(dir, `/\`), tag)
}

func (a *app) check() *cobra.Command {
	var errorsOnly bool
	command := a.command("check", "Find faults in a project's translations",
		"Each finding starts with file:line. It exits with 1 if there are errors. It needs no copy of the game;\nwith one, it also finds whatever else would stop a build, such as a bad asset.", func([]string) error {
			p, err := a.openProject()
			if err != nil {
				return err
			}

			found, err := p.Check(a.task)
			if err != nil {
				return err
			}

			shown := []vnkit.Problem{}
			counts := map[vnkit.Severity]int{}
			for _, problem := range found {
				counts[problem.Severity]++
				if errorsOnly && problem.Severity != vnkit.SeverityError {
					continue
				}

				problem.Message = wording.Say(problem.Message, remedy.Remedy(problem.Remedy))
				shown = append(shown, problem)
				if !a.flags.json {
					a.printf("%s", check.Finding{File: problem.File, Line: problem.Line, Severity: check.Severity(problem.Severity), Message: problem.Message})
				}
			}

			err = a.result(shown, "%s, %s", task.Count(counts[vnkit.SeverityError], "error"), task.Count(counts[vnkit.SeverityWarning], "warning"))
			if counts[vnkit.SeverityError] > 0 {
				return errReported
			}
			return err
		})

	return with(command, a.languageFlag, a.jsonFlag, boolFlag(&errorsOnly, "errors", "", "leave out the warnings"))
}

func (a *app) printFindings(findings []check.Finding) {
	for _, finding := range findings {
		a.printf("%s", finding)
	}
}

func (a *app) sync() *cobra.Command {
	var o vnkit.SyncOptions
	command := a.command("sync [GAME_DIR]", "Bring a project up to date with the game",
		`Run it after a game update, or after adding a language to vnkit.toml. Moved lines
keep their translations, changed ones become drafts, and those that are gone stay
in the PO files as obsolete.`, func(args []string) error {
			o.KeepGoing, o.Confirm = a.flags.keepGoing, a.confirm()
			if len(args) > 0 {
				a.project.gameDir = args[0]
			}

			p, err := a.openProject()
			if err != nil {
				return err
			}

			n, err := p.Sync(a.task, o)
			if err != nil {
				return err
			}
			return a.result(n, "translations: %d kept, %d moved, %d now drafts, %d now obsolete; %s; wrote %s",
				n.Kept, n.Moved, n.Drafts, n.Obsolete, task.Count(n.NewLines, "new line"), task.Count(n.FilesWritten, "file"))
		})

	return with(command, a.gameDirFlag, a.keepGoingFlag, a.jsonFlag, boolFlag(&o.Force, "force", "", "ask nothing, and accept what seems to be another game or this project's own build"))
}

func (a *app) buildFlags(o *build.Options) flag {
	return func(c *cobra.Command) {
		with(c, a.languageFlag, a.gameDirFlag,
			boolFlag(&o.Override, "override", "", "make the engine's small override archive in place of rebuilding the game's"),
			boolFlag(&o.Drafts, "drafts", "", "ship the drafts too, for a test; those with an error stay out"),
			boolFlag(&o.Pseudo, "pseudo", "", "use a pseudo-translation, to try the whole way into the game"),
			boolFlag(&o.ShowLetters, "show-letters", "", "show all the new letters in the first line of each script, to test the fonts"))
	}
}

func (a *app) build() *cobra.Command {
	var o build.Options
	command := a.command("build -o DIR", "Make the translated game files from the originals",
		`DIR gets only the files that change, under the game's own names. Drafts are
left out, and an error of "vnkit check" stops the build.`, func([]string) error {
			p, err := a.openProject()
			if err != nil {
				return err
			}

			how := vnkit.BuildOptions{Override: o.Override, Drafts: o.Drafts, Pseudo: o.Pseudo, ShowLetters: o.ShowLetters, BestCompression: a.flags.best}
			result, err := p.Build(a.task, a.flags.output, how)
			if err != nil {
				return err
			}

			a.noteBuild(result, o)
			files := cmp.Or(strings.Join(result.Files, ", "), "no file, since nothing differs from the game")
			return a.result(result, "%s; %s has %s", describeBuild(result), a.flags.output, files)
		})

	return with(command, a.buildFlags(&o), a.bestFlag, a.jsonFlag, a.outputFlag("the folder `DIR` to write"), required("output"), a.watchFlag(&o))
}

func describeBuild(r vnkit.BuildResult) string {
	changed := fmt.Sprintf("changed %s in %s", task.Count(r.Lines, "line"), task.Count(r.Scripts, "script"))
	if r.Assets > 0 {
		changed += ", and " + task.Count(r.Assets, "asset")
	}
	return changed
}

func (a *app) noteBuild(r vnkit.BuildResult, o build.Options) {
	if r.DraftsShipped > 0 {
		a.task.Warnf("this holds %s, so it is for a test and not for release", task.Count(r.DraftsShipped, "draft"))
	}
	if r.DraftsLeftOut > 0 && o.Drafts {
		a.task.Warnf(`left out for errors: %s; "vnkit check" lists a draft's errors as warnings`, task.Count(r.DraftsLeftOut, "draft"))
	} else if r.DraftsLeftOut > 0 {
		a.task.Warnf("left out: %s; --drafts ships drafts for a test", task.Count(r.DraftsLeftOut, "draft"))
	}
	if r.Warnings > 0 {
		a.notef(`note: "vnkit check" has %s`, task.Count(r.Warnings, "warning"))
	}
	for _, note := range r.Notes {
		a.notef("note: %s", note)
	}
}
