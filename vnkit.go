// Package vnkit takes an installed game to a translated patch, and installs that.
//
// [OpenGame] reads a game's text. [InitProject] starts a translation project, and
// [OpenProject] works in one: it reads and saves lines, checks and builds them, and
// makes a patch. [Install] and [Uninstall] change a player's game.
//
// Nothing here prints. Progress and warnings go to an [Observer], and [Problems]
// turns an error into values. A job ends early when its context is cancelled.
//
// A later release keeps every exported name, and may add fields to structs, so
// write struct literals with keys. A result that has JSON tags is encoded as the
// command line prints it.
package vnkit

import (
	"context"
	"sync"

	"github.com/vnkit/vnkit/internal/base/task"
)

// An Observer hears of a job while it runs. Either function may be nil. One job
// makes one call at a time, from any goroutine, and waits for it to return.
type Observer struct {
	// Warning hears of what the user should know and what stops nothing.
	Warning func(Problem)
	// Progress hears of the start of each stage, with Done at 0, and of each step.
	Progress func(Progress)
}

// Progress says how far a stage of a job has come.
type Progress struct {
	// Stage names the stage for a person to read.
	Stage string
	// Done and Total count bytes. Total is an estimate, which Done may pass.
	Done, Total int64
}

// task returns the task of one job.
func (o Observer) task(ctx context.Context) task.Task {
	return task.Task{Context: ctx, Observer: &relay{to: o}}
}

// A relay passes what a job reports on to an Observer, one call at a time.
type relay struct {
	to Observer

	mu       sync.Mutex
	progress Progress
}

func (r *relay) Warn(warning error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.to.Warning != nil {
		r.to.Warning(problemOf(warning, SeverityWarning))
	}
}

func (r *relay) Begin(label string, total int64) {
	if r.to.Progress == nil {
		return
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = Progress{Stage: label, Total: total}
	r.to.Progress(r.progress)
}

func (r *relay) Advance(n int64) {
	if r.to.Progress == nil || n == 0 {
		return
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress.Done += n
	r.to.Progress(r.progress)
}

// convert maps a list. A nil list stays nil, and an empty one empty, as JSON tells them apart.
func convert[From, To any](list []From, one func(From) To) []To {
	if list == nil {
		return nil
	}

	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = one(item)
	}
	return converted
}
