// Package check turns a translation into the text that ships, and finds what is
// wrong with it. docs/translators/checks.md describes the rules.
package check

import (
	"fmt"

	"github.com/vnkit/vnkit/internal/base/remedy"
)

// A Severity says whether a finding stops a build.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is one fault of one row.
type Finding struct {
	File     string        `json:"file"`
	Line     int           `json:"line"`
	ID       string        `json:"id"`
	Severity Severity      `json:"severity"`
	Rule     string        `json:"rule"`
	Message  string        `json:"message"`
	Remedy   remedy.Remedy `json:"remedy,omitempty"`
	// About is what the remedy would act on: the missing letters, or the name of a box.
	About string `json:"about,omitempty"`
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Severity, f.Message)
}

// A Stop is a finding as the error of the job that it stops.
type Stop Finding

func (s Stop) Error() string { return Finding(s).String() }

// Err returns the finding as an error, with its remedy.
func (f Finding) Err() error { return f.Remedy.For(Stop(f)) }

// Worded returns a copy of findings, never nil, in which each message ends with
// a front's words for its remedy.
func Worded(findings []Finding, wording remedy.Wording) []Finding {
	worded := append([]Finding{}, findings...)
	for i, f := range findings {
		worded[i].Message = wording.Say(f.Message, f.Remedy)
	}
	return worded
}
