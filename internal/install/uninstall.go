package install

import (
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Uninstall removes the patch of that name or, with none, every patch.
func Uninstall(t task.Task, dir, name string) (result Removed, err error) {
	result = Removed{Names: listed(), Restored: listed(), Deleted: listed(), Left: listed()}
	dir = patchedFolder(dir)
	if !holdsState(dir) {
		_, err := os.Stat(dir)
		return result, err
	}

	result.KeptOriginals, err = changeGame(t, dir, "", func(v *survey) error {
		if len(v.layers) == 0 {
			return v.checkUnrecorded()
		}

		v.layers = slices.DeleteFunc(v.layers, func(l *layer) bool {
			leaves := name == "" || sameName(l.Name, name)
			if leaves {
				result.Names = append(result.Names, l.Name)
			}
			return leaves
		})
		if len(result.Names) == 0 {
			return notInstalled(name)
		}

		if err := v.stack(); err != nil {
			return err
		}
		s, err := v.settle()
		if err != nil {
			return err
		}

		result.Restored, result.Deleted, result.Left, result.Written = listed(s.restored), listed(s.deleted), listed(s.left), s.written
		return nil
	})
	return result, err
}

func notInstalled(name string) error {
	return remedy.ListPatches.Errorf("no patch named %q is installed", name)
}
