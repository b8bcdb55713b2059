// Package web serves the workbench and the installer's window: HTTP, and no logic of its own.
package web

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/workbench"
	"github.com/vnkit/vnkit/internal/workbench/start"
)

// A Server is one launch of the workbench.
type Server struct {
	local
	browsing browsing
	saves    saveWatch
	quit     context.CancelFunc

	mu      sync.Mutex
	subject Subject
	live    *workbench.LiveProject // nil until there is a project
}

// Listen binds a port of the loopback address. Port 0 picks a free one.
func Listen(subject Subject, port int) (*Server, error) {
	s := &Server{}
	if err := s.listen(port, "/index.html"); err != nil {
		return nil, fmt.Errorf("%w; choose another with --port, where 0 picks a free one", err)
	}

	s.setSubject(subject)
	if subject.Project != "" {
		_ = start.Remember(subject.Project) // The first screen tells of a list that cannot be read.
	}

	s.routes.Handle("GET /api/state", answer(s.state))
	s.browseRoutes()
	s.translateRoutes()
	s.jobRoutes()
	s.settingsRoutes()
	s.startRoutes()
	s.shipRoutes()
	s.saveWatchRoutes()
	return s, nil
}

// Serve answers until ctx ends or the page quits, and then lets the running job clean up.
func (s *Server) Serve(ctx context.Context) error {
	ctx, s.quit = context.WithCancel(ctx)
	defer s.quit()

	defer s.browsing.forget()
	return s.serve(ctx, http.HandlerFunc(s.route))
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	if err := s.checkProject(r); err != nil {
		send(w, http.StatusConflict, failureOf(err))
		return
	}
	s.routes.ServeHTTP(w, r)
}

// taskOf returns the task of a request that has nobody to warn.
func taskOf(r *http.Request) task.Task { return task.Task{Context: r.Context()}.Quiet() }

var errNoProject = task.Usagef("this needs a project; start one first")
