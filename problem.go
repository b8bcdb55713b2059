package vnkit

import (
	"errors"
	"regexp"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/game"
)

// A Severity says whether a problem stops a job.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// A Problem is one finding of a check, one warning, or one cause of an error.
type Problem struct {
	// File, Line and Column are the place, as far as it is known. They count from 1.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	// ID is that of the game's line, if the problem is about one.
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	// Rule names the rule of Check that finds the problem, if there is one.
	Rule string `json:"rule"`
	// Message says the cause for a person to read. Its wording may change.
	Message string `json:"message"`
	// Remedy is the id of what would mend the problem, such as "game-dir", or is empty.
	Remedy string `json:"remedy,omitempty"`
	// About is what the remedy would act on: the missing letters, or the name of a box.
	About string `json:"about,omitempty"`
}

// String returns the place and the message, as in "vnkit.toml:3: the cause".
func (p Problem) String() string {
	if p.File == "" {
		return p.Message
	}

	place := p.File
	for _, number := range []int{p.Line, p.Column} {
		if number > 0 {
			place += ":" + strconv.Itoa(number)
		}
	}
	return place + ": " + p.Message
}

// Problems returns each cause of an error from this package, or nil for nil. A job
// reports all that it finds wrong, and not only the first.
func Problems(err error) []Problem {
	return convert(fault.Split(err), func(single error) Problem { return problemOf(single, SeverityError) })
}

// These match a message that starts with its place. Without a line number, a name
// that has a space in it cannot be told from the start of a sentence.
var (
	atLine = regexp.MustCompile(`(?s)^((?:[A-Za-z]:)?[^:"\n]+\.\w+):([1-9]\d{0,8})(?::([1-9]\d{0,8}))?: (.*)$`)
	atFile = regexp.MustCompile(`(?s)^((?:[A-Za-z]:)?[^:"\s]+\.[A-Za-z]\w*): (.*)$`)
)

func problemOf(err error, severity Severity) Problem {
	if finding, ok := errors.AsType[check.Stop](err); ok {
		return problemOfFinding(check.Finding(finding))
	}

	p := Problem{Severity: severity, Message: err.Error(), Remedy: string(remedy.Of(err))}
	if line, ok := errors.AsType[*game.LineError](err); ok {
		p.ID = line.ID
	}

	if match := atLine.FindStringSubmatch(p.Message); match != nil {
		p.File, p.Message = match[1], match[4]
		p.Line, _ = strconv.Atoi(match[2])
		p.Column, _ = strconv.Atoi(match[3]) // An absent column gives 0.
	} else if match := atFile.FindStringSubmatch(p.Message); match != nil {
		p.File, p.Message = match[1], match[2]
	}
	return p
}

func problemOfFinding(f check.Finding) Problem {
	return Problem{
		File: f.File, Line: f.Line, ID: f.ID, Severity: Severity(f.Severity),
		Rule: f.Rule, Message: f.Message, Remedy: string(f.Remedy), About: f.About,
	}
}
