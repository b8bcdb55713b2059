package watch

import (
	"maps"
	"slices"
	"time"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/project"
)

// A look covers all the files, and a glance only those that were saved last. People
// save the same few files again and again, so most saves are noticed by a glance.
const (
	filesPerGlance = 16
	// glancePause is also how long the files must rest before a round begins.
	glancePause = 10 * time.Millisecond

	// pausePerLook keeps the looks at a large project to a small share of one core.
	pausePerLook  = 20
	shortestPause = 50 * time.Millisecond
	longestPause  = 500 * time.Millisecond
)

// awaitSave returns once the files have changed and then rested, or the watch has ended.
func (w *watcher) awaitSave() {
	pause, saved := shortestPause, false
	for {
		w.pause(pause)
		if w.t.Err() != nil {
			return
		}

		began := time.Now()
		switch changed := w.lookAgain(); {
		case changed:
			pause, saved = glancePause, true
		case saved:
			return
		default:
			pause = min(max(pausePerLook*time.Since(began), shortestPause), longestPause)
		}
	}
}

// lookAgain reports whether any file has changed since the last look.
func (w *watcher) lookAgain() (changed bool) {
	earlier := w.seen
	w.seen = look(w.t, project.InputsOf(w.Dir, w.Language), earlier)
	return w.seen.differFrom(earlier)
}

// doze waits until the time is up, or a glance shows a save.
func (w *watcher) doze(longest time.Duration) {
	latest := w.seen.latest(filesPerGlance)
	wasSaved := func(path string) bool { return digest.StampOf(path) != w.seen[path].Stamp }

	for waited := time.Duration(0); waited < longest && w.t.Err() == nil; waited += glancePause {
		time.Sleep(glancePause)
		if slices.ContainsFunc(latest, wasSaved) {
			return
		}
	}
}

// overlookOwnWrites takes the files that a round may have written as seen.
func (w *watcher) overlookOwnWrites() {
	for _, input := range project.InputsOf(w.Dir, w.Language) {
		if input.Written {
			maps.Copy(w.seen, look(w.t, []project.Input{input}, w.seen))
		}
	}
}
