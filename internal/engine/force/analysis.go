package force

import (
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/force/relocate"
)

// An analysis is what a game's scripts, and their profile, say of their jumps.
type analysis struct {
	relocate.Report
	CanGrow  bool     `json:"can_grow"`
	Unknown  bool     `json:"unknown"` // Nothing refuses growth, but no jump was found.
	Refusals []string `json:"refusals"`
	Profile  string   `json:"profile"`
	Caveat   string   `json:"caveat"`
}

const noJumps = "no jump was found, and a real game has jumps, so growing may break one; give all of the game's scripts, or pin its jumps in a profile"

func analyse(files []*engine.Reading) engine.Analysis {
	var scripts []relocate.Named
	for _, r := range files {
		scripts = append(scripts, relocate.Named{Name: r.File.Where(), Script: r.Text.(script).Script})
	}
	report := relocate.Analyze(scripts, files[0].Profile)

	_, refusal := report.Rules()
	unknown := refusal == nil && !report.KnowsJumps()
	a := analysis{Report: report, CanGrow: refusal == nil && !unknown, Unknown: unknown, Refusals: []string{}, Profile: report.Profile(), Caveat: relocate.Caveat}
	for _, err := range fault.Split(refusal) {
		a.Refusals = append(a.Refusals, err.Error())
	}
	return a
}

func (a analysis) Pins() string { return a.Profile }

func (a analysis) Warnings(scripts int) []string {
	summary := fmt.Sprintf("%s grew; relocated: %s", task.Count(scripts, "script"), a.Relocated())
	warnings := append([]string{summary}, a.Overruled()...)
	if a.Unknown {
		warnings = append(warnings, noJumps)
	}
	return append(warnings, a.Caveat)
}

func (a analysis) Evidence() string {
	const row = "%-24s %7v %8v %8v %7v %7v %7v  %s\n"
	var out strings.Builder
	fmt.Fprintf(&out, "How many values fit each scheme in %s, leaving out 0 and -1:\n\n", task.Count(a.Scripts, "script"))
	fmt.Fprintf(&out, row, "group", "values", "absolute", "relative", "rel-end", "instr", "index", "verdict")
	for _, e := range a.Groups {
		fmt.Fprintf(&out, row, e.Group, e.Values, e.Hits[relocate.Absolute], e.Hits[relocate.Relative], e.Hits[relocate.RelativeEnd],
			e.Hits[relocate.Instruction], e.Hits[relocate.TableIndex], string(e.Verdict)+": "+e.Reason)
	}

	fmt.Fprintf(&out, "\nVerdict: %s\n", a.verdict())
	for _, refusal := range a.Refusals {
		fmt.Fprintf(&out, "  %s\n", refusal)
	}
	for _, name := range a.Extra {
		fmt.Fprintf(&out, "%s cannot grow: extra bytes follow its code. Start from the unpatched script.\n", name)
	}
	fmt.Fprintf(&out, "Note that %s.\n", a.Caveat)
	return out.String()
}

func (a analysis) verdict() string {
	switch {
	case a.CanGrow:
		return "text can grow. To relocate: " + a.Relocated() + "."
	case a.Unknown:
		return "unknown: " + noJumps + "."
	case len(a.Unwalkable) > 0:
		return "text cannot grow."
	}
	return "text cannot grow where that might change one of these:"
}
