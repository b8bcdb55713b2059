package web

import (
	"context"
	"errors"
	"net/http"
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install"
)

// An order is what a player asks of a job.
type order struct {
	// Patch and Dir are what the page shows, which another tab may have changed since.
	Patch int    `json:"patch"`
	Dir   string `json:"dir"`
	// Name is that of an installed patch, or the id of a kept original.
	Name   string         `json:"name"`
	Winner install.Winner `json:"winner"`
	// Allowed holds the programs that the player has been shown, and has agreed to.
	Allowed []string `json:"allowed"`
}

// An outcome is what a job did, or the question or the trouble that stopped it.
type outcome struct {
	Order     order             `json:"order"`
	Done      any               `json:"done,omitempty"`
	Conflicts install.Conflicts `json:"conflicts,omitempty"`
	Programs  []string          `json:"programs,omitempty"`
	Trouble   *trouble          `json:"trouble,omitempty"`
	Cancelled bool              `json:"cancelled,omitempty"`
}

type windowJob func(t task.Task, o offer, asked order) (any, error)

func (w *Window) jobRoutes() {
	jobs := map[string]windowJob{
		"install":   installOffer,
		"repair":    func(t task.Task, o offer, _ order) (any, error) { return install.Repair(t, o.dir) },
		"uninstall": named(install.Uninstall),
		"prefer":    named(install.Prefer),
		"restore":   named(func(t task.Task, dir, id string) (install.PutBack, error) { return install.Restore(t, dir, id) }),
	}
	for name, job := range jobs {
		w.routes.Handle("POST /api/jobs/"+name, answer(func(r *http.Request) (struct{}, error) { return struct{}{}, w.start(r, job) }))
	}

	w.routes.Handle("GET /api/job", answer(w.watch.latest))
	w.routes.Handle("DELETE /api/job", answer(w.watch.stop))
}

// named makes a job that acts on one thing. With no name, some would act on all.
func named[T any](act func(t task.Task, dir, name string) (T, error)) windowJob {
	return func(t task.Task, o offer, asked order) (any, error) {
		if asked.Name == "" {
			return nil, task.Usagef("the request names nothing")
		}
		return act(t, o.dir, asked.Name)
	}
}

// start runs a job apart from its request, so that closing the page does not cut it off.
func (w *Window) start(r *http.Request, job windowJob) error {
	asked, err := body[order](r)
	if err != nil {
		return err
	}

	o, number := w.current()
	if o.dir == "" || asked.Dir != o.dir || asked.Patch != number {
		return task.Usagef("the patch or the game's folder is not the one that was chosen; reload the page")
	}

	ctx, err := w.watch.begin(w.lifetime, watchedJob{Name: path.Base(r.URL.Path)})
	if err != nil {
		return err
	}

	release := w.presence.hold()
	go func() {
		defer release()
		defer w.watch.end()
		w.working.Lock()
		defer w.working.Unlock()

		events := &eventStream{watch: &w.watch}
		done, err := job(task.Task{Context: ctx, Observer: events}, o, asked)
		events.send(success{outcomeOf(asked, done, err)})
	}()
	return nil
}

// unallowed is the error of an install that waits for the player to agree to these programs.
type unallowed []string

func (unallowed) Error() string { return "the patch has programs that are not allowed" }

func installOffer(t task.Task, o offer, asked order) (any, error) {
	var refused unallowed
	allow := func(programs []string) bool {
		refused = slices.DeleteFunc(slices.Clone(programs), func(path string) bool { return slices.Contains(asked.Allowed, path) })
		return len(refused) == 0
	}

	done, err := install.Install(t, o.dir, o.patch, install.Options{Allow: allow, Winner: asked.Winner})
	if len(refused) > 0 {
		return nil, refused
	}
	return done, err
}

func outcomeOf(asked order, done any, err error) outcome {
	conflicts, _ := errors.AsType[install.Conflicts](err)
	programs, _ := errors.AsType[unallowed](err)
	switch {
	case err == nil:
		return outcome{Order: asked, Done: done}
	case conflicts != nil || programs != nil:
		return outcome{Order: asked, Conflicts: conflicts, Programs: programs}
	case errors.Is(err, context.Canceled):
		return outcome{Order: asked, Cancelled: true}
	}
	return outcome{Order: asked, Trouble: troubleOf(err)}
}
