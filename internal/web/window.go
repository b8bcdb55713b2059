package web

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build/release"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/install/words"
	"github.com/vnkit/vnkit/internal/patch"
)

// A Window is the installer's page, for players. It has none of the workbench's routes.
type Window struct {
	local
	offers []*offer

	mu     sync.Mutex // guards chosen, and the folder of each offer
	chosen int
}

// An offer is a patch beside the installer, and the game that it would go into.
type offer struct {
	file     string
	patch    *patch.Patch // nil if err says why
	err      error
	manifest patch.Manifest
	found    []string // the folders that seem to hold its game
	dir      string
}

func newOffer(file string) *offer {
	o := &offer{file: file, manifest: patch.Manifest{Name: filepath.Base(file)}}
	o.patch, o.err = patch.Open(file)
	if o.err != nil {
		return o
	}

	o.manifest = o.patch.Manifest
	o.found = release.GamesFor(file, o.manifest)
	if len(o.found) == 1 {
		o.dir = o.found[0]
	}
	return o
}

// ListenWindow binds a free port of the loopback address, to offer these patch files.
func ListenWindow(files []string) (*Window, error) {
	w := &Window{}
	if err := w.listen(0, "/window/index.html"); err != nil {
		return nil, err
	}

	for _, file := range files {
		w.offers = append(w.offers, newOffer(file))
	}
	w.chosen = max(slices.IndexFunc(w.offers, func(o *offer) bool { return o.err == nil }), 0)

	w.routes.Handle("GET /api/presence", &w.presence)
	w.routes.Handle("GET /api/offer", answer(w.describe))
	w.routes.Handle("POST /api/offer", answer(w.choose))
	w.routes.HandleFunc("GET /api/picture", w.picture)
	w.routes.Handle("GET /api/game", answer(w.game))
	w.folderRoutes()
	w.jobRoutes()
	return w, nil
}

// reloadTime is how long a page may stay away before it counts as closed.
const reloadTime = 4 * time.Second

// Serve answers until ctx ends, or until the page is closed and no job runs. If
// giveUp ends before any page has come, it stops, and reports that none was shown.
func (w *Window) Serve(ctx, giveUp context.Context) (shown bool, err error) {
	ctx, end := context.WithCancel(ctx)
	defer end()

	go func() {
		defer end()
		for ctx.Err() == nil && !w.presence.goneFor(reloadTime) && (giveUp.Err() == nil || w.presence.came()) {
			time.Sleep(100 * time.Millisecond)
		}
	}()

	err = w.serve(ctx, w.routes)
	for _, o := range w.offers {
		if o.patch != nil {
			o.patch.Close()
		}
	}
	return w.presence.came(), err
}

// current returns a copy of the chosen offer, and its number.
func (w *Window) current() (offer, int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return *w.offers[w.chosen], w.chosen
}

// A trouble is an error as a player sees it: a phrase's key, and the message in English.
type trouble struct {
	Key     string   `json:"key"`
	Details []string `json:"details"`
}

func troubleOf(err error) *trouble {
	return &trouble{string(install.TroubleOf(err)), failureOf(err).Errors}
}

type offerView struct {
	Patches  []string          `json:"patches"`
	Chosen   int               `json:"chosen"`
	Name     string            `json:"name"`
	Version  string            `json:"version"`
	Notes    string            `json:"notes"`
	Picture  bool              `json:"picture"`
	Language string            `json:"language"`
	Words    map[string]string `json:"words"`
	FontFile string            `json:"font_file"`
	Font     string            `json:"font"`
	Found    []string          `json:"found"`
	Dir      string            `json:"dir"`
	Trouble  *trouble          `json:"trouble"`
	// Refused is a folder that was just chosen, and does not hold the game.
	Refused string `json:"refused"`
}

func (w *Window) describe(*http.Request) (offerView, error) {
	o, number := w.current()
	m := o.manifest
	view := offerView{
		Chosen: number, Name: m.Name, Version: m.Version, Notes: m.Notes, Picture: m.PictureType() != "",
		Words: words.With(m.Words), Found: append([]string{}, o.found...), Dir: o.dir,
	}
	view.FontFile, view.Font = m.SystemFont()
	if len(m.Words) > 0 {
		view.Language = m.Language
	}
	for _, other := range w.offers {
		view.Patches = append(view.Patches, filepath.Base(other.file))
	}

	if errors.Is(o.err, fs.ErrNotExist) {
		view.Trouble = &trouble{"patch-missing", failureOf(o.err).Errors}
	} else if o.err != nil {
		view.Trouble = &trouble{"patch-damaged", failureOf(o.err).Errors}
	}
	return view, nil
}

// choose picks a patch and, if one is given, the folder of its game.
func (w *Window) choose(r *http.Request) (offerView, error) {
	choice, err := body[struct {
		Patch int
		Dir   string
	}](r)
	if err != nil {
		return offerView{}, err
	}
	if choice.Patch < 0 || choice.Patch >= len(w.offers) {
		return offerView{}, task.Usagef("there is no patch %d", choice.Patch)
	}

	o := w.offers[choice.Patch]
	dir, fits := "", false
	if filepath.IsAbs(choice.Dir) {
		dir, fits = release.GameIn(choice.Dir, o.manifest)
	}

	w.mu.Lock()
	w.chosen = choice.Patch
	if fits {
		o.dir = dir
	}
	w.mu.Unlock()

	view, err := w.describe(r)
	if !fits {
		view.Refused = choice.Dir
	}
	return view, err
}

// picture sends a patch's picture under a type that a browser can only draw.
func (w *Window) picture(out http.ResponseWriter, r *http.Request) {
	number, err := strconv.Atoi(query(r, "patch"))
	if err != nil || number < 0 || number >= len(w.offers) || w.offers[number].manifest.PictureType() == "" {
		fail(out, fs.ErrNotExist)
		return
	}

	m := w.offers[number].manifest
	out.Header().Set("Content-Type", m.PictureType())
	out.Write(m.Picture)
}

type gameView struct {
	install.Report
	Trouble *trouble `json:"trouble"`
}

// game says how the chosen game stands, once no job is changing it.
func (w *Window) game(r *http.Request) (gameView, error) {
	w.working.Lock()
	defer w.working.Unlock()

	o, _ := w.current()
	report, err := install.Status(taskOf(r), o.dir)
	if err != nil {
		return gameView{install.Report{Patches: []install.PatchReport{}}, troubleOf(err)}, nil
	}
	return gameView{Report: report}, nil
}
