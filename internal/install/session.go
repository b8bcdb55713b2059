package install

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/vnkit/vnkit/internal/base/filelock"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
)

// A session has a game's folder to itself.
type session struct {
	*disk
	savedState
}

// inSession locks the folder and finishes what an earlier command began, and
// then runs job. Whatever comes of that, it leaves only what the record needs.
func inSession(t task.Task, dir string, job func(s *session) error) error {
	d, err := openDisk(t, dir)
	if err != nil {
		return err
	}
	defer d.root.Close()

	s := &session{disk: d}
	lock, err := s.lock()
	if errors.Is(err, fs.ErrPermission) {
		return Denied.errorf("%s cannot be written; run this as a user who may, on Windows with \"Run as administrator\"", dir)
	}
	if err != nil {
		return err
	}
	defer s.unlock(lock)

	s.savedState, err = s.loadState()
	if err != nil {
		return err
	}
	if err := s.recover(); err != nil {
		return err
	}
	if err := s.tidy(); err != nil {
		return err
	}

	err = job(s)
	tidyErr := s.tidy()
	if err == nil && tidyErr != nil {
		t.Warnf("the work is done, but not all of its temporary files are removed, which the next patch command will do: %v", tidyErr)
	}
	return err
}

// inReadOnlySession runs a job that only reports. Nothing on disk changes, so the
// work of a command that was cut off stays as it is.
func inReadOnlySession(t task.Task, dir string, job func(s *session) error) error {
	d, err := openDisk(t, dir)
	if err != nil {
		return err
	}
	defer d.root.Close()

	// A lock file that cannot be opened is not made: no command is holding it.
	lock, err := filelock.TryExisting(d.where(lockName))
	defer lock.Release()
	if errors.Is(err, filelock.ErrHeld) {
		return d.inUse()
	}

	state, err := d.loadState()
	if err != nil {
		return err
	}
	return job(&session{disk: d, savedState: state})
}

func (d *disk) inUse() error {
	return Busy.errorf("another vnkit is working on %s; let it finish, and try again", d.root.Name())
}

// lock takes the folder for this command, or refuses if another one has it.
func (s *session) lock() (*filelock.Lock, error) {
	for _, name := range []string{lockName, originalsDir, workDir, copiesDir, keptDir, replacedDir} {
		if _, err := s.spellingOf(name); err != nil {
			return nil, err
		}
	}
	if err := s.makeFolder(patch.StateDir); err != nil {
		return nil, err
	}

	lock, err := filelock.Try(s.where(lockName), filelock.Exclusive)
	if errors.Is(err, filelock.ErrHeld) || errors.Is(err, fs.ErrNotExist) {
		return nil, s.inUse()
	}
	return lock, err
}

// unlock removes the lock with the last patch.
func (s *session) unlock(lock *filelock.Lock) {
	entries, _ := os.ReadDir(s.where(patch.StateDir))
	if len(entries) != 1 {
		lock.Release()
		return
	}

	lock.Remove()
	_ = s.removeIfEmpty(patch.StateDir)
}

// tidy goes by the record on disk, and removes all that it does not need.
func (s *session) tidy() error {
	if s.exists(journalName) {
		return nil
	}

	s.savedState = savedState{}
	var err error
	s.hasRecord, err = s.readState(recordName, &s.record)
	if err != nil {
		return err
	}

	if err := s.prune(workDir, s.remove); err != nil {
		return err
	}
	leave := func(string) error { return nil }
	err = errors.Join(s.prune(originalsDir, s.retireBackup), s.prune(copiesDir, s.retireCopy), s.prune(keptDir, leave), s.prune(replacedDir, leave))
	for _, folder := range slices.Backward(s.record.Folders) {
		err = errors.Join(err, s.removeIfEmpty(folder))
	}

	if err == nil && len(s.record.Patches) == 0 {
		return s.remove(recordName)
	}
	return err
}
