package web

import (
	"net/http"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/task"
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
}

// inSnapshot makes a handler of one that reads the language of the request.
func inSnapshot[T any](s *Server, handle func(*workbench.Snapshot, *http.Request) (T, error)) http.Handler {
	return answer(func(r *http.Request) (none T, err error) {
		_, live := s.current()
		if live == nil {
			return none, errNoProject
		}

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
	return answer(func(r *http.Request) (none Out, err error) {
		_, live := s.current()
		if live == nil {
			return none, errNoProject
		}

		in, err := body[In](r)
		if err != nil {
			return none, err
		}
		return method(live, taskOf(r), r.URL.Query().Get("lang"), in)
	})
}
