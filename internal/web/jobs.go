package web

import (
	"cmp"
	"net/http"
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/base/typedpath"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
)

// A job's request has the fields that it needs of these.
type jobRequest struct {
	GameDir        string `json:"game_dir"`
	Project        string `json:"project"`
	Language       string `json:"language"`
	SourceLanguage string `json:"source_language"`
	Override       bool   `json:"override"`
	Pseudo         bool   `json:"pseudo"`
	Drafts         bool   `json:"drafts"`
	ShowLetters    bool   `json:"show_letters"`
	Name           string `json:"name"`
	Version        string `json:"version"`
	System         string `json:"system"`

	// Watched makes it a watchedJob.
	Watched bool `json:"watched"`
	// Accept holds the remedies that the user has agreed to. If it is left out,
	// nobody is there to be asked.
	Accept []remedy.Remedy `json:"accept"`
}

func (j jobRequest) accepts(r remedy.Remedy) bool { return slices.Contains(j.Accept, r) }

func (j jobRequest) consent() task.Consent {
	if j.Accept == nil {
		return nil
	}
	return func(concern error) bool { return j.accepts(remedy.Of(concern)) }
}

func (j jobRequest) buildOptions() build.Options {
	return build.Options{Override: j.Override, Pseudo: j.Pseudo, Drafts: j.Drafts, ShowLetters: j.ShowLetters}
}

type projectJob func(t task.Task, p *project.Project, tag string, j jobRequest) (any, error)

func (s *Server) jobRoutes() {
	s.routes.Handle("POST /api/jobs/status", s.job(s.statusJob))
	s.routes.Handle("POST /api/jobs/uninstall", s.job(s.uninstallJob))

	reading := map[string]projectJob{
		"check": checkJob, "build": buildJob, "install": s.installJob, "locate": s.locateJob,
	}
	for name, job := range reading {
		s.routes.Handle("POST /api/jobs/"+name, s.jobInProject(project.Read, job))
	}
	s.routes.Handle("POST /api/jobs/sync", s.jobInProject(project.Write, s.syncJob))

	s.routes.Handle("GET /api/job", answer(s.watch.latest))
	s.routes.Handle("DELETE /api/job", answer(s.watch.stop))
}

// job answers with one JSON object a line: progress and warnings as they come,
// and last the result or the errors. Closing the request cancels it, unless it
// is watched.
func (s *Server) job(run func(t task.Task, r *http.Request, j jobRequest) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		j, err := body[jobRequest](r)
		if err != nil {
			fail(w, err)
			return
		}

		release := s.presence.hold()
		defer release()

		w.Header().Set("Content-Type", "application/x-ndjson")
		events := &eventStream{w: w}
		if j.Watched {
			ctx, err := s.watch.begin(s.lifetime, watchedJob{Name: path.Base(r.URL.Path), Language: query(r, "lang"), Request: j})
			if err != nil {
				fail(w, err)
				return
			}
			defer s.watch.end()

			r, events.watch = r.WithContext(ctx), &s.watch
			events.Begin("starting", 0)
		}

		if !s.working.TryLock() {
			events.Begin("waiting for another job", 0)
			s.working.Lock()
		}
		defer s.working.Unlock()

		// The project may have been left while the job waited.
		if err := s.checkProject(r); err != nil {
			events.send(failureOf(err))
			return
		}

		j.GameDir, j.Project = typedpath.Read(j.GameDir), typedpath.Read(j.Project)
		result, err := run(task.Task{Context: r.Context(), Observer: events}, r, j)
		if err != nil {
			events.send(failureOf(err))
			return
		}
		events.send(success{result})
	})
}

func (s *Server) jobInProject(access project.Access, run projectJob) http.Handler {
	return s.job(func(t task.Task, r *http.Request, j jobRequest) (result any, err error) {
		err = s.inProject(r, access, func(p *project.Project, tag string) (err error) {
			if err := s.useGameDir(t, p, j.GameDir); err != nil {
				return err
			}
			result, err = run(t, p, tag, j)
			return err
		})
		return result, err
	})
}

// reopen drops what was read from the game, which has changed or moved.
func (s *Server) reopen() {
	subject, _ := s.current()
	s.setSubject(subject)
}

// useGameDir moves the project to the folder that a job names, so that no job runs on another.
func (s *Server) useGameDir(t task.Task, p *project.Project, dir string) error {
	if dir == "" || dir == p.GameDir() {
		return nil
	}

	defer s.reopen()
	return p.Locate(t, dir)
}

func (s *Server) locateJob(t task.Task, p *project.Project, _ string, j jobRequest) (any, error) {
	defer s.reopen()
	return j.GameDir, p.Locate(t, "")
}

func (s *Server) syncJob(t task.Task, p *project.Project, _ string, j jobRequest) (any, error) {
	defer s.reopen()
	return p.Sync(t, project.SyncOptions{KeepGoing: j.accepts(remedy.KeepGoing), Consent: j.consent()})
}

func checkJob(t task.Task, p *project.Project, tag string, _ jobRequest) (any, error) {
	findings, err := build.Check(t, p, tag)
	return check.Worded(findings, wording), err
}

func buildJob(t task.Task, p *project.Project, tag string, j jobRequest) (any, error) {
	dir := p.Path("build/" + tag)
	result, err := build.Run(t, p, tag, dir, j.buildOptions())
	return struct {
		build.Result
		Dir string `json:"dir"`
	}{result, dir}, err
}

// gameDir returns the folder that a job names, or else the project's. It needs
// none of the project's settings, so a patch can be taken out whatever they hold.
func (s *Server) gameDir(j jobRequest) (string, error) {
	subject, _ := s.current()
	if subject.Project == "" {
		return "", errNoProject
	}

	dir := cmp.Or(j.GameDir, project.GameDirOf(subject.Project))
	return dir, project.CheckGameDir(dir)
}

type gameStatus struct {
	install.Report
	// Changes says what a sync would have to follow.
	Changes []string `json:"changes"`
}

func (s *Server) statusJob(t task.Task, r *http.Request, j jobRequest) (any, error) {
	dir, err := s.gameDir(j)
	if err != nil {
		return nil, err
	}

	report, err := install.Status(t, dir)
	if err != nil {
		return nil, err
	}

	status := gameStatus{Report: report, Changes: []string{}}
	_ = s.inProject(r, project.Read, func(p *project.Project, _ string) error { // The state tells of a project that cannot be read.
		err := p.SetGameDir(dir)
		for _, change := range p.GameChanges(t) {
			status.Changes = append(status.Changes, fault.Plain(change))
		}
		return err
	})
	return status, nil
}

func (s *Server) installJob(t task.Task, p *project.Project, tag string, j jobRequest) (any, error) {
	resume := s.browsing.pause()
	defer resume()

	done, built, err := release.Try(t, p, tag, j.buildOptions(), j.Name, j.Version)
	if err == nil {
		release.Label{Name: j.Name, Version: j.Version}.Remember(p, tag)
	}
	return struct {
		install.Installed
		GameDir string       `json:"game_dir"`
		Build   build.Result `json:"build"`
	}{done, p.GameDir(), built}, err
}

func (s *Server) uninstallJob(t task.Task, _ *http.Request, j jobRequest) (any, error) {
	dir, err := s.gameDir(j)
	if err != nil {
		return nil, err
	}

	s.saves.stop() // The next save would put the patch back.
	resume := s.browsing.pause()
	defer resume()

	done, err := install.Uninstall(t, dir, j.Name)
	return struct {
		install.Removed
		GameDir string `json:"game_dir"`
	}{done, dir}, err
}
