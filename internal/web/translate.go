package web

import (
	"net/http"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/coverage"
	"github.com/vnkit/vnkit/internal/workbench"
)

func (s *Server) translateRoutes() {
	s.routes.Handle("GET /api/scripts", inSnapshot(s, func(b *workbench.Snapshot, _ *http.Request) ([]workbench.ScriptStatus, error) {
		return b.Scripts(), nil
	}))
	s.routes.Handle("GET /api/lines", inSnapshot(s, lines))
	s.routes.Handle("GET /api/hints", inSnapshot(s, func(b *workbench.Snapshot, r *http.Request) (workbench.Hints, error) {
		return b.Hints(r.FormValue("script"), r.FormValue("id"))
	}))

	s.routes.Handle("POST /api/reread", inSnapshot(s, posted((*workbench.Snapshot).Reread)))
	s.routes.Handle("POST /api/review", inSnapshot(s, posted((*workbench.Snapshot).Review)))
	s.routes.Handle("POST /api/replace", inSnapshot(s, posted((*workbench.Snapshot).Replace)))
	s.routes.Handle("POST /api/replace/plan", inSnapshot(s, posted((*workbench.Snapshot).Plan)))
	s.routes.Handle("POST /api/save", writing(s, (*workbench.LiveProject).Save))
	s.routes.Handle("POST /api/dismiss", writing(s, (*workbench.LiveProject).Dismiss))
	s.routes.Handle("POST /api/fill", writing(s, (*workbench.LiveProject).Fill))
	s.routes.Handle("POST /api/glossary", writing(s, (*workbench.LiveProject).AddTerm))
	s.routes.Handle("GET /api/versions", inSnapshot(s, func(b *workbench.Snapshot, r *http.Request) ([]workbench.Version, error) {
		return b.Versions(r.FormValue("script"), r.FormValue("id"))
	}))

	s.routes.Handle("POST /api/replace/apply", writing(s, (*workbench.LiveProject).Apply))
	s.routes.Handle("GET /api/replace/undo", inSnapshot(s, func(b *workbench.Snapshot, _ *http.Request) (int, error) {
		return b.Project.Undoable(b.Tag), nil
	}))
	s.routes.Handle("POST /api/replace/undo", inLive(s, func(live *workbench.LiveProject, r *http.Request) (project.Undone, error) {
		return live.Undo(taskOf(r), query(r, "lang"))
	}))

	s.routes.Handle("GET /api/typed", inLive(s, keptTyped))
	s.routes.Handle("POST /api/typed", writing(s, func(live *workbench.LiveProject, _ task.Task, tag string, typed project.Typed) (struct{}, error) {
		return struct{}{}, project.KeepTyped(live.Dir, tag, typed)
	}))

	s.routes.HandleFunc("GET /api/sheet", s.downloadSheet)
	s.routes.Handle("POST /api/sheet", inLive(s, uploadSheet))
	s.routes.Handle("GET /api/coverage", inLive(s, func(live *workbench.LiveProject, r *http.Request) (*coverage.Report, error) {
		return live.Coverage(taskOf(r))
	}))
}

type typedAnswer struct {
	Typed []project.Typed `json:"typed"`
	// Problem says why some of it cannot be read.
	Problem string `json:"problem,omitempty"`
}

func keptTyped(live *workbench.LiveProject, r *http.Request) (typedAnswer, error) {
	typed, err := project.KeptTyped(live.Dir, query(r, "lang"))
	if err != nil && typed != nil {
		return typedAnswer{typed, explain(err)}, nil
	}
	return typedAnswer{Typed: typed}, err
}

// inLive makes a handler of one that needs a project.
func inLive[T any](s *Server, handle func(*workbench.LiveProject, *http.Request) (T, error)) http.Handler {
	return answer(func(r *http.Request) (none T, err error) {
		_, live := s.current()
		if live == nil {
			return none, errNoProject
		}
		return handle(live, r)
	})
}

// inSnapshot makes a handler of one that reads the language of the request.
func inSnapshot[T any](s *Server, handle func(*workbench.Snapshot, *http.Request) (T, error)) http.Handler {
	return inLive(s, func(live *workbench.LiveProject, r *http.Request) (none T, err error) {
		snapshot, err := live.Open(taskOf(r), r.URL.Query().Get("lang"))
		if err != nil {
			return none, err
		}
		return handle(snapshot, r)
	})
}

// posted calls a method with the request's body.
func posted[In, Out any](method func(*workbench.Snapshot, In) (Out, error)) func(*workbench.Snapshot, *http.Request) (Out, error) {
	return func(b *workbench.Snapshot, r *http.Request) (none Out, err error) {
		in, err := body[In](r)
		if err != nil {
			return none, err
		}
		return method(b, in)
	}
}

func lines(b *workbench.Snapshot, r *http.Request) (workbench.Page, error) {
	const longestPage = 500
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	if limit <= 0 || limit > longestPage {
		limit = longestPage
	}

	q := workbench.Query{Script: r.FormValue("script"), Filter: r.FormValue("filter"), Search: r.FormValue("search")}

	// If the request names a line, the offset counts from it.
	rank := 0
	id := r.FormValue("from_id")
	if id != "" {
		var err error
		rank, err = b.Rank(q, workbench.Place{Script: r.FormValue("from_script"), ID: id})
		if err != nil {
			return workbench.Page{}, err
		}
	}

	page, err := b.Lines(q, max(offset+rank, 0), limit)
	page.Rank = rank
	return page, err
}

// writing makes a handler of a method that changes the project's files.
func writing[In, Out any](s *Server, method func(*workbench.LiveProject, task.Task, string, In) (Out, error)) http.Handler {
	return inLive(s, func(live *workbench.LiveProject, r *http.Request) (none Out, err error) {
		in, err := body[In](r)
		if err != nil {
			return none, err
		}
		return method(live, taskOf(r), r.URL.Query().Get("lang"), in)
	})
}
