package web

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench"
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
	s.subject, s.live = subject, nil
	if subject.Project != "" {
		s.live = &workbench.LiveProject{Dir: subject.Project, Wording: wording}
	}
	s.mu.Unlock()
	s.browsing.forget()
}

func (s *Server) current() (Subject, *workbench.LiveProject) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.subject, s.live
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
}

// sourceTags turns a game's own names of languages into tags. Any other is English.
var sourceTags = map[string]string{"jp": "ja", "ch": "zh"}

func stateOf(p *project.Project) *projectState {
	// A game that comes in one language is Japanese.
	source := "ja"
	if p.Profile.Engine.Archives.LanguageOf != nil {
		source = cmp.Or(sourceTags[p.Config.SourceLanguage], "en")
	}

	return &projectState{
		Dir:            p.Dir,
		Name:           filepath.Base(p.Dir),
		Game:           p.Profile.Name,
		Engine:         p.Profile.Engine.ID,
		LineBreak:      p.Profile.Engine.Markup.LineBreak,
		Languages:      p.Config.Languages,
		SourceLanguage: source,
	}
}

func (s *Server) state(r *http.Request) (st state, err error) {
	subject, _ := s.current()
	st.Path = subject.Path
	if subject.Project != "" {
		err = s.inProject(r, project.Read, func(p *project.Project, _ string) error {
			st.Path = p.GameDir()
			st.Project = stateOf(p)
			return nil
		})
	}

	if home, homeErr := os.UserHomeDir(); homeErr == nil {
		st.SuggestedProject = filepath.Join(home, "my-translation")
	}
	if info, statErr := os.Stat(st.Path); statErr != nil {
		st.Path = ""
	} else {
		st.IsFolder = info.IsDir()
	}
	return st, err
}
