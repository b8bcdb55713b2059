package web

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/vfs"
	"github.com/vnkit/vnkit/internal/workbench/explore"
)

// browsing holds the open archives.
type browsing struct {
	mu     sync.Mutex
	tree   *explore.Tree
	paused bool
}

// pause keeps the archives closed until resume is called.
func (b *browsing) pause() (resume func()) {
	set := func(paused bool) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.paused = paused
		b.drop()
	}

	set(true)
	return func() { set(false) }
}

// forget closes them, as Windows needs before one is replaced.
func (b *browsing) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.drop()
}

func (b *browsing) open(path string, read func() (*explore.Tree, error)) (_ *explore.Tree, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.paused {
		return nil, errors.New("a patch is going in or out; look again when that is done")
	}
	if b.tree == nil || b.tree.ChangedAt(path) {
		b.drop()
		b.tree, err = read()
	}
	return b.tree, err
}

func (b *browsing) drop() {
	if b.tree != nil {
		b.tree.Close()
		b.tree = nil
	}
}

func (s *Server) browseRoutes() {
	s.routes.Handle("GET /api/browse/tree", answer(s.tree))
	s.routes.Handle("GET /api/browse/status", answer(s.browseStatus))
	s.routes.Handle("GET /api/browse/preview", answer(s.previewEntry))
	s.routes.Handle("GET /api/browse/media", streamed(s.media))
	s.routes.Handle("GET /api/browse/download", streamed(s.downloadEntry))
	s.routes.Handle("GET /api/browse/mod", answer(s.modChanges))
	s.routes.Handle("PUT /api/browse/asset", answer(s.replaceEntry))
	s.routes.Handle("DELETE /api/browse/asset", answer(func(r *http.Request) (struct{}, error) {
		return struct{}{}, s.withAsset(r, project.Write, (*explore.Assets).Revert)
	}))
}

// query never reads the body, which may be an upload.
func query(r *http.Request, name string) string { return r.URL.Query().Get(name) }

// tree returns the open tree, read anew if the request's path has changed on disk.
func (s *Server) tree(r *http.Request) (tree *explore.Tree, err error) {
	subject, _ := s.current()
	if subject.Path != "" {
		return s.browsing.open(query(r, "path"), func() (*explore.Tree, error) {
			return explore.Open(taskOf(r), subject.Path, subject.Names, game.ScriptOptions{Game: subject.Game, Encoding: subject.Encoding})
		})
	}

	// The project is locked first, as by the jobs that call forget.
	err = s.inProject(r, project.Read, func(p *project.Project, _ string) (err error) {
		tree, err = s.browsing.open(query(r, "path"), func() (*explore.Tree, error) { return explore.OpenProject(taskOf(r), p) })
		return err
	})
	return tree, err
}

type browseStatus struct {
	Version string            `json:"version"`
	Assets  map[string]string `json:"assets"`
	Stamps  map[string]string `json:"stamps"`
	Damaged map[string]string `json:"damaged"`
}

func (s *Server) browseStatus(r *http.Request) (browseStatus, error) {
	tree, err := s.tree(r)
	if err != nil {
		return browseStatus{}, err
	}

	status := browseStatus{Version: tree.Version, Assets: map[string]string{}, Stamps: map[string]string{}, Damaged: tree.Damaged()}
	subject, _ := s.current()
	if subject.Project != "" {
		err = s.withAssets(r, tree, project.Read, func(a *explore.Assets) error {
			status.Assets = a.Names()
			status.Stamps = a.Stamps()
			return nil
		})
	}
	return status, err
}

// modChanges says how the mod has changed since the last sync. It needs no game.
func (s *Server) modChanges(r *http.Request) ([]string, error) {
	changes := []string{}
	err := s.inProject(r, project.Read, func(p *project.Project, _ string) error {
		for _, change := range p.ModChanges(taskOf(r)) {
			changes = append(changes, change.Error())
		}
		return nil
	})
	return changes, err
}

func (s *Server) withAssets(r *http.Request, tree *explore.Tree, access project.Access, job func(*explore.Assets) error) error {
	return s.inProject(r, access, func(p *project.Project, tag string) error {
		assets, err := tree.Assets(p, tag)
		if err != nil {
			return err
		}
		return job(assets)
	})
}

func (s *Server) withAsset(r *http.Request, access project.Access, job func(*explore.Assets, *explore.Entry) error) error {
	tree, e, err := s.entry(r)
	if err != nil {
		return err
	}
	return s.withAssets(r, tree, access, func(a *explore.Assets) error { return job(a, e) })
}

func (s *Server) entry(r *http.Request) (*explore.Tree, *explore.Entry, error) {
	tree, err := s.tree(r)
	if err != nil {
		return nil, nil, err
	}
	e, err := tree.Find(query(r, "path"))
	return tree, e, err
}

// side returns the game's file or, if the request asks for it, its replacement.
func (s *Server) side(r *http.Request, tree *explore.Tree, e *explore.Entry) (f *vfs.File, err error) {
	if query(r, "replaced") != "true" {
		return e.File()
	}
	err = s.withAssets(r, tree, project.Read, func(a *explore.Assets) (err error) {
		f, err = a.Replacement(e)
		return err
	})
	return f, err
}

func (s *Server) previewEntry(r *http.Request) (none explore.Preview, err error) {
	tree, e, err := s.entry(r)
	if err != nil {
		return none, err
	}

	f, err := s.side(r, tree, e)
	if err != nil {
		return none, err
	}

	page, _ := strconv.Atoi(query(r, "page"))
	view := explore.Usual
	if query(r, "bytes") == "true" {
		view = explore.Bytes
	} else if query(r, "plain") == "true" {
		view = explore.Plain
	}
	return tree.Preview(taskOf(r), e, f, page, view)
}

// streamed makes a handler of one that fails only before it writes.
func streamed(handle func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			fail(w, err)
		}
	})
}

func (s *Server) media(w http.ResponseWriter, r *http.Request) error {
	tree, e, err := s.entry(r)
	if err != nil {
		return err
	}

	f, err := s.side(r, tree, e)
	if err != nil {
		return err
	}

	var content io.ReadSeekCloser
	media := "image/png"
	if query(r, "small") == "true" {
		content, err = explore.Thumbnail(taskOf(r), f)
	} else {
		content, media, err = explore.Media(f)
	}
	if err != nil {
		return err
	}
	defer content.Close()

	w.Header().Set("Content-Type", media)
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}

// attach makes the browser save the response as a file.
func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// downloadEntry sends a file or, for a trial, only says whether it could.
func (s *Server) downloadEntry(w http.ResponseWriter, r *http.Request) error {
	tree, e, err := s.entry(r)
	if err != nil {
		return err
	}
	if query(r, "as") == "zip" && (e.Kind == explore.Folder || e.Kind == explore.Archive) {
		return s.downloadZip(w, r, tree, e)
	}

	f, err := s.side(r, tree, e)
	if err != nil {
		return err
	}
	if err := tree.Verify(taskOf(r), f); err != nil {
		return err
	}

	name, content, err := tree.Download(taskOf(r), e, f, query(r, "as"))
	if err != nil {
		return err
	}
	defer content.Close()

	if query(r, "trial") != "true" {
		attach(w, name)
		http.ServeContent(w, r, "", time.Time{}, content)
	}
	return nil
}

func (s *Server) downloadZip(w http.ResponseWriter, r *http.Request, tree *explore.Tree, e *explore.Entry) error {
	zip := e.Zip()
	if query(r, "replaced") == "true" {
		err := s.withAssets(r, tree, project.Read, func(a *explore.Assets) (err error) {
			zip, err = a.Zip(taskOf(r), e)
			return err
		})
		if err != nil {
			return err
		}
	}
	defer zip.Close()

	if err := tree.Verify(taskOf(r), zip.Files...); err != nil || query(r, "trial") == "true" {
		return err
	}

	attach(w, e.Name+".zip")
	if zip.Write(w) != nil {
		panic(http.ErrAbortHandler) // This makes the browser report a failed download.
	}
	return nil
}

// A storedAsset is the task.Observer of an upload, and its answer.
type storedAsset struct {
	task.Observer `json:"-"`
	Asset         string   `json:"asset"`
	Warnings      []string `json:"warnings"`
	// Remedies has the remedy of each warning, in the same order.
	Remedies []remedy.Remedy `json:"remedies,omitempty"`
	// Question is set if nothing was stored, for want of the user's consent.
	Question *explore.Question `json:"question,omitempty"`
}

func (a *storedAsset) Warn(warning error) {
	a.Warnings = append(a.Warnings, explain(warning))
	a.Remedies = append(a.Remedies, remedy.Of(warning))
}

func (s *Server) replaceEntry(r *http.Request) (*storedAsset, error) {
	if r.ContentLength > limits.Decoded {
		return nil, &http.MaxBytesError{Limit: limits.Decoded}
	}

	// A client that cannot ask its user gets a warning for a picture of another size.
	asks := query(r, "ask") == "true"
	consent := explore.Consent{
		Overwrite: query(r, "overwrite") == "true",
		Resize:    query(r, "resize") == "true" || !asks,
		Displace:  query(r, "displace") == "true",
	}

	stored := &storedAsset{Observer: taskOf(r).Observer, Warnings: []string{}}
	return stored, s.withAsset(r, project.Write, func(a *explore.Assets, e *explore.Entry) (err error) {
		t := task.Task{Context: r.Context(), Observer: stored}
		if query(r, "shared") == "true" {
			a.Share()
		}

		upload := http.MaxBytesReader(nil, r.Body, limits.Decoded)
		stored.Asset, err = a.Replace(t, e, query(r, "name"), upload, consent)
		if asks && errors.As(err, &stored.Question) {
			return nil
		}
		return err
	})
}
