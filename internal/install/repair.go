package install

import (
	"os"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Repair makes the game its originals plus the installed patches again, as
// after the store has updated or verified it. It needs no patch file.
func Repair(t task.Task, dir string) (Repaired, error) { return repair(t, dir, "") }

// Prefer lets an installed patch win all its conflicts.
func Prefer(t task.Task, dir, name string) (Repaired, error) {
	if name == "" || !holdsState(patchedFolder(dir)) {
		return Repaired{}, notInstalled(name)
	}
	return repair(t, dir, name)
}

func repair(t task.Task, dir, preferred string) (result Repaired, err error) {
	result = Repaired{Names: listed(), Written: listed(), Restored: listed(), Unfit: listed()}
	dir = patchedFolder(dir)
	if !holdsState(dir) {
		_, err := os.Stat(dir)
		return result, err
	}

	result.KeptOriginals, err = changeGame(t, dir, "", func(v *survey) error {
		i := v.indexOf(preferred)
		switch {
		case i >= 0:
			v.move(v.layers[i], len(v.layers)-1)
		case preferred != "":
			return notInstalled(preferred)
		case len(v.layers) == 0:
			return v.checkUnrecorded()
		}
		return v.repair(&result)
	})
	return result, err
}

func (v *survey) repair(result *Repaired) error {
	if err := v.stack(); err != nil {
		return err
	}
	s, err := v.settle()
	if err != nil {
		return err
	}

	result.Written, result.Restored, result.Unfit = listed(s.written), listed(s.restored, s.deleted), listed(s.unfit)
	for _, l := range v.layers {
		result.Names = append(result.Names, l.Name)
		if l.patch != nil {
			continue
		}

		report, err := v.reportByRecord(l.installedPatch)
		if err != nil {
			return err
		}
		if report.State != Patched {
			result.Unfit = append(result.Unfit, l.Name)
			v.task.Warnf("the game has no copy of the patch %q to repair it from; install it again from its file", l.Name)
		}
	}
	return nil
}
