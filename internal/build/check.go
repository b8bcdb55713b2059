package build

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/archives"
)

// Check returns the findings of the project's own check and, if this machine has
// the project's game, whatever else would stop a build. It learns that by doing
// all of a build but the writing, so the two cannot disagree.
func Check(t task.Task, p *project.Project, tag string) ([]check.Finding, error) {
	findings, err := p.Check(t, tag)
	if err != nil {
		return nil, err
	}

	warnings := &warningList{Observer: t.Observer}
	b := newBuilder(task.Task{Context: t.Context, Observer: warnings}, p, tag, Options{})

	// The findings tell of a game that differs from the lock, and of an absent font.
	b.outline, _ = p.Outline(tag)
	b.game, err = p.OpenGame(t.Quiet())
	if err != nil {
		return findings, t.Err()
	}
	defer b.game.Close()
	b.openMemo()

	// A build would stop at the errors that are known already, and only repeat them.
	if slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Severity == check.Error }) {
		_, err = b.readAssets()
	} else {
		err = b.rehearse()
	}

	for _, err := range fault.Split(err) {
		findings = append(findings, findingOf(err, check.Error))
	}
	for _, warning := range warnings.all {
		if finding := findingOf(warning, check.Warning); finding.Rule == assetRule {
			findings = append(findings, finding)
		}
	}
	return findings, t.Err()
}

// A warningList keeps the warnings of a job, and passes on its progress.
type warningList struct {
	task.Observer
	mu  sync.Mutex
	all []error
}

func (l *warningList) Warn(warning error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = append(l.all, warning)
}

// rehearse plans a build, and asks the archives' writers whether they would take it.
func (b *builder) rehearse() error {
	outputs, err := b.plan()
	if err != nil {
		return err
	}

	var errs []error
	for _, o := range outputs {
		if o.base != nil {
			errs = append(errs, archives.Objections(func(stop func(int64) error) error { return b.changes.Write(io.Discard, o.base, stop) }))
		}
	}
	return errors.Join(errs...)
}

const assetRule = "asset"

// placed matches a message that starts with a file of the project, and maybe a line and a column.
var placed = regexp.MustCompile(`(?s)^((assets|text)/.+?)(?::(\d+))?(?::\d+)?: (.*)$`)

// findingOf puts a message that names no file at the project's settings.
func findingOf(err error, severity check.Severity) check.Finding {
	finding := check.Finding{File: "vnkit.toml", Line: 1, Severity: severity, Rule: "build", Message: fault.Plain(err), Remedy: remedy.Of(err)}
	match := placed.FindStringSubmatch(finding.Message)
	if match == nil {
		return finding
	}

	finding.File, finding.Message = match[1], match[4]
	finding.Line, _ = strconv.Atoi(cmp.Or(match[3], "1"))
	if match[2] == "assets" {
		finding.Rule = assetRule
	}
	return finding
}
