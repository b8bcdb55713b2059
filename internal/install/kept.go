package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
)

// keptIn lists the kept originals of the game in dir.
func keptIn(dir string) (kept []KeptOriginal) {
	top, _ := filepath.Abs(filepath.Join(dir, keptDir))
	_ = fs.WalkDir(os.DirFS(top), ".", func(id string, entry fs.DirEntry, err error) error {
		_, gamePath, inFolder := strings.Cut(id, "/")
		if err != nil || !inFolder || !entry.Type().IsRegular() {
			return nil
		}

		info, err := entry.Info()
		if err == nil {
			kept = append(kept, KeptOriginal{id, gamePath, filepath.Join(top, id), info.Size()})
		}
		return nil
	})
	return kept
}

// shelfFor returns a name below a folder for a file of the game, which is now
// at name. The mark in it keeps the versions of one file apart.
func (d *disk) shelfFor(folder, gamePath, name string) (string, error) {
	f, err := d.read(name)
	if err != nil {
		return "", err
	}

	marked := (f.Sample + f.SHA256)[:16]
	shelf := path.Join(folder, marked, gamePath)
	for n := 2; d.exists(shelf); n++ {
		same, err := d.sameBytes(name, shelf)
		if same || err != nil {
			return shelf, err
		}
		shelf = path.Join(folder, marked+"-"+strconv.Itoa(n), gamePath)
	}
	return shelf, nil
}

// Restore puts kept originals back: those with these IDs or paths or, with none,
// all. A file that is in the way is not deleted, but set aside in its turn.
func Restore(t task.Task, dir string, which ...string) (PutBack, error) {
	result := PutBack{Restored: listed(), Replaced: listed()}
	dir = patchedFolder(dir)
	if !holdsState(dir) && len(which) == 0 {
		_, err := os.Stat(dir)
		return result, err
	}

	err := inSession(t, dir, func(s *session) error {
		chosen, err := choose(keptIn(dir), which)
		if err := errors.Join(err, s.checkUnrecorded()); err != nil || len(chosen) == 0 {
			return err
		}

		var steps []step
		for _, kept := range chosen {
			step, err := s.stepBack(kept)
			if err != nil {
				return errors.Join(err, errUnchanged)
			}
			steps = append(steps, step)
		}
		if err := s.commit(steps, record{Patches: s.record.Patches, Folders: s.record.Folders}); err != nil {
			return err
		}

		for _, step := range steps {
			result.Restored = append(result.Restored, step.Path)
			if step.Expect != nil {
				result.Replaced = append(result.Replaced, s.where(step.Aside))
			}
		}
		return nil
	})
	return result, err
}

// choose returns the kept originals that which names, at most one for each path.
func choose(kept []KeptOriginal, which []string) (chosen []KeptOriginal, err error) {
	isNamed := func(k KeptOriginal, name string) bool {
		name = filepath.ToSlash(name)
		return name == k.ID || name == filepath.ToSlash(k.Where) || names.Fold(name) == names.Fold(k.Path)
	}

	for _, name := range which {
		if !slices.ContainsFunc(kept, func(k KeptOriginal) bool { return isNamed(k, name) }) {
			return nil, fmt.Errorf("no original is kept as %s", name)
		}
	}

	taken := map[string]string{}
	for _, k := range kept {
		if len(which) > 0 && !slices.ContainsFunc(which, func(name string) bool { return isNamed(k, name) }) {
			continue
		}
		if other, ok := taken[names.Fold(k.Path)]; ok {
			return nil, fmt.Errorf("several originals of %s are kept; name one, such as %s or %s", k.Path, other, k.ID)
		}
		chosen, taken[names.Fold(k.Path)] = append(chosen, k), k.ID
	}
	return chosen, nil
}

// stepBack plans the way of a kept original into the game.
func (s *session) stepBack(kept KeptOriginal) (back step, err error) {
	for _, p := range s.record.Patches {
		if p.file(kept.Path) != nil {
			return back, fmt.Errorf("the patch %q is installed in %s; uninstall it first", p.Name, kept.Path)
		}
	}

	back = step{From: keptDir + "/" + kept.ID, Aside: replacedDir + "/none"}
	back.Path, err = s.spellingOf(kept.Path)
	if err == nil {
		back.Expect, err = s.read(back.Path)
	}
	if err == nil && back.Expect != nil {
		back.Aside, err = s.shelfFor(replacedDir, back.Path, back.Path)
	}
	return back, err
}

// putsBack reports whether a step is one of Restore, which deletes nothing.
func (s step) putsBack() bool {
	below := func(folder, name string) bool { return fs.ValidPath(name) && strings.HasPrefix(name, folder+"/") }
	return below(keptDir, s.From) && below(replacedDir, s.Aside)
}
