package install

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Pristine returns, for each file that a patch has put into a game, where the
// original lies, or "" if the game had none. It writes nothing.
func Pristine(t task.Task, dir string) (map[string]string, error) {
	inner := patchedFolder(dir)
	if !holdsState(inner) {
		return nil, nil
	}

	d, err := openDisk(t, inner)
	if err != nil {
		return nil, err
	}
	defer d.root.Close()
	if d.exists(journalName) {
		return nil, remedy.FinishPatch.Errorf("a patch is going into %s, or was cut off", dir)
	}

	var r record
	_, err = d.readState(recordName, &r)
	originals := map[string]string{}
	for _, f := range r.files() {
		patched, readErr := d.isPatchedOrGone(f)
		key := pathFrom(dir, inner, f.Path)
		switch {
		case readErr != nil || !patched:
			err = errors.Join(err, readErr)
		case f.Before == nil:
			originals[key] = ""
		case d.exists(backupOf(f.Path)):
			originals[key] = d.where(backupOf(f.Path))
		default:
			err = errors.Join(err, fmt.Errorf("%s is patched, and its backup is gone; let the store verify the game's files", d.where(f.Path)))
		}
	}
	return originals, err
}

// Has reports whether a game's record lists a patch. It writes nothing.
func Has(t task.Task, dir, name string) bool {
	d, err := openDisk(t, patchedFolder(dir))
	if err != nil {
		return false
	}
	defer d.root.Close()

	var r record
	_, _ = d.readState(recordName, &r) // A job that changes the game tells of a damaged record.
	return slices.ContainsFunc(r.Patches, func(p installedPatch) bool { return sameName(p.Name, name) })
}

// isPatchedOrGone does not read a file that has not been written since.
func (d *disk) isPatchedOrGone(f *patchedFile) (bool, error) {
	if digest.StampOf(d.where(f.Path)) == f.Stamp {
		return true, nil
	}

	now, err := d.read(f.Path)
	if now == nil {
		return true, err
	}
	return d.owns(f.Path, now, f)
}

// WarnIfPatched speaks up before a patched file, or a folder of them, is written to.
func WarnIfPatched(t task.Task, path string) {
	dir, err := filepath.Abs(path)
	for ; err == nil && !holdsState(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return
		}
	}

	originals, _ := Pristine(t.Quiet(), dir)
	for _, name := range slices.Sorted(maps.Keys(originals)) {
		file := filepath.Join(dir, name)
		if originals[name] != "" && (safefile.Within(file, path) || safefile.Within(path, file)) {
			t.Warnf("%s belongs to an installed patch; once changed, it is left as it is by an uninstall, which keeps the original for you to restore", file)
		}
	}
}
