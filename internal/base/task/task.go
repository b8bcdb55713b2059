// Package task connects a running job to whoever started it: a terminal, a
// page or a test.
package task

import (
	"context"
	"fmt"
)

// An Observer hears of a job while it runs, possibly from several goroutines.
type Observer interface {
	// Warn hears of what stops nothing. As an error, it can carry a remedy.
	Warn(warning error)
	// Begin starts a stage of total bytes, ending the one before.
	Begin(label string, total int64)
	Advance(n int64)
}

// A Task is a job's context and its observer.
type Task struct {
	context.Context
	Observer
}

// Warnf reports something that the user should know and that stops nothing.
func (t Task) Warnf(message string, args ...any) { t.Warn(fmt.Errorf(message, args...)) }

// Step reports n more bytes done, and returns an error once the job is cancelled.
func (t Task) Step(n int64) error {
	t.Advance(n)
	return t.Err()
}

// Quiet returns t with an observer that drops everything.
func (t Task) Quiet() Task { return Task{t.Context, deaf{}} }

type deaf struct{}

func (deaf) Warn(error)          {}
func (deaf) Begin(string, int64) {}
func (deaf) Advance(int64)       {}

// Count returns "1 file" or "2 files" for a message.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "entry":
		noun = "entries"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// A UsageError says that the request itself is wrong, whatever the files hold.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// Usagef makes a UsageError.
func Usagef(message string, args ...any) error { return UsageError{fmt.Errorf(message, args...)} }
