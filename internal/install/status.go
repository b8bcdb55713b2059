package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Status reads the patched files. It changes nothing.
func Status(t task.Task, dir string) (Report, error) {
	report := Report{State: Original, Patches: []PatchReport{}}
	dir = patchedFolder(dir)
	if !holdsState(dir) {
		_, err := os.ReadDir(dir)
		return report, err
	}

	err := inReadOnlySession(t, dir, func(s *session) error {
		if s.next != nil {
			t.Warnf("an earlier patch command was cut off; the next install or uninstall finishes its work")
		}

		for _, p := range s.patchesInvolved() {
			state, err := s.report(p)
			if err != nil {
				return err
			}
			if s.next != nil && !s.isSettled(p) {
				state.State = Partly
			}
			report.Patches, report.State = append(report.Patches, state), worse(report.State, state.State)
		}
		return s.checkUnrecorded()
	})
	return report, err
}

// patchesInvolved lists the installed patches, and one that was on its way in.
func (s savedState) patchesInvolved() []installedPatch {
	patches := slices.Clone(s.record.Patches)
	if s.next == nil {
		return patches
	}

	for _, coming := range s.next.Patches {
		if !slices.ContainsFunc(patches, func(p installedPatch) bool { return strings.EqualFold(p.Name, coming.Name) }) {
			patches = append(patches, coming)
		}
	}
	return patches
}

// isSettled reports whether the journal leaves all files of a patch alone.
func (s savedState) isSettled(p installedPatch) bool {
	return !slices.ContainsFunc(s.journal.Steps, func(step step) bool { return p.file(step.Path) != nil })
}

// worse returns the state that needs more attention.
func worse(a, b State) State {
	if a == Updated || (b == Patched && a != Original) {
		return a
	}
	return b
}

// report compares the files of a patch with what the record says of them.
func (d *disk) report(p installedPatch) (PatchReport, error) {
	report := PatchReport{Name: p.Name, Version: p.Version, State: Patched}
	for _, f := range p.Files {
		now, err := d.read(f.Path)
		if err != nil {
			return report, err
		}

		fileState, patchState := Updated, Updated
		switch {
		case now.is(&f.After):
			fileState, patchState = Patched, Patched
		case now == nil:
			fileState, patchState = Missing, Partly
		case now.is(f.Before):
			fileState, patchState = Original, Partly
		}
		report.Files, report.State = append(report.Files, FileReport{f.Path, fileState}), worse(report.State, patchState)
	}

	for _, need := range p.Needs {
		now, err := d.read(need.Path)
		if err != nil {
			return report, err
		}
		if !now.is(&need.Hash) {
			report.Files, report.State = append(report.Files, FileReport{need.Path, Updated}), Updated
		}
	}
	return report, nil
}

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
	for _, p := range r.Patches {
		for _, f := range p.Files {
			// An untouched file is not hashed, as it may have gigabytes.
			if digest.StampOf(d.where(f.Path)) == f.Stamp {
				d.hashes[f.Path] = hashedFile{f.After, f.Stamp}
			}
			now, readErr := d.read(f.Path)

			key := pathFrom(dir, inner, f.Path)
			switch {
			case readErr != nil || (now != nil && !now.is(&f.After)):
				err = errors.Join(err, readErr)
			case f.Before == nil:
				originals[key] = ""
			case d.exists(backupOf(f.Path)):
				originals[key] = d.where(backupOf(f.Path))
			default:
				err = errors.Join(err, fmt.Errorf("%s is patched, and its backup is gone; let the store verify the game's files", d.where(f.Path)))
			}
		}
	}
	return originals, err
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
			t.Warnf("%s belongs to an installed patch; once changed, it is left as it is by an uninstall; to get the original back, delete the file before you uninstall", file)
		}
	}
}
