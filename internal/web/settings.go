package web

import (
	"io"
	"net/http"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/typedpath"
	"github.com/vnkit/vnkit/internal/project"
)

func (s *Server) settingsRoutes() {
	s.routes.Handle("GET /api/settings", answer(s.settings))
	s.routes.Handle("POST /api/settings", answer(s.saveSettings))
	s.routes.Handle("POST /api/settings/effect", answer(s.trySettings))
	s.routes.Handle("POST /api/settings/font", answer(s.offerFont))
}

// A settingsForm comes with what is wrong with the settings as they are.
type settingsForm struct {
	project.Form
	failure
}

func (s *Server) settings(r *http.Request) (form settingsForm, err error) {
	err = s.inProject(r, project.Read, func(p *project.Project, tag string) error {
		read, faults := p.Form(tag)
		form = settingsForm{read, failureOf(faults)}
		return nil
	})
	return form, err
}

func (s *Server) saveSettings(r *http.Request) (settingsForm, error) {
	proposal, err := body[project.Proposal](r)
	if err != nil {
		return settingsForm{}, err
	}

	proposal.GameDir = typedpath.Read(proposal.GameDir)
	err = s.inProject(r, project.Write, func(p *project.Project, tag string) error {
		return p.Accept(taskOf(r), tag, proposal)
	})
	if err != nil {
		return settingsForm{}, err
	}

	s.reopen()
	return s.settings(r)
}

func (s *Server) trySettings(r *http.Request) (effect project.Effect, err error) {
	asked, err := body[struct {
		project.Proposal
		Sample string `json:"sample"`
	}](r)
	if err != nil {
		return effect, err
	}

	asked.GameDir = typedpath.Read(asked.GameDir)
	err = s.inProject(r, project.Read, func(p *project.Project, tag string) (err error) {
		effect, err = p.Try(taskOf(r), tag, asked.Proposal, asked.Sample)
		return err
	})
	return effect, err
}

func (s *Server) offerFont(r *http.Request) (name string, err error) {
	data, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, limits.TextFile))
	if err != nil {
		return "", err
	}

	err = s.inProject(r, project.Read, func(p *project.Project, _ string) (err error) {
		name, err = p.OfferFont(r.URL.Query().Get("name"), data)
		return err
	})
	return name, err
}
