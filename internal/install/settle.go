package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
)

var errUnchanged = errors.New("nothing was changed")

// A settlement makes the game its originals plus the layers of a survey. Every
// command that changes a patched game is one.
type settlement struct {
	*survey
	steps []step
	next  record
	files map[*place]patchedFile // the places that the next record has

	written, kept, restored, deleted, left []string
	// unfit names the patches that are not whole afterwards.
	unfit []string
}

// settle prepares the files that differ from the stacked survey, and swaps them in.
func (v *survey) settle() (*settlement, error) {
	s := &settlement{survey: v, next: record{Folders: v.record.Folders}, files: map[*place]patchedFile{}}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(err, errUnchanged)
	}

	v.originals.Close()
	return s, v.commit(s.steps, s.next)
}

func (s *settlement) prepare() error {
	places, err := s.placesInPlay()
	if err != nil {
		return err
	}
	if err := s.checkSpace(s.room(places)); err != nil {
		return err
	}

	for _, at := range places {
		if err := s.settlePlace(at); err != nil {
			return err
		}
	}

	for _, l := range s.layers {
		if err := s.saveCopy(l); err != nil {
			return err
		}
		s.next.Patches = append(s.next.Patches, s.recordOf(l, places))
	}

	for _, at := range places {
		if err := s.noteIfLeft(at); err != nil {
			return err
		}
	}
	return nil
}

// placesInPlay lists those that are patched or should be, in the order of their
// paths. It leaves out the files of a patch that the game has no copy of.
func (s *settlement) placesInPlay() (places []*place, err error) {
	holders := map[string]int{}
	for _, p := range s.record.Patches {
		for _, f := range p.Files {
			holders[names.Fold(f.Path)]++
		}
	}

	pinned := map[string]bool{}
	for _, l := range s.layers {
		if l.patch != nil {
			continue
		}
		for _, f := range l.Files {
			key := names.Fold(f.Path)
			if at := s.places[key]; holders[key] > 1 || at != nil && len(at.changes) > 0 {
				return nil, fmt.Errorf("%s cannot be made anew, as the game has no sound copy of the patch %q; install that again from its file, or uninstall it", f.Path, l.Name)
			}
			pinned[key] = true
		}
	}

	var errs []error
	for _, f := range s.record.files() {
		if !pinned[names.Fold(f.Path)] {
			_, err := s.place(f.Path)
			errs = append(errs, err)
		}
	}

	for _, key := range slices.Sorted(maps.Keys(s.places)) {
		if at := s.places[key]; !pinned[key] && (at.was != nil || len(at.changes) > 0) {
			places = append(places, at)
		}
	}
	return places, errors.Join(errs...)
}

// room returns about the most bytes that the settlement writes.
func (s *settlement) room(places []*place) (room int64) {
	for _, l := range s.layers {
		if l.unsaved {
			room += l.patch.DeltaSize()
		}
	}

	for _, at := range places {
		if len(at.changes) > 0 && !at.isSettled() {
			var size int64
			if at.original != nil {
				size = at.original.Size
			}
			room += patch.Room(size, at.changes)
		}
	}
	return room
}

// freeSpace is a variable so that a test can fill the disk.
var freeSpace = diskFree

func (d *disk) checkSpace(room int64) error {
	const forRecords = 1 << 20
	needed := room + forRecords

	// Some network drives cannot tell; a full disk is survived in any case.
	free, err := freeSpace(d.root.Name())
	if err == nil && room > 0 && free < needed {
		return NoSpace.errorf("this needs %d MB of free space on the drive of %s, which has %d MB", needed/1e6+1, d.root.Name(), free/1e6)
	}
	return nil
}

// settlePlace plans the step, if any, that gives a place the file it should have.
func (s *settlement) settlePlace(at *place) error {
	switch {
	case len(at.changes) > 0 && at.isSettled():
		file := *at.was
		file.Stamp = at.now.Stamp
		s.files[at], s.kept = file, append(s.kept, at.path)
	case len(at.changes) > 0:
		return s.stage(at)
	case at.isForeign():
		// What the store or the player has put there stays.
	case at.was.Before == nil:
		s.deleted = append(s.deleted, at.path)
		s.steps = append(s.steps, step{Path: at.path, Expect: at.now, Aside: trashName(len(s.steps))})
	default:
		s.restored = append(s.restored, at.path)
		s.steps = append(s.steps, step{Path: at.path, Expect: at.now, Aside: trashName(len(s.steps)), From: at.pristine})
	}
	return nil
}

// stage builds and verifies a file beside the game, and plans its way in.
func (s *settlement) stage(at *place) error {
	if err := s.makeFolder(workDir); err != nil {
		return err
	}

	staged := stagedName(len(s.steps))
	var difference string
	err := s.create(staged, func(f *os.File) (err error) {
		difference, err = s.originals.Build(at.changes, f)
		s.copyMode(f, at.pristine)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot make the new %s: %w", at.path, err)
	}

	built, err := s.read(staged)
	if err != nil {
		return err
	}

	file := patchedFile{Path: at.path, Before: at.original.recorded(), After: *built.recorded(), Recipe: patch.Digest(at.changes), Stamp: built.Stamp}
	if built.Sample != "" {
		file.Difference = difference
	}

	// An original is saved, while our own earlier work is thrown away.
	aside := trashName(len(s.steps))
	if at.pristine == at.path {
		aside = backupOf(at.path)
	} else if at.pristine != "" {
		file.Path = at.was.Path // The backup is spelt so.
	}

	s.steps = append(s.steps, step{Path: at.path, Expect: at.now, Aside: aside, From: staged})
	s.files[at], s.written = file, append(s.written, at.path)
	s.next.Folders = s.withNewFolders(s.next.Folders, at.path)
	return nil
}

// copyMode gives a new file the permissions of the original, if there is one.
func (d *disk) copyMode(f *os.File, original string) {
	info, err := d.root.Stat(original)
	if err == nil {
		_ = f.Chmod(info.Mode().Perm()) // The SD cards of handhelds have no permissions.
	}
}

// withNewFolders adds the folders above name that do not exist, outermost first.
func (d *disk) withNewFolders(folders []string, name string) []string {
	parent := path.Dir(name)
	if d.exists(parent) || slices.Contains(folders, parent) {
		return folders
	}
	return append(slices.Clip(d.withNewFolders(folders, parent)), parent)
}

// saveCopy keeps a patch in the game, so that its files can be made anew. A
// copy that no record names is tidied away.
func (s *settlement) saveCopy(l *layer) error {
	if !l.unsaved {
		return nil
	}
	if err := errors.Join(s.makeFolder(workDir), s.makeFolder(copiesDir)); err != nil {
		return err
	}

	draft := workDir + "/" + l.ID
	if err := s.create(draft, func(f *os.File) error { return l.patch.Save(f) }); err != nil {
		return err
	}

	defer s.syncFolder(copiesDir)
	return s.rename(draft, copyOf(l.ID))
}

// recordOf returns what the next record says of a patch, and warns if that is not whole.
func (s *settlement) recordOf(l *layer, places []*place) installedPatch {
	if l.patch == nil {
		return l.installedPatch
	}

	had := map[string]bool{}
	for _, f := range l.Files {
		had[names.Fold(f.Path)] = true
	}

	p := l.installedPatch
	p.Files, p.Needs = []patchedFile{}, l.rests
	problems := l.problems()
	for _, at := range places {
		switch {
		case slices.ContainsFunc(at.changes, func(c patch.Change) bool { return c.Patch == l.patch }):
			p.Files = append(p.Files, s.files[at])
		case len(at.changes) == 0 && at.isForeign() && had[names.Fold(at.path)] && l.wants(at):
			// The backup stays in use, for the case that the player deletes the file.
			s.files[at] = *at.was
			p.Files = append(p.Files, *at.was)
			if len(l.misfits) == 0 {
				problems = append(problems, at.path+" has been replaced")
			}
		}
	}

	if len(problems) > 0 {
		s.unfit = append(s.unfit, l.Name)
		s.task.Warnf("a part of the patch %q no longer fits the game, and is left out: %s", l.Name, task.FirstFew(problems))
	}
	return p
}

// wants reports whether the patch has a part for a place that cannot go in.
func (l *layer) wants(at *place) bool {
	return slices.ContainsFunc(l.patch.Files, func(f patch.File) bool {
		part, fits := l.parts[f.Path]
		return (!fits || len(part.Blocked) > 0) && names.Fold(f.Path) == names.Fold(at.path)
	})
}

// noteIfLeft tells of a file that leaves the record without its original coming back.
func (s *settlement) noteIfLeft(at *place) error {
	if _, recorded := s.files[at]; recorded {
		return nil
	}

	updated, err := s.isUpdated(at)
	if updated {
		s.left = append(s.left, at.path)
		s.task.Warnf("%s has been updated since the patch went in, and is left as it is; if the store did not do that, it may still hold some of the patch", s.where(at.path))
	}
	return err
}

// listed returns a list that JSON shows as one even if it is empty.
func listed(lists ...[]string) []string { return append([]string{}, slices.Concat(lists...)...) }
