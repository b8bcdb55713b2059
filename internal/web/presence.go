package web

import (
	"net/http"
	"sync"
	"time"
)

// A presence knows whether a page is open. Each page holds a request open, which
// needs no timer: a browser slows those in a tab that is out of sight.
type presence struct {
	mu    sync.Mutex
	holds int       // open pages and running jobs
	left  time.Time // when the last hold ended; zero before that
}

// hold counts as a page until release is called.
func (p *presence) hold() (release func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.holds++

	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.holds--
		p.left = time.Now()
	}
}

// came reports whether a page has ever been open.
func (p *presence) came() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.holds > 0 || !p.left.IsZero()
}

// goneFor reports whether the last page or job ended at least so long ago.
func (p *presence) goneFor(wait time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.holds == 0 && !p.left.IsZero() && time.Since(p.left) >= wait
}

func (p *presence) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	release := p.hold()
	defer release()

	w.Header().Set("Content-Type", "text/event-stream")
	w.Write([]byte("retry: 500\n\n"))
	_ = http.NewResponseController(w).Flush() // Only a page that has gone makes it fail.
	<-r.Context().Done()
}
