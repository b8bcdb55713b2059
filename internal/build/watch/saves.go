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
	glancePause    = 10 * time.Millisecond

	// pausePerLook keeps the looks at a large project to a small share of one core.
	pausePerLook  = 20
	shortestPause = 50 * time.Millisecond
	longestPause  = 500 * time.Millisecond
)

// awaitSave returns once the files have changed and then rested, or the watch has ended.
// Any save after that sets off another round, also one that is made during the next.
func (w *watcher) awaitSave() {
	pause, saved := glancePause, false
	for {
		w.pause(pause)
		if w.t.Err() != nil {
			return
		}

		began, earlier := time.Now(), w.seen
		w.seen = look(project.InputsOf(w.Dir, w.Language)...)
		switch {
		case w.seen.differFrom(earlier):
			pause, saved = glancePause, true
		case !saved:
			pause = min(max(pausePerLook*time.Since(began), shortestPause), longestPause)
		case w.seen.settled():
			return
		}
	}
}

// doze waits until the time is up, or a glance shows a save.
func (w *watcher) doze(longest time.Duration) {
	latest := w.seen.latest(filesPerGlance)
	wasSaved := func(path string) bool {
		now, _ := digest.WitnessOf(path)
		return now != w.seen[path].witness
	}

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
			maps.Copy(w.seen, look(input))
		}
	}
}
