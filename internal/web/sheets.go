package web

import (
	"encoding/json"
	"net/http"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench"
)

func (s *Server) downloadSheet(w http.ResponseWriter, r *http.Request) {
	_, live := s.current()
	if live == nil {
		fail(w, errNoProject)
		return
	}

	name := query(r, "name")
	o := project.ExportOptions{Scripts: r.URL.Query()["script"], Untranslated: query(r, "untranslated") == "true"}
	data, err := live.Export(taskOf(r), query(r, "lang"), name, o)
	if err != nil {
		fail(w, err)
		return
	}

	attach(w, name)
	w.Write(data)
}

type importRequest struct {
	DryRun    bool                          `json:"dry_run"`
	Draft     bool                          `json:"draft"`
	KeepGoing bool                          `json:"keep_going"`
	Settled   map[string]project.Settlement `json:"settled"`
}

// uploadSheet takes a form with two parts: an importRequest, and then the file.
func uploadSheet(live *workbench.LiveProject, r *http.Request) (none workbench.Imported, err error) {
	misshapen := task.Usagef("this route takes a form with the options as JSON, and then a file")

	r.Body = http.MaxBytesReader(nil, r.Body, limits.Request+limits.TextFile)
	form, err := r.MultipartReader()
	if err != nil {
		return none, misshapen
	}

	var request importRequest
	options, err := form.NextPart()
	if err != nil || json.NewDecoder(http.MaxBytesReader(nil, options, limits.Request)).Decode(&request) != nil {
		return none, misshapen
	}

	file, err := form.NextPart()
	if err != nil {
		return none, misshapen
	}

	o := project.ImportOptions{DryRun: request.DryRun, Draft: request.Draft, KeepGoing: request.KeepGoing, Settled: request.Settled}
	return live.Import(taskOf(r), query(r, "lang"), file.FileName(), file, o)
}
