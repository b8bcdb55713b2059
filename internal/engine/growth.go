package engine

import (
	"fmt"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Growth says how strings outgrow their slots.
type Growth struct {
	// Largest is the most bytes that a string can take, even when it grows.
	Largest int
	// Analyse learns from all of a game's scripts what growing must keep right.
	Analyse func(files []*Reading) Analysis
}

// An Analysis is what an engine has learnt about growing. It is also shown to
// the user as JSON.
type Analysis interface {
	// Evidence returns a report for people, with a verdict.
	Evidence() string
	// Pins returns a profile that pins what was learnt.
	Pins() string
	// Pinned returns the game's profile with all that was learnt pinned in it, or
	// nil if anything is in doubt.
	Pinned() *Profile
	// Warnings returns what to tell once that many scripts have grown.
	Warnings(scripts int) []string
}

// CheckSize refuses a string of that many bytes if its slot cannot take it. Any
// size passes where g is nil.
func (g *Growth) CheckSize(size, room int, mayGrow bool) error {
	if g == nil {
		return nil
	}
	if mayGrow {
		room = max(room, g.Largest)
	}
	if size <= room {
		return nil
	}

	err := fmt.Errorf("the translation is %s too long: it takes %d, and the slot has room for %d", task.Count(size-room, "byte"), size, room)
	if size > g.Largest {
		return fmt.Errorf("%w; shorten it, as even growing stops at %d", err, g.Largest)
	}
	return remedy.Grow.For(err)
}
