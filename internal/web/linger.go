package web

import (
	"context"
	"time"
)

// AwaitClosed returns when ctx ends, or when the last tab has closed and the last job
// has ended at least so long ago. Until a tab has opened it waits.
func (s *Server) AwaitClosed(ctx context.Context, linger time.Duration) {
	for ctx.Err() == nil && !(s.presence.came() && s.presence.goneFor(linger)) {
		time.Sleep(200 * time.Millisecond)
	}
}
