package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/typedpath"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	saves "github.com/vnkit/vnkit/internal/build/watch"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

// A saveWatch is the switch that installs after each save. It belongs to no tab.
type saveWatch struct {
	mu     sync.Mutex
	state  saveWatchState
	cancel context.CancelFunc // nil while it is off
}

type saveWatchState struct {
	On       bool   `json:"on"`
	Language string `json:"language"`
	// Rounds counts them since the server began.
	Rounds int          `json:"rounds"`
	Last   *roundResult `json:"last"`
}

type roundResult struct {
	install.Installed
	failure
	GameDir  string       `json:"game_dir"`
	Build    build.Result `json:"build"`
	Removed  bool         `json:"removed"`
	Warnings []warning    `json:"warnings"`
	Ended    time.Time    `json:"ended"`
	Seconds  float64      `json:"seconds"`
}

func (s *Server) saveWatchRoutes() {
	s.routes.Handle("GET /api/watch", answer(func(*http.Request) (saveWatchState, error) { return s.saves.current(), nil }))
	s.routes.Handle("PUT /api/watch", answer(s.watchSaves))
	s.routes.Handle("DELETE /api/watch", answer(func(*http.Request) (saveWatchState, error) {
		s.saves.stop()
		return s.saves.current(), nil
	}))
}

// watchSaves starts a watch, in place of any earlier one.
func (s *Server) watchSaves(r *http.Request) (saveWatchState, error) {
	j, err := body[jobRequest](r)
	if err != nil {
		return saveWatchState{}, err
	}

	s.working.Lock()
	defer s.working.Unlock()
	if err := s.checkProject(r); err != nil {
		return saveWatchState{}, err
	}

	err = s.inProject(r, project.Read, func(p *project.Project, tag string) error {
		if err := s.useGameDir(taskOf(r), p, typedpath.Read(j.GameDir)); err != nil {
			return err
		}
		if err := project.CheckGameDir(p.GameDir()); err != nil {
			return err
		}

		label := release.Label{Name: j.Name, Version: j.Version}
		if label.Name != "" {
			label.Remember(p, tag)
		}
		s.saves.start(s.lifetime, saves.Options{Dir: p.Dir, Language: tag, Build: j.buildOptions(), Label: label, Begin: s.beginRound})
		return nil
	})
	return s.saves.current(), err
}

// beginRound makes a round take its turn among the jobs.
func (s *Server) beginRound() (end func()) {
	s.working.Lock()
	resume := s.browsing.pause()
	return func() {
		resume()
		s.working.Unlock()
	}
}

func (w *saveWatch) start(lifetime context.Context, o saves.Options) {
	w.stop()
	ctx, cancel := context.WithCancel(lifetime)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancel = cancel
	w.state.On, w.state.Language = true, o.Language

	warnings := &warningList{}
	record := func(r saves.Round, goesOn bool) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if ctx.Err() != nil {
			return // The state may be that of a later watch.
		}

		w.state.On = goesOn
		w.state.Rounds++
		w.state.Last = &roundResult{
			Installed: r.Installed, failure: failureOf(r.Err), GameDir: r.GameDir, Build: r.Built, Removed: r.Removed,
			Warnings: warnings.take(), Ended: time.Now(), Seconds: r.Took.Seconds(),
		}
	}

	o.Report = func(r saves.Round) { record(r, true) }
	go func() {
		_, err := saves.Run(task.Task{Context: ctx, Observer: warnings}, o)
		record(saves.Round{Err: err}, false)
	}()
}

// stop does not wait for a round to end, since the next job does.
func (w *saveWatch) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cancel != nil {
		w.cancel()
	}
	w.cancel, w.state = nil, saveWatchState{Rounds: w.state.Rounds}
}

func (w *saveWatch) current() saveWatchState {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}

// A warningList is a task.Observer that keeps the warnings.
type warningList struct {
	mu   sync.Mutex
	list []warning
}

func (l *warningList) Begin(string, int64) {}
func (l *warningList) Advance(int64)       {}

func (l *warningList) Warn(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.list = append(l.list, warning{explain(err), remedy.Of(err)})
}

// take returns the warnings since the call before.
func (l *warningList) take() []warning {
	l.mu.Lock()
	defer l.mu.Unlock()
	taken := l.list
	l.list = nil
	return taken
}
