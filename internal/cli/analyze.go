package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
	"github.com/vnkit/vnkit/internal/script"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An analysis is a report with its conclusions spelled out.
type analysis struct {
	relocate.Report
	CanGrow  bool     `json:"can_grow"`
	Refusals []string `json:"refusals"`
	Profile  string   `json:"profile"`
	Caveat   string   `json:"caveat"`
}

func (a *app) analyze() *cobra.Command {
	return with(a.command("analyze PATH", "Find which numbers in Baldr Force scripts are jumps",
		`Prints the evidence that "text import --grow" goes by, and a profile that pins or
overrides it. Give the whole game or archive: one script is seldom enough.
Note that `+relocate.Caveat+".", func(args []string) error {
			return a.openScripts(args[0], func(top *vfs.File, set *script.Set) error {
				report := set.Jumps()
				if report.Scripts == 0 {
					return fmt.Errorf("%s holds no Baldr Force script; the text of %s can grow without analysis", top.Where(), set.Games[0].Name)
				}

				_, refusal := report.Rules()
				result := analysis{report, refusal == nil, []string{}, report.Profile(), relocate.Caveat}
				for _, err := range fault.Split(refusal) {
					result.Refusals = append(result.Refusals, err.Error())
				}

				if a.flags.json {
					return a.printJSON(result)
				}

				a.printEvidence(report)
				a.printConclusion(result)
				return nil
			})
		}), a.gameFlags, a.keepGoingFlag, a.jsonFlag)
}

func (a *app) printEvidence(report relocate.Report) {
	const row = "%-24s %7v %8v %8v %7v %7v %7v  %s"
	a.printf("How many values fit each scheme in %s, leaving out 0 and -1:", task.Count(report.Scripts, "script"))
	a.printf("")
	a.printf(row, "group", "values", "absolute", "relative", "rel-end", "instr", "index", "verdict")
	for _, e := range report.Groups {
		a.printf(row, e.Group, e.Values, e.Hits[relocate.Absolute], e.Hits[relocate.Relative], e.Hits[relocate.RelativeEnd],
			e.Hits[relocate.Instruction], e.Hits[relocate.TableIndex], string(e.Verdict)+": "+e.Reason)
	}
	a.printf("")
}

func (a *app) printConclusion(result analysis) {
	switch {
	case result.CanGrow:
		a.printf("Verdict: text can grow. To relocate: %s.", result.Relocated())
	case len(result.Unwalkable) > 0:
		a.printf("Verdict: text cannot grow.")
	default:
		a.printf("Verdict: text cannot grow where that might change one of these:")
	}

	for _, refusal := range result.Refusals {
		a.printf("  %s", refusal)
	}

	for _, name := range result.Extra {
		a.printf("%s cannot grow: extra bytes follow its code. Start from the unpatched script.", name)
	}

	a.printf("Note that %s.", result.Caveat)
	a.printf("")
	a.printf("To pin or override this, save these lines as jumps.toml and add --game jumps.toml:")
	a.printf("")
	for line := range strings.Lines(result.Profile) {
		a.printf("%s", strings.TrimSuffix(line, "\n"))
	}
}
