package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench"
	"github.com/vnkit/vnkit/internal/workbench/start"
)

// A Subject is what the workbench has open. At most one of its paths is set.
type Subject struct {
	Project string
	// Path is a game's folder or an archive, read with the options below.
	Path            string
	Game            *engine.Profile
	ProfileFile     string // that Game was read from, if any
	Encoding, Names *charset.Charset
}

// SubjectAt says what a path is. With none, it is the project around here, if any.
func SubjectAt(path string) (Subject, error) {
	if path == "" {
		dir, _ := project.Find(".")
		return Subject{Project: dir}, nil
	}
	if _, err := os.Stat(path); err != nil {
		return Subject{}, err
	}

	path, err := filepath.Abs(path)
	if project.IsProject(path) {
		return Subject{Project: path}, err
	}
	return Subject{Path: path}, err
}

func (s *Server) setSubject(subject Subject) {
	s.mu.Lock()
	if subject.Project != s.subject.Project {
		s.saves.stop()
	}
	s.subject, s.live = subject, nil
	if subject.Project != "" {
		s.live = &workbench.LiveProject{Dir: subject.Project, Wording: wording, Explain: explain}
	}
	s.mu.Unlock()
	s.browsing.forget()
}

func (s *Server) current() (Subject, *workbench.LiveProject) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.subject, s.live
}

// checkProject refuses a request that is meant for a project which has been left,
// so that a tab that lags behind cannot write into the next one.
func (s *Server) checkProject(r *http.Request) error {
	meant := r.URL.Query().Get("in")
	if subject, _ := s.current(); meant != "" && meant != subject.Project {
		return fmt.Errorf("%s is no longer open; open it again under Start", meant)
	}
	return nil
}

// inProject runs job on the project, in the request's language or else its first.
func (s *Server) inProject(r *http.Request, access project.Access, job func(p *project.Project, tag string) error) error {
	subject, _ := s.current()
	if subject.Project == "" {
		return errNoProject
	}

	return project.Use(taskOf(r), subject.Project, access, func(p *project.Project) error {
		tags, err := p.Tags(r.URL.Query().Get("lang"))
		if err != nil {
			return err
		}
		return job(p, tags[0])
	})
}

type state struct {
	// Path is the game's folder or the archive, or empty if there is neither.
	Path     string        `json:"path"`
	IsFolder bool          `json:"is_folder"`
	Project  *projectState `json:"project"`
	// SuggestedProject is a place for a new project.
	SuggestedProject string `json:"suggested_project"`
	// SourceLanguages are those that a new project can be translated from.
	SourceLanguages []engine.Language `json:"source_languages"`
}

type projectState struct {
	Dir       string   `json:"dir"`
	Name      string   `json:"name"`
	Game      string   `json:"game"`
	Engine    string   `json:"engine"`
	LineBreak string   `json:"line_break"`
	Languages []string `json:"languages"`
	// SourceLanguage is a tag by which the browser picks a font.
	SourceLanguage string `json:"source_language"`
	// GameDir is where the game was last seen, even if it has gone from there.
	GameDir string                   `json:"game_dir"`
	Labels  map[string]release.Label `json:"labels"`
	// Problem says why the project cannot be read. Only its folders are then known.
	Problem string `json:"problem,omitempty"`
}

// sourceTag returns the tag of the language that a project is translated from.
func sourceTag(p *project.Project) string {
	languages := p.Profile.Engine.Archives.Languages
	if len(languages) == 0 {
		return "ja" // A game that comes in one language is Japanese.
	}

	i := slices.IndexFunc(languages, func(l engine.Language) bool { return l.ID == p.Config.SourceLanguage })
	return languages[max(i, 0)].Tag
}

func stateOf(p *project.Project) *projectState {
	return &projectState{
		Dir:            p.Dir,
		Name:           filepath.Base(p.Dir),
		Game:           p.Profile.Name,
		Engine:         p.Profile.Engine.ID,
		LineBreak:      p.Profile.Engine.Markup.LineBreak,
		Languages:      p.Config.Languages,
		SourceLanguage: sourceTag(p),
		GameDir:        p.GameDir(),
		Labels:         release.Labels(p),
	}
}

// projectAt describes a project, also one that cannot be read.
func projectAt(t task.Task, dir string) (st *projectState) {
	err := project.Use(t, dir, project.Read, func(p *project.Project) error {
		st = stateOf(p)
		return nil
	})
	if err == nil {
		return st
	}

	return &projectState{
		Dir:       dir,
		Name:      filepath.Base(dir),
		Languages: []string{},
		GameDir:   project.GameDirOf(dir),
		Labels:    map[string]release.Label{},
		Problem:   strings.Join(failureOf(err).Errors, "\n"),
	}
}

func (s *Server) state(r *http.Request) (st state, _ error) {
	subject, _ := s.current()
	st.Path = subject.Path
	if subject.Project != "" {
		st.Project = projectAt(taskOf(r), subject.Project)
		st.Path = st.Project.GameDir
	}

	for _, e := range all.Engines {
		st.SourceLanguages = append(st.SourceLanguages, e.Archives.Languages...)
	}

	st.SuggestedProject = start.PlaceFor(st.Path, "")
	if info, statErr := os.Stat(st.Path); statErr != nil {
		st.Path = ""
	} else {
		st.IsFolder = info.IsDir()
	}
	return st, nil
}
