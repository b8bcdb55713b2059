package demo

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/task"
)

// patching releases a project to players, and takes it back.
func (t *tour) patching() {
	t.heading("Release a patch; install and remove it as a player")
	before := t.hashes("games/danganronpa")

	t.run("patch make -C @projects/danganronpa -o @french-1.0.vnpatch")
	t.run("patch install @french-1.0.vnpatch @games/danganronpa")
	t.run("patch status @games/danganronpa")
	t.run("grep laiton @games/danganronpa")
	t.run("patch uninstall @games/danganronpa")

	after := t.hashes("games/danganronpa")
	if t.err == nil && !maps.Equal(before, after) {
		t.err = errors.New("the game is not as it was before the patch")
	}
	t.say("The game has the same " + task.Count(len(after), "file") + " as before, with the same hashes.")
}

func (t *tour) hashes(name string) map[string]string {
	hashes := map[string]string{}
	t.do(func() error {
		return filepath.WalkDir(t.path(name), func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				hashes[path], err = digest.File(t.task.Quiet(), path)
			}
			return err
		})
	})
	return hashes
}
