package install

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/patch"
)

// A journal is a change that has been prepared whole. Once it is on disk, only
// renames are left, and they need no space.
type journal struct {
	header
	Steps []step `json:"steps"`
}

// A step changes one file of the game. Doing it twice does no harm.
type step struct {
	Path string `json:"path"`
	// Expect is the file that is there, if any, and Aside is where that goes.
	Expect *markedFile `json:"expect"`
	Aside  string      `json:"aside"`
	// From is the file that takes its place, if any.
	From string `json:"from"`
}

// wellFormed need only look at the paths, as checkJournal derives the other names from them.
func (j journal) wellFormed() bool {
	return !slices.ContainsFunc(j.Steps, func(s step) bool { return !filepath.IsLocal(s.Path) })
}

// A move is a rename that has been made, and that a failure takes back.
type move struct{ from, to string }

var errChanged = errors.New("was changed by another program meanwhile")

// commit makes the steps and the new record take effect together. If that
// fails, it takes them back; if that fails too, the journal stays.
func (s *session) commit(steps []step, next record) error {
	const draft = workDir + "/journal.json"
	for _, step := range steps {
		if err := s.makeFolder(path.Dir(step.Aside)); err != nil {
			return err
		}
	}

	// The journal is renamed into place, so that it is there whole or not at all.
	err := s.makeFolder(workDir)
	if err == nil {
		err = errors.Join(s.writeState(nextRecordName, &next), s.writeState(draft, &journal{Steps: steps}), s.task.Err())
	}
	s.syncFolder(workDir)
	if err == nil {
		err = s.rename(draft, journalName)
	}
	if err != nil {
		return err
	}
	s.syncFolder(patch.StateDir)

	// The rest takes no time, so it is not worth cancelling.
	s.task.Context = context.WithoutCancel(s.task.Context)
	var done []move
	for _, step := range steps {
		if err := s.apply(step, &done); err != nil {
			return s.rollBack(err, done, next.Folders)
		}
	}
	if err := s.adoptRecord(steps); err != nil {
		return s.rollBack(err, done, next.Folders)
	}
	return s.remove(journalName)
}

// moveFile renames a file, and adds that to done.
func (s *session) moveFile(from, to string, done *[]move) error {
	if err := s.makeFolder(path.Dir(to)); err != nil {
		return err
	}
	if err := s.rename(from, to); err != nil {
		return err
	}

	*done = append(*done, move{from, to})
	delete(s.marks, to)
	return nil
}

// apply takes one step, and adds the renames that it makes to done.
func (s *session) apply(step step, done *[]move) error {
	// A step whose new file has moved on was taken before.
	if step.From != "" && !s.exists(step.From) {
		return nil
	}

	now, err := s.read(step.Path)
	switch {
	case err != nil || now == nil:
		// There is nothing to set aside.
	case step.Expect == nil || !now.isStill(*step.Expect):
		err = fmt.Errorf("%s %w", s.where(step.Path), errChanged)
	case step.Aside == backupOf(step.Path) && s.exists(step.Aside):
		// The backup of an earlier release of the game must not be overwritten.
		var kept string
		kept, err = s.keepUnlessBack(step.Aside)
		if kept != "" {
			*done = append(*done, move{step.Aside, kept})
		}
		if err == nil {
			err = s.moveFile(step.Path, step.Aside, done)
		}
	default:
		err = s.moveFile(step.Path, step.Aside, done)
	}

	if err == nil && step.From != "" {
		err = s.moveFile(step.From, step.Path, done)
	}
	return err
}

// adoptRecord puts the new record in place, once the renames of the steps are safe on disk.
func (s *session) adoptRecord(steps []step) error {
	if !s.exists(nextRecordName) {
		return nil
	}

	var folders []string
	for _, step := range steps {
		folders = append(folders, path.Dir(step.Path), path.Dir(step.Aside))
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		s.syncFolder(folder)
	}

	defer s.syncFolder(patch.StateDir)
	return s.rename(nextRecordName, recordName)
}

// rollBack takes back the moves after a failure, and says how the game stands.
func (s *session) rollBack(cause error, done []move, folders []string) error {
	var err error
	for _, m := range slices.Backward(done) {
		if err == nil {
			err = s.rename(m.to, m.from)
		}
	}
	for _, folder := range slices.Backward(folders) {
		if err == nil {
			err = s.removeIfEmpty(folder)
		}
	}
	if err == nil {
		err = s.remove(journalName)
	}

	if err != nil {
		return errors.Join(cause, err, remedy.FinishPatch.Errorf("no file is lost, but the game is half changed"))
	}
	return errors.Join(cause, errors.New("the game is as it was"))
}

// recover finishes the journal of a command that was cut off. A file that the
// store has replaced since stays as it is.
func (s *session) recover() error {
	if s.journal == nil {
		return nil
	}
	s.task.Warnf("an earlier patch command was cut off; finishing its work first")

	// The record goes in last. If it is in, every step has been taken.
	if s.next == nil {
		return s.remove(journalName)
	}

	for _, step := range s.journal.Steps {
		err := s.apply(step, new([]move))
		if errors.Is(err, errChanged) {
			s.task.Warnf("%v, and is left alone", err)
		} else if err != nil {
			return err
		}
	}

	if err := s.adoptRecord(s.journal.Steps); err != nil {
		return err
	}
	clear(s.marks)
	return s.remove(journalName)
}
