package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/foreign"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
)

func (a *app) export() *cobra.Command {
	var o project.ExportOptions
	command := a.command("export [SCRIPT...] -o FILE", "Write a project's lines to a sheet or another catalog",
		`FILE's extension picks its format: .xlsx, .csv, .tsv, .po or .json. SCRIPT is a
name or a glob; without one, every line is written.`, func(args []string) error {
			o.Scripts = args
			switch {
			case o.Format == "":
				if err := catalog.CheckName(a.flags.output); err != nil {
					return err
				}
			case o.Format == project.SourceMap:
			case o.Format != project.NameMessage:
				return task.Usagef("--format can only be %s or %s here; vnkit's own formats go by the extension of -o", project.NameMessage, project.SourceMap)
			case o.Untranslated:
				return task.Usagef("%s files go by position, so they hold every line; leave out --untranslated", o.Format)
			}

			return a.inLanguage(project.Read, func(p *project.Project, tag string) error {
				n, err := p.Export(a.task, tag, a.flags.output, o)
				if err == nil {
					a.printf("exported %s to %s", task.Count(n, "line"), a.flags.output)
				}
				return err
			})
		})

	return with(command, a.languageFlag, a.outputFlag("the `FILE` to write, or the folder for --format name-message"), required("output"),
		boolFlag(&o.Untranslated, "untranslated", "", "only the lines that are untranslated or drafts"),
		stringFlag(&o.Format, "format", "", "another tool's format `NAME`: "+project.NameMessage+" or "+project.SourceMap, project.NameMessage, project.SourceMap),
		boolFlag(&o.Force, "force", "", "overwrite the files of --format"))
}

func (a *app) importFiles() *cobra.Command {
	var o project.ImportOptions
	command := a.command("import FILE...", "Take translations from sheets, catalogs or other tools into a project",
		`Rows are matched by id and confirmed by source. A damaged row stops the import,
and then nothing changes. Where the file and the project both changed a line,
the project keeps its translation and gets the file's as a comment; the other
lines go in, and the exit code is 1.`, func(args []string) error {
			o.KeepGoing = a.flags.keepGoing
			return a.inLanguage(project.Write, func(p *project.Project, tag string) error {
				result, err := p.Import(a.task, tag, args, o)
				if err != nil {
					return err
				}
				return a.printImported(result, o.DryRun)
			})
		})

	return with(command, a.languageFlag, a.gameDirFlag, a.keepGoingFlag, a.jsonFlag, csvEncodingFlag(&o.CSVEncoding),
		boolFlag(&o.Overwrite, "overwrite", "", "let the file win every conflict"),
		boolFlag(&o.Draft, "draft", "", "take the translations as drafts, as for a machine's output"),
		dryRunFlag(&o.DryRun),
		stringFlag(&o.Format, "format", "", "another tool's format `NAME`: "+strings.Join(foreign.Formats, ", "), foreign.Formats...),
		stringFlag(&o.SourceColumn, "source-column", "", "in any sheet, the `COLUMN` of the game's text: a header, letter or number"),
		stringFlag(&o.TargetColumn, "target-column", "", "in any sheet, the `COLUMN` of the translation"),
		stringFlag(&o.Script, "script", "", "the `SCRIPT` that another tool's file is for, if its name does not say"),
		stringFlag(&o.Originals, "originals", "", "the untranslated twin `PATH` of name/message JSON"))
}

func (a *app) printImported(r project.Imported, dryRun bool) (err error) {
	r.Findings = check.Worded(r.Findings, wording)
	for i, row := range r.Unmatched {
		r.Unmatched[i].Reason = wording.Say(row.Reason, row.Remedy)
	}

	if a.flags.json {
		err = a.printJSON(r)
	} else {
		a.printFindings(r.Findings)
		for _, row := range r.Unmatched {
			a.printf("%s:%d: not matched: %s: %q", row.File, row.Line, row.Reason, row.Text)
		}
		for _, c := range r.Conflicts {
			a.printf("%s:%d: conflict: %s is %q here, but %q in the project", c.File, c.Line, c.ID, c.Theirs, c.Ours)
		}
		a.printf("%s", describeImport(r, dryRun))
		if !dryRun && slices.ContainsFunc(r.Findings, func(f check.Finding) bool { return f.Severity == check.Error }) {
			a.printf("The lines with errors are imported too. Mend them before you build.")
		}
	}

	switch {
	case len(r.Conflicts) > 0 && dryRun:
		return errReported
	case len(r.Conflicts) > 0:
		return errors.New(`each conflict keeps the project's translation, with the file's in a "conflict:" comment above it; choose in the PO file, or import again with --overwrite`)
	case len(r.Unmatched) > 0 && r.Changed+r.Unchanged == 0:
		return errors.New("no translation matches a line of this project")
	}
	return err
}

func describeImport(r project.Imported, dryRun bool) string {
	line := "imported " + task.Count(r.Changed, "line")
	if dryRun {
		line = "would import " + task.Count(r.Changed, "line")
	}
	if r.Fuzzy > 0 {
		line += " (" + task.Count(r.Fuzzy, "draft") + ")"
	}
	if r.Reviewed > 0 {
		line += fmt.Sprintf(" (%d reviewed)", r.Reviewed)
	}
	return line + fmt.Sprintf("; %d unchanged, %d not matched, %s", r.Unchanged, len(r.Unmatched), task.Count(len(r.Conflicts), "conflict")) + describeFollowed(r.Followed)
}

func describeFollowed(rows int) string {
	if rows == 0 {
		return ""
	}
	return "; " + task.Count(rows, "row") + " followed lines that have moved"
}
