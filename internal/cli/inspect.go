package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/tool/inspect"
	"github.com/vnkit/vnkit/internal/vfs"
)

func (a *app) info() *cobra.Command {
	command := a.command("info FILE...", "Show a file's format, variant, compression and counts", "", func(args []string) error {
		described := []*inspect.Description{}
		var errs []error
		for _, path := range args {
			errs = append(errs, a.open(path, func(f *vfs.File) error {
				d, err := inspect.Describe(a.task, f, a.scriptOptions())
				if d != nil {
					described = append(described, d)
				}
				return err
			}))
		}

		if a.flags.json {
			return errors.Join(append(errs, a.printJSON(described))...)
		}

		for _, d := range described {
			a.printDescription(d)
		}
		return errors.Join(errs...)
	})

	return with(command, a.gameFlags, a.jsonFlag)
}

func (a *app) printDescription(d *inspect.Description) {
	a.printf("%s", d.Path)

	fields := []struct{ name, value string }{
		{"format", d.Format}, {"variant", d.Variant}, {"compression", d.Compression},
		{"game", d.Game}, {"inferred", d.Inferred}, {"encoding", d.Encoding},
	}
	for _, field := range fields {
		if field.value != "" {
			a.printf("  %-15s %s", field.name, field.value)
		}
	}

	a.printf("  %-15s %d", "bytes", d.Size)
	for _, what := range slices.Sorted(maps.Keys(d.Counts)) {
		a.printf("  %-15s %d", strings.ReplaceAll(what, "_", " "), d.Counts[what])
	}
}

func (a *app) verify() *cobra.Command {
	command := a.command("verify PATH...", "Decode every entry, rebuild every known file, and compare",
		`Run it on your own copy of a game to see that vnkit handles it without loss.
Unrecognised files pass, unless the game's profile claims their extension.`, func(args []string) error {
			var verdicts []inspect.Verdict
			var failure error
			for _, path := range args {
				verdict := inspect.Verdict{Path: path}
				err := a.open(path, func(f *vfs.File) (err error) {
					verdict, err = inspect.Verify(a.task, f, a.scriptOptions())
					return err
				})
				if a.task.Err() != nil {
					return err
				}

				for i, mend := range verdict.Remedies {
					verdict.Problems[i] = wording.Say(verdict.Problems[i], mend)
				}
				for _, err := range fault.Split(err) {
					verdict.Problems = append(verdict.Problems, wording.Explain(err))
				}

				verdicts = append(verdicts, verdict)
				if len(verdict.Problems) > 0 {
					failure = errReported
				}
				a.printVerdict(verdict)
			}

			if a.flags.json {
				return errors.Join(failure, a.printJSON(verdicts))
			}
			return failure
		})

	return with(command, a.gameFlags, a.jsonFlag)
}

func (a *app) printVerdict(v inspect.Verdict) {
	for _, problem := range v.Problems {
		a.report(errors.New(problem))
	}

	switch {
	case a.flags.json: // The verdicts are printed together, at the end.
	case len(v.Problems) > 0:
		a.printf("%s: FAILED, %s", v.Path, task.Count(len(v.Problems), "problem"))
	default:
		a.printf("%s: ok, %s and %s rebuilt identically, %s decoded, %d unrecognised", v.Path,
			task.Count(v.Archives, "archive"), task.Count(v.Scripts, "script"), task.Count(v.Images, "image"), v.Unrecognised)
	}
}

func (a *app) diff() *cobra.Command {
	var exitCode bool
	command := a.command("diff A B", "List the entries added, removed and changed, by decoded content", "A and B are archives or folders.", func(args []string) error {
		return a.open(args[0], func(before *vfs.File) error {
			return a.open(args[1], func(after *vfs.File) error {
				found, err := archives.Diff(a.task, before, after, a.flags.recursive)
				if err != nil && (len(found) == 0 || a.task.Err() != nil) {
					return err
				}

				err = errors.Join(err, a.printDifferences(found))
				if err == nil && exitCode && len(found) > 0 {
					return errReported
				}
				return err
			})
		})
	})

	return with(command, a.gameFlags, a.jsonFlag, a.recursiveFlag, boolFlag(&exitCode, "exit-code", "", "exit with 1 if they differ"))
}

func (a *app) printDifferences(found []archives.Difference) error {
	if a.flags.json {
		return a.printJSON(append([]archives.Difference{}, found...))
	}
	if len(found) == 0 {
		a.notef("no differences")
	}

	for _, d := range found {
		a.printf("%-8s %s", d.Change, d.Path)
	}
	return nil
}
