package install

import "errors"

// A savedState is what earlier commands left in a game's folder.
type savedState struct {
	record    record
	hasRecord bool
	// journal is that of a command that was cut off, or nil.
	journal *journal
	// next is the record that the journal leads to. It is nil once it is in place.
	next *record
}

// loadState reads the records and the journal, and refuses them if they are
// damaged. It writes nothing.
func (d *disk) loadState() (state savedState, err error) {
	state.hasRecord, err = d.readState(recordName, &state.record)
	if err != nil {
		return state, err
	}

	if !d.exists(journalName) {
		if state.hasRecord && state.record.Checksum == "" {
			err = d.checkRecord(state.record)
		}
		return state, err
	}

	state.journal = new(journal)
	_, err = d.readState(journalName, state.journal)
	if err != nil || !d.exists(nextRecordName) {
		return state, err
	}

	state.next = new(record)
	if _, err := d.readState(nextRecordName, state.next); err != nil {
		return state, err
	}
	return state, d.checkJournal(state)
}

// checkRecord holds a record that has no checksum against the files on disk.
func (d *disk) checkRecord(r record) error {
	for _, path := range d.backedUpPaths() {
		backup, backupErr := d.read(backupOf(path))
		now, err := d.read(path)
		if backupErr != nil || err != nil {
			return errors.Join(backupErr, err)
		}

		// A backup that the record does not describe is in order only while the
		// game has the original.
		explained := backup == nil || now.is(&backup.mark)
		if r.claims(path) {
			before := r.file(path).Before
			explained = backup.is(before) || now.is(before)
		}
		if !explained {
			return d.damaged(recordName, "it disagrees with the backup of "+path+", which may be damaged instead")
		}
	}

	for _, p := range r.Patches {
		for _, f := range p.Files {
			if err := d.checkPatchedHash(recordName, f); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkPatchedHash refuses a record that has the wrong hash for a file that, by
// another sign, is still the one that the patch made.
func (d *disk) checkPatchedHash(name string, f patchedFile) error {
	now, err := d.read(f.Path)
	if err != nil || now == nil || now.is(&f.After) {
		return err
	}

	if now.SHA256 == f.After.SHA256 || now.SHA256 == f.Recipe || now.Stamp == f.Stamp {
		return d.damaged(name, "it has the wrong hash for "+f.Path)
	}
	return nil
}

// checkJournal requires that the records and the prepared files bear out every
// step, before the first one is taken.
func (d *disk) checkJournal(state savedState) error {
	for i, step := range state.journal.Steps {
		if step.putsBack() {
			continue
		}

		current, next := state.record.file(step.Path), state.next.file(step.Path)
		installs := step.From == stagedName(i) && next != nil

		// The file in place is either saved as the original, or is our own work.
		saves := step.Aside == backupOf(step.Path) && installs && step.Expect.is(next.Before)
		discards := step.Aside == trashName(i) && (step.Expect == nil || current != nil && step.Expect.is(&current.After))

		restores := state.record.claims(step.Path) && step.From == backupOf(current.Path)
		deletes := step.From == "" && current != nil && current.Before == nil
		if !(saves || discards) || !(installs || restores || deletes) {
			return d.damaged(journalName, "it disagrees with the list of patches about "+step.Path)
		}
		if !installs {
			continue
		}

		staged, err := d.read(step.From)
		switch {
		case err != nil:
			return err
		case staged == nil && state.next.Checksum == "":
			err = d.checkPatchedHash(nextRecordName, *next)
		case staged != nil && !staged.is(&next.After):
			err = d.damaged(nextRecordName, "it disagrees with the new "+step.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
