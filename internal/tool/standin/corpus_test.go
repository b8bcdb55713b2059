package standin

import (
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// The rules must not take a real script for another game's, or for a flawed one.
// Each is offered in the place of the one before it that has the same format.
func TestRealScriptsOfOneGameMayReplaceEachOther(t *testing.T) {
	for _, name := range []string{"dr1", "dr2", "divex", "heart"} {
		root, err := vfs.Open(testkit.Corpus(t, name), vfs.Options{})
		testkit.Must(t, err)
		defer root.Close()

		set, err := game.OpenScripts(task.Task{Context: t.Context()}.Quiet(), root.File, game.ScriptOptions{}, true)
		testkit.Must(t, err)

		last := map[string]*vfs.File{}
		for _, s := range set.Scripts {
			if original := last[s.Format.Name]; original != nil {
				if err := Judge(original, s.File.Where(), s.File.File, game.ScriptOptions{Game: s.Profile}); err != nil {
					t.Error(err)
				}
			}
			last[s.Format.Name] = s.File
		}
	}
}
