package install

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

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
	Expect *seen  `json:"expect"`
	Aside  string `json:"aside"`
	// From is the file that takes its place, if any.
	From string `json:"from"`
}

// wellFormed need only look at the paths, as checkJournal derives the other names from them.
func (j journal) wellFormed() bool {
	return !slices.ContainsFunc(j.Steps, func(s step) bool { return !filepath.IsLocal(s.Path) })
}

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
	err := s.makeFolder(workDir)
	if err == nil {
		err = errors.Join(s.writeState(nextRecordName, &next), s.writeState(draft, &journal{Steps: steps}), s.t.Err())
	}
	if s.syncFolder(workDir); err == nil {
		err = s.rename(draft, journalName)
	}
	if err != nil {
		return err
	}
	s.syncFolder(patch.StateDir)
	s.t.Context = context.WithoutCancel(s.t.Context) // the rest takes no time
	var done [][2]string
	for i := 0; i < len(steps) && err == nil; i++ {
		err = s.apply(steps[i], &done)
	}
	if err == nil {
		err = s.adoptRecord(steps)
	}
	if err != nil {
		return s.rollBack(err, done, next.Folders)
	}
	return s.remove(journalName)
}

// apply adds the renames that it makes to done.
func (s *session) apply(step step, done *[][2]string) error {
	move := func(from, to string) error {
		err := s.makeFolder(path.Dir(to))
		if err == nil {
			err = s.rename(from, to)
		}
		if err == nil {
			*done = append(*done, [2]string{from, to})
			delete(s.hashes, to)
		}
		return err
	}
	if step.From != "" && !s.exists(step.From) {
		return nil
	}
	now, err := s.read(step.Path)
	switch {
	case err != nil || now == nil:
	case step.Expect == nil || now.Hash != step.Expect.Hash:
		err = fmt.Errorf("%s %w", s.where(step.Path), errChanged)
	case step.Aside == backupOf(step.Path) && s.exists(step.Aside):
		// The backup of an earlier release of the game must not be overwritten.
		var kept string
		kept, err = s.keepUnlessBack(step.Aside)
		if kept != "" {
			*done = append(*done, [2]string{step.Aside, kept})
		}
		if err == nil {
			err = move(step.Path, step.Aside)
		}
	default:
		err = move(step.Path, step.Aside)
	}
	if err == nil && step.From != "" {
		err = move(step.From, step.Path)
	}
	return err
}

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

func (s *session) rollBack(cause error, done [][2]string, folders []string) error {
	var err error
	for i := len(done) - 1; i >= 0 && err == nil; i-- {
		err = s.rename(done[i][1], done[i][0])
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
		return errors.Join(cause, err, errors.New(`no file is lost, but the game is half changed; "vnkit patch install" or "vnkit patch uninstall" finishes the work`))
	}
	return errors.Join(cause, errors.New("the game is as it was"))
}

// recover finishes the journal of a command that was cut off. A file that the
// store has replaced since stays as it is.
func (s *session) recover() error {
	if s.journal == nil {
		return nil
	}
	s.t.Warnf("an earlier patch command was cut off; finishing its work first")
	if s.next == nil { // The record goes in last, so every step has been taken.
		return s.remove(journalName)
	}
	for _, step := range s.journal.Steps {
		if err := s.apply(step, new([][2]string)); errors.Is(err, errChanged) {
			s.t.Warnf("%v, and is left alone", err)
		} else if err != nil {
			return err
		}
	}
	if err := s.adoptRecord(s.journal.Steps); err != nil {
		return err
	}
	clear(s.hashes)
	return s.remove(journalName)
}
