package web

import (
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/project"
)

const releaseDir = "release"

func (s *Server) shipRoutes() {
	s.routes.Handle("POST /api/jobs/patch", s.jobInProject(project.Read, patchJob))
	s.routes.HandleFunc("GET /api/release", s.downloadRelease)
	s.routes.Handle("GET /api/systems", answer(func(*http.Request) ([]release.System, error) { return release.Systems(), nil }))
	s.routes.Handle("PUT /api/systems/program", answer(keepProgram))
}

func keepProgram(r *http.Request) ([]release.System, error) {
	err := release.Keep(query(r, "system"), query(r, "name"), http.MaxBytesReader(nil, r.Body, limits.Decoded))
	return release.Systems(), err
}

// patchJob makes a patch or, for a system, the players' zip.
func patchJob(t task.Task, p *project.Project, tag string, j jobRequest) (any, error) {
	o, err := release.Named(p.Path(releaseDir), j.Name, j.Version, j.buildOptions())
	if err == nil && j.System != "" {
		o, err = o.ZipFor(j.System)
	}
	if err != nil {
		return nil, err
	}

	o.Consent = j.consent()
	made, built, err := release.FromProject(t, p, tag, j.buildOptions(), o)
	if err == nil {
		release.Label{Name: j.Name, Version: j.Version}.Remember(p, tag)
	}
	return struct {
		release.Release
		File  string       `json:"file"`
		Build build.Result `json:"build"`
	}{made, filepath.Base(made.Path), built}, err
}

func (s *Server) downloadRelease(w http.ResponseWriter, r *http.Request) {
	subject, _ := s.current()
	if subject.Project == "" {
		fail(w, errNoProject)
		return
	}

	name := r.FormValue("file")
	f, err := os.OpenInRoot(filepath.Join(subject.Project, releaseDir), name)
	if err != nil {
		fail(w, err)
		return
	}
	defer f.Close()

	attach(w, name)
	http.ServeContent(w, r, "", time.Time{}, f)
}
