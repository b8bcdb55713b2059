package web

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/base/remedy"
)

// An eventStream is a task.Observer that writes to a response.
type eventStream struct {
	w     http.ResponseWriter // is nil if no request waits for the job
	watch *watch              // is nil unless the job is a watched one
	mu    sync.Mutex
	progress
	sent time.Time
}

type progress struct {
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

type warning struct {
	Message string        `json:"warning"`
	Remedy  remedy.Remedy `json:"remedy,omitempty"`
}

type success struct {
	Result any `json:"result"`
}

func (e *eventStream) send(event any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.watch != nil {
		e.watch.record(event)
	}
	if e.w == nil {
		return
	}

	_ = json.NewEncoder(e.w).Encode(event) // Only a caller that has gone makes it fail.
	_ = http.NewResponseController(e.w).Flush()
}

func (e *eventStream) Warn(err error) { e.send(warning{explain(err), remedy.Of(err)}) }

func (e *eventStream) Begin(label string, total int64) {
	e.mu.Lock()
	e.progress = progress{Stage: label, Total: total}
	e.sent = time.Time{} // A new stage is shown at once.
	e.mu.Unlock()

	e.Advance(0)
}

// Advance sends the progress at most ten times a second.
func (e *eventStream) Advance(n int64) {
	e.mu.Lock()
	e.Done += n
	now := e.progress
	due := time.Since(e.sent) > 100*time.Millisecond
	if due {
		e.sent = time.Now()
	}
	e.mu.Unlock()

	if due {
		e.send(now)
	}
}
