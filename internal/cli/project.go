package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
	var o project.InitOptions
	command := a.command("init GAME_DIR PROJECT --lang TAG", "Start a translation project from an installed game",
		"It writes one PO file for each script into the folder PROJECT, and never writes to the game.", func(args []string) error {
			o.Game, o.ProfileFile = a.flags.game, a.flags.profileFile
			o.Encoding, o.NameEncoding = a.flags.encoding, a.flags.names
			o.KeepGoing = a.flags.keepGoing

			found, err := project.Init(a.task, args[0], args[1], o)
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
		sourceLanguageFlag(&o.SourceLanguage),
		archivesFlag(&o.LeaveOut, "leave-out", "an `ARCHIVE` that is no part of the game, such as a mod; may be repeated"),
		encodingFlag(&o.TargetEncoding, "target-encoding", "the encoding `NAME` of translations (default: --encoding)"))
}

func (a *app) printFound(found project.Found, dir, tag string) {
	a.printf("Found %s (%s): %s in %s, and %s.", found.Name, found.Game, task.Count(found.Lines, "line"), task.Count(found.Scripts, "script"), task.Count(found.Names, "speaker name"))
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
	a.printf(`Next: translate the files in %s/text/%s, then run "vnkit check" and "vnkit build" there.`, strings.TrimRight(dir, `/\`), tag)
}

func (a *app) check() *cobra.Command {
	var errorsOnly bool
	command := a.command("check", "Find faults in a project's translations",
		"Each finding starts with file:line. It exits with 1 if there are errors. It needs no copy of the game;\nwith one, it also finds whatever else would stop a build, such as a bad asset.", func([]string) error {
			findings := []check.Finding{}
			counts := map[check.Severity]int{}
			err := a.inEachLanguage(func(p *project.Project, tag string) error {
				found, err := build.Check(a.task, p, tag)
				for _, finding := range check.Worded(found, wording) {
					counts[finding.Severity]++
					if !errorsOnly || finding.Severity == check.Error {
						findings = append(findings, finding)
					}
				}
				return err
			})
			if err != nil {
				return err
			}

			if !a.flags.json {
				a.printFindings(findings)
			}

			err = a.result(findings, "%s, %s", task.Count(counts[check.Error], "error"), task.Count(counts[check.Warning], "warning"))
			if counts[check.Error] > 0 {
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
	var o project.SyncOptions
	command := a.command("sync [GAME_DIR]", "Bring a project up to date with the game",
		`Run it after a game update, or after adding a language to vnkit.toml. Moved lines
keep their translations, changed ones become drafts, and those that are gone stay
in the PO files as obsolete.`, func(args []string) error {
			o.KeepGoing, o.Consent = a.flags.keepGoing, a.consent()
			if len(args) > 0 {
				a.project.gameDir = args[0]
			}

			return a.inProject(project.Write, func(p *project.Project) error {
				n, err := p.Sync(a.task, o)
				if err != nil {
					return err
				}
				return a.result(n, "translations: %d kept, %d moved, %d now drafts, %d now obsolete; %s; wrote %s",
					n.Kept, n.Moved, n.Fuzzy, n.Obsolete, task.Count(n.New, "new line"), task.Count(n.Files, "file"))
			})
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
			o.Best = a.flags.best
			return a.inLanguage(project.Read, func(p *project.Project, tag string) error {
				result, err := build.Run(a.task, p, tag, a.flags.output, o)
				if err != nil {
					return err
				}

				a.noteBuild(result, o)
				files := cmp.Or(strings.Join(result.Files, ", "), "no file, since nothing differs from the game")
				return a.result(result, "%s; %s has %s", describeBuild(result), a.flags.output, files)
			})
		})

	return with(command, a.buildFlags(&o), a.bestFlag, a.jsonFlag, a.outputFlag("the folder `DIR` to write"), required("output"))
}

func describeBuild(r build.Result) string {
	changed := fmt.Sprintf("changed %s in %s", task.Count(r.Lines, "line"), task.Count(r.Scripts, "script"))
	if r.Assets > 0 {
		changed += ", and " + task.Count(r.Assets, "asset")
	}
	return changed
}

func (a *app) noteBuild(r build.Result, o build.Options) {
	if r.Drafts > 0 {
		a.task.Warnf("this holds %s, so it is for a test and not for release", task.Count(r.Drafts, "draft"))
	}
	if r.Fuzzy > 0 && o.Drafts {
		a.task.Warnf(`left out for errors: %s; "vnkit check" lists a draft's errors as warnings`, task.Count(r.Fuzzy, "draft"))
	} else if r.Fuzzy > 0 {
		a.task.Warnf("left out: %s; --drafts ships drafts for a test", task.Count(r.Fuzzy, "draft"))
	}
	if r.Warnings > 0 {
		a.notef(`note: "vnkit check" has %s`, task.Count(r.Warnings, "warning"))
	}
	for _, note := range r.Notes {
		a.notef("note: %s", note)
	}
}
