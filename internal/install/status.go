package install

import (
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Status compares the game with what its patches should make of it. It changes nothing.
func Status(t task.Task, dir string) (Report, error) {
	report := Report{State: Original, Patches: []PatchReport{}}
	dir = patchedFolder(dir)
	if !holdsState(dir) {
		_, err := os.ReadDir(dir)
		return report, err
	}

	err := inReadOnlySession(t, dir, func(s *session) error {
		var err error
		if s.next != nil {
			t.Warnf("an earlier patch command was cut off; the next install, repair or uninstall finishes its work")
			report.Patches, err = s.reportCutOff()
		} else {
			err = s.inSurvey("", func(v *survey) (err error) {
				report.Patches, err = v.reportAll()
				return err
			})
		}
		if err != nil {
			return err
		}

		for _, p := range report.Patches {
			report.State = worse(report.State, p.State)
		}
		report.KeptOriginals = keptIn(dir)
		return s.checkUnrecorded()
	})
	return report, err
}

func (v *survey) reportAll() ([]PatchReport, error) {
	// The record can still tell much of a game whose backups cannot be read.
	stackErr := v.stack()
	if err := v.task.Err(); err != nil {
		return nil, err
	}
	if stackErr != nil {
		v.task.Warn(stackErr)
	}

	reports := make([]PatchReport, len(v.layers))
	for i, l := range v.layers {
		if l.patch == nil && l.ID != "" {
			v.task.Warnf("the game's copy of the patch %q is missing or damaged; install it again from its file", l.Name)
		}

		var err error
		if l.patch == nil || stackErr != nil {
			reports[i], err = v.reportByRecord(l.installedPatch)
		} else {
			reports[i], err = v.report(l)
		}
		if err != nil {
			return nil, err
		}
	}
	return reports, nil
}

// report tells how the files of a patch stand, and those that keep it from fitting.
func (v *survey) report(l *layer) (PatchReport, error) {
	report := PatchReport{Name: l.Name, Version: l.Version, State: Patched, Files: []FileReport{}, Hidden: v.hidden(l)}
	unfit := map[string]State{}
	for _, misfit := range l.misfits {
		unfit[misfit.File] = Updated
		if misfit.Missing {
			unfit[misfit.File] = Missing
		}
	}

	repairable := len(unfit) == 0
	for _, f := range l.patch.Files {
		at, err := v.place(f.Path)
		if err != nil {
			return report, err
		}
		updated, err := v.isUpdated(at)
		if err != nil {
			return report, err
		}

		part, fits := l.parts[f.Path]
		state := Original
		switch {
		case unfit[f.Path] != "":
			state = unfit[f.Path]
		case fits && len(part.Changes) == 0 && len(part.Lacking) > 0 && at.isSettled():
			state = Skipped
		case updated:
			state = Updated
			repairable = repairable && !(len(at.changes) == 0 && len(part.Blocked) > 0)
		case fits && at.isSettled(), !fits && at.ours:
			state = Patched
		case at.now == nil:
			state = Missing
		}
		report.add(at.path, state)
	}

	for _, need := range l.patch.Needs {
		if unfit[need.Path] != "" {
			report.add(need.Path, Updated)
		}
	}

	if len(unfit) > 0 {
		report.State = worse(report.State, Partly)
	}
	report.Repairable = repairable && report.State != Patched
	return report, nil
}

// add lists a file, and lets its state count for the patch.
func (r *PatchReport) add(path string, state State) {
	r.Files = append(r.Files, FileReport{path, state})
	switch state {
	case Original, Missing:
		r.State = worse(r.State, Partly)
	case Updated:
		r.State = Updated
	}
}

// reportCutOff tells of the patches while a journal waits to be finished.
func (s *session) reportCutOff() ([]PatchReport, error) {
	reports := []PatchReport{}
	for _, p := range s.patchesInvolved() {
		report, err := s.reportByRecord(p)
		if err != nil {
			return nil, err
		}
		if !s.isSettled(p) {
			report.State, report.Repairable = Partly, true
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// patchesInvolved lists the installed patches, and one that was on its way in.
func (s savedState) patchesInvolved() []installedPatch {
	patches := slices.Clone(s.record.Patches)
	if s.next == nil {
		return patches
	}

	for _, coming := range s.next.Patches {
		if !slices.ContainsFunc(patches, func(p installedPatch) bool { return sameName(p.Name, coming.Name) }) {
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

// reportByRecord compares the files of a patch with what the record says of them.
func (s *session) reportByRecord(p installedPatch) (PatchReport, error) {
	report := PatchReport{Name: p.Name, Version: p.Version, State: Patched, Files: []FileReport{}}
	for _, f := range p.Files {
		now, err := s.read(f.Path)
		if err != nil {
			return report, err
		}
		ours, err := s.owns(f.Path, now, &f)
		if err != nil {
			return report, err
		}

		switch {
		case ours:
			report.add(f.Path, Patched)
		case now == nil:
			report.add(f.Path, Missing)
		case now.is(f.Before):
			report.add(f.Path, Original)
		default:
			report.add(f.Path, Updated)
		}
	}

	// A file that is patched itself has been looked at above, or with another patch.
	for _, need := range p.Needs {
		if p.file(need.Path) != nil || s.record.file(need.Path) != nil {
			continue
		}

		now, err := s.read(need.Path)
		if err != nil {
			return report, err
		}
		if !now.is(&need.mark) {
			report.add(need.Path, Updated)
		}
	}
	return report, nil
}
