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

		var remains []string
		v.layers = slices.DeleteFunc(v.layers, func(l *layer) bool {
			leaves := name == "" || sameName(l.Name, name)
			if leaves {
				result.Names = append(result.Names, l.Name)
				remains = append(remains, v.editedWhilePatched(l)...)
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
		result.StillPatched = slices.Compact(slices.Sorted(slices.Values(remains)))
		for _, path := range result.StillPatched {
			t.Warn(remedy.RestoreOriginal.Errorf("%s was edited while it was patched, and so still holds the patch; its original is kept", v.where(path)))
		}
		return nil
	})
	return result, err
}

// editedWhilePatched lists the files that have become originals with some of a patch in them.
// What cannot be read is left out, since it must not stop an uninstall.
func (v *survey) editedWhilePatched(l *layer) (paths []string) {
	if l.patch == nil {
		return nil
	}
	if _, unchanged, err := v.restsOf(l); unchanged || err != nil {
		return nil
	}

	_ = v.fit(l)
	for _, misfit := range l.misfits {
		if misfit.Patched {
			paths = append(paths, misfit.File)
		}
	}
	return paths
}

func notInstalled(name string) error {
	return remedy.ListPatches.Errorf("no patch named %q is installed", name)
}
