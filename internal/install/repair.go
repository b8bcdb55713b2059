package install

import (
	"errors"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Repair makes the game its originals plus the installed patches again, as
// after the store has updated or verified it. It needs no patch file.
func Repair(t task.Task, dir string) (Repaired, error) { return Repaired{}, errors.ErrUnsupported }

// Prefer lets an installed patch win all its conflicts.
func Prefer(t task.Task, dir, name string) (Repaired, error) {
	return Repaired{}, errors.ErrUnsupported
}

// Restore puts kept originals back: those with these IDs or paths or, with none, all.
func Restore(t task.Task, dir string, which ...string) (PutBack, error) {
	return PutBack{}, errors.ErrUnsupported
}
