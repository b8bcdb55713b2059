package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"
)

// A watchedJob belongs to no request: it outlives a reload, and every tab shows it.
type watchedJob struct {
	// Number counts the watched jobs since the start. It is 0 before the first.
	Number int `json:"number"`
	// Revision grows with every change.
	Revision  int        `json:"revision"`
	Name      string     `json:"name"`
	Language  string     `json:"language"`
	Request   jobRequest `json:"request"`
	Running   bool       `json:"running"`
	Cancelled bool       `json:"cancelled"`
	progress
	Warnings []warning `json:"warnings"`
	failure
	Result any `json:"result"`
}

// A watch holds the latest watched job.
type watch struct {
	mu     sync.Mutex
	job    watchedJob
	cancel context.CancelFunc
}

// begin makes job the latest, and returns the context in which it is to run.
func (w *watch) begin(lifetime context.Context, job watchedJob) (context.Context, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.job.Running {
		return nil, errors.New("another job is running; wait for it, or cancel it")
	}

	job.Number, job.Revision, job.Running = w.job.Number+1, w.job.Revision+1, true
	ctx, cancel := context.WithCancel(lifetime)
	w.job, w.cancel = job, cancel
	return ctx, nil
}

// record takes in an event of the running job.
func (w *watch) record(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()

	w.job.Revision++
	switch event := event.(type) {
	case progress:
		w.job.progress = event
	case warning:
		w.job.Warnings = append(w.job.Warnings, event)
	case failure:
		w.job.failure = event
	case success:
		// A job that was done before it could stop is not cancelled.
		w.job.Result, w.job.Cancelled = event.Result, false
	}
}

func (w *watch) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.job.Revision++
	w.job.Running = false
	w.cancel()
}

// latest returns the job, or nil if the request has seen it as it is now.
func (w *watch) latest(r *http.Request) (*watchedJob, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if query(r, "seen") == strconv.Itoa(w.job.Revision) {
		return nil, nil
	}

	job := w.job
	job.Warnings = slices.Clone(job.Warnings)
	return &job, nil
}

// stop cancels the running job, and reports whether there was one.
func (w *watch) stop(*http.Request) (bool, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.job.Running && w.job.Result == nil {
		w.job.Cancelled = true
		w.cancel()
	}
	return w.job.Running, nil
}
