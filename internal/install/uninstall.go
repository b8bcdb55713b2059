package install

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Uninstall removes the patch of that name or, with none, every patch.
func Uninstall(t task.Task, dir, name string) (Removed, error) {
	result := Removed{Names: []string{}, Restored: []string{}, Deleted: []string{}, Left: []string{}}
	dir = patchedFolder(dir)
	if !holdsState(dir) {
		_, err := os.Stat(dir)
		return result, err
	}

	err := inSession(t, dir, func(s *session) error {
		next := record{Folders: s.record.Folders}
		var steps []step
		var errs []error
		for _, p := range s.record.Patches {
			if name != "" && !strings.EqualFold(p.Name, name) {
				next.Patches = append(next.Patches, p)
				continue
			}

			result.Names = append(result.Names, p.Name)
			for _, f := range p.Files {
				var err error
				steps, err = s.undo(f, steps, &result)
				errs = append(errs, err)
			}
		}

		err := errors.Join(errs...)
		switch {
		case err != nil:
			return errors.Join(err, errors.New("nothing was changed"))
		case len(result.Names) == 0 && len(next.Patches) > 0:
			return remedy.ListPatches.Errorf("no patch named %q is installed", name)
		case len(result.Names) == 0:
			return s.checkUnrecorded()
		}
		return s.commit(steps, next)
	})
	return result, err
}

// undo adds the step that takes a patched file out, if it is still ours.
func (s *session) undo(f patchedFile, steps []step, result *Removed) ([]step, error) {
	path, err := s.spellingOf(f.Path)
	if err != nil {
		return steps, err
	}

	now, err := s.read(path)
	switch {
	case err != nil || now.is(f.Before):
		return steps, err
	case now != nil && !now.is(&f.After):
		result.Left = append(result.Left, path)
		s.task.Warnf("%s has been updated since the patch went in, and is left as it is; if the store did not do that, let it verify the game", s.where(path))
		return steps, nil
	case f.Before == nil:
		result.Deleted = append(result.Deleted, path)
		return append(steps, step{Path: path, Expect: now, Aside: trashName(len(steps))}), nil
	}

	backup, err := s.read(backupOf(f.Path))
	if err == nil && !backup.is(f.Before) {
		err = fmt.Errorf("the backup of %s is missing or damaged; let the store verify the game's files, and then uninstall again", s.where(path))
	}
	result.Restored = append(result.Restored, path)
	return append(steps, step{Path: path, Expect: now, Aside: trashName(len(steps)), From: backupOf(f.Path)}), err
}
