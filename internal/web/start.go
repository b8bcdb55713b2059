package web

import (
	"errors"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/typedpath"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench/start"
)

func (s *Server) startRoutes() {
	s.routes.Handle("GET /api/start", answer(offers))
	s.routes.Handle("DELETE /api/start/recent", answer(func(r *http.Request) (struct{}, error) {
		return struct{}{}, start.Forget(query(r, "path"))
	}))
	s.routes.Handle("GET /api/start/place", answer(func(r *http.Request) (string, error) {
		return start.PlaceFor(typedpath.Read(query(r, "game_dir")), query(r, "language")), nil
	}))

	s.folderRoutes()
	s.routes.Handle("POST /api/folders", answer(makeFolder))

	s.routes.Handle("POST /api/jobs/init", s.job(s.initJob))
	s.routes.Handle("POST /api/jobs/open", s.job(s.openJob))
	s.routes.Handle("POST /api/jobs/close", s.job(s.closeJob))
	s.routes.Handle("POST /api/jobs/add-language", s.jobInProject(project.Write, s.addLanguageJob))
	s.routes.Handle("GET /api/presence", &s.presence)
	s.routes.Handle("POST /api/quit", answer(func(*http.Request) (struct{}, error) {
		s.quit()
		return struct{}{}, nil
	}))
}

// folderRoutes serve the folder picker.
func (s *local) folderRoutes() {
	s.routes.Handle("GET /api/folders", answer(func(r *http.Request) (start.Listing, error) {
		return start.List(typedpath.Read(query(r, "path")))
	}))
	s.routes.Handle("GET /api/folders/places", answer(func(*http.Request) ([]start.Folder, error) { return start.Places(), nil }))
}

type startOffers struct {
	Recent []start.RecentProject `json:"recent"`
	Games  []start.Folder        `json:"games"`
	// Problem says why the recent projects cannot be listed.
	Problem string `json:"problem,omitempty"`
}

func offers(*http.Request) (startOffers, error) {
	recent, err := start.Recent()
	return startOffers{recent, start.SteamGames(), strings.Join(failureOf(err).Errors, "\n")}, nil
}

func makeFolder(r *http.Request) (start.Listing, error) {
	in, err := body[struct{ Parent, Name string }](r)
	if err != nil {
		return start.Listing{}, err
	}
	return start.MakeFolder(typedpath.Read(in.Parent), in.Name)
}

// enter makes a project the subject, and the latest of the recent ones.
func (s *Server) enter(t task.Task, dir string) {
	s.setSubject(Subject{Project: filepath.Clean(dir)})
	if err := start.Remember(dir); err != nil {
		t.Warnf("the project is not listed as a recent one: %w", err)
	}
}

func (s *Server) openJob(t task.Task, _ *http.Request, j jobRequest) (any, error) {
	dir := j.Project
	if filepath.Base(dir) == "vnkit.toml" {
		dir = filepath.Dir(dir)
	}
	if !filepath.IsAbs(dir) || !project.IsProject(dir) {
		return nil, errors.New("there is no project there; give the whole path of the project's own folder")
	}

	return dir, project.Use(t, dir, project.Read, func(*project.Project) error {
		s.enter(t, dir)
		return nil
	})
}

func (s *Server) initJob(t task.Task, _ *http.Request, j jobRequest) (any, error) {
	if err := errors.Join(start.CheckWhole(j.GameDir), start.CheckWhole(j.Project)); err != nil {
		return nil, err
	}
	if project.IsProject(j.Project) {
		return nil, remedy.Output.Errorf("%s is a project already, which you can open", j.Project)
	}

	subject, _ := s.current()
	found, err := project.Init(t, j.GameDir, j.Project, project.InitOptions{
		Language:       j.Language,
		SourceLanguage: j.SourceLanguage,
		Game:           subject.Game,
		ProfileFile:    subject.ProfileFile,
		Encoding:       subject.Encoding,
		NameEncoding:   subject.Names,
		KeepGoing:      j.accepts(remedy.KeepGoing),
	})
	if err == nil {
		s.enter(t, j.Project)
	}
	return found, err
}

func (s *Server) closeJob(task.Task, *http.Request, jobRequest) (any, error) {
	subject, _ := s.current()
	s.setSubject(Subject{})
	return subject.Project, nil
}

func (s *Server) addLanguageJob(t task.Task, p *project.Project, _ string, j jobRequest) (any, error) {
	defer s.reopen()
	synced, err := p.AddLanguage(t, j.Language, project.SyncOptions{KeepGoing: j.accepts(remedy.KeepGoing), Consent: j.consent()})
	return struct {
		project.Synced
		Language string `json:"language"`
	}{synced, j.Language}, err
}
