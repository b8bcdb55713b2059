package install

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
)

// Options tune Install.
type Options struct {
	// Allow asks the player whether the patch may add or change these programs.
	// Nil means no.
	Allow func(programs []string) bool
}

// Installed says what Install did, by path.
type Installed struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Written  []string `json:"written"`
	Kept     []string `json:"kept"`     // were patched already
	Restored []string `json:"restored"` // only an earlier version changed them
}

// A target is a file of the patch, and where its original lies.
type target struct {
	patch.File
	path     string // as the folder spells it
	now      *seen
	pristine string
	kept     *patchedFile
}

type installer struct {
	*session
	patch     *patch.Patch
	earlier   installed         // the same patch, in any version
	originals map[string]string // on disk, by the patch's path
	steps     []step
}

// Install installs, repairs or updates a patch.
func Install(t task.Task, dir string, p *patch.Patch, o Options) (Installed, error) {
	result := Installed{Name: p.Name, Version: p.Version, Written: []string{}, Kept: []string{}, Restored: []string{}}
	if !holdsState(dir) && !looksRight(dir, p.Manifest) {
		if _, err := os.Stat(dir); err != nil {
			return result, err
		}
		if wanted := wantedFiles(p.Manifest); len(wanted) > 0 {
			return result, fmt.Errorf("%s has no %s, so it is not the folder of the game that this patch is for", dir, wanted[0].Path)
		}
	}
	err := inSession(t, dir, func(s *session) error {
		in := &installer{session: s, patch: p, originals: map[string]string{}}
		return in.run(o, &result)
	})
	return result, err
}

func (in *installer) run(o Options, result *Installed) error {
	next := record{Folders: in.record.Folders}
	for _, other := range in.record.Patches {
		if strings.EqualFold(other.Name, in.patch.Name) {
			in.earlier = other
		} else if shared := overlap(other, in.patch.Manifest); shared != "" {
			return fmt.Errorf("the patch %q is installed, and it touches %s as this one does; uninstall it first", other.Name, shared)
		} else {
			next.Patches = append(next.Patches, other)
		}
	}
	targets, needs, err := in.examine()
	if err != nil {
		return err
	}
	consent := &consent{allow: o.Allow}
	if err := errors.Join(in.checkSpace(targets), consent.ask(in.programsAmong(targets))); err != nil {
		return err
	}
	this := installed{Name: in.patch.Name, Version: in.patch.Version, Needs: needs}
	for _, target := range targets {
		if target.kept != nil {
			this.Files, result.Kept = append(this.Files, *target.kept), append(result.Kept, target.path)
			continue
		}
		file, err := in.stage(target, consent)
		if err != nil {
			return err
		}
		this.Files, result.Written = append(this.Files, file), append(result.Written, target.path)
		next.Folders = in.withNewFolders(next.Folders, target.path)
	}
	var removed Removed
	for _, f := range in.earlier.Files {
		if this.file(f.Path) == nil {
			if in.steps, err = in.undo(f, in.steps, &removed); err != nil {
				return err
			}
		}
	}
	result.Restored = slices.Concat(result.Restored, removed.Restored, removed.Deleted)
	next.Patches = append(next.Patches, this)
	return in.commit(in.steps, next)
}

// overlap returns a file that one patch changes and the other changes or builds on.
func overlap(other installed, m patch.Manifest) string {
	for _, f := range m.Files {
		if other.file(f.Path) != nil || slices.ContainsFunc(other.Needs, func(need patch.Need) bool { return names.Fold(need.Path) == names.Fold(f.Path) }) {
			return f.Path
		}
	}
	for _, need := range m.Needs {
		if other.file(need.Path) != nil {
			return need.Path
		}
	}
	return ""
}

// examine checks the game's version, and finds each pristine file.
func (in *installer) examine() (targets []target, needs []patch.Need, err error) {
	var errs []error
	for _, f := range in.patch.Files {
		target, err := in.find(f.Path, f.Before)
		target.File = f
		if was := in.earlier.file(f.Path); err == nil && was != nil && was.Recipe == f.After.SHA256 && target.now.is(&was.After) && target.pristine != target.path {
			target.kept = was
		}
		targets, errs = append(targets, target), append(errs, err)
	}
	for _, need := range in.patch.Needs {
		target, err := in.find(need.Path, &need.Hash)
		needs, errs = append(needs, patch.Need{Path: target.path, Hash: need.Hash}), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, errors.Join(err, errors.New("nothing was changed; let the store verify the game's files, which removes other mods, or get the patch for this version of the game"))
	}
	return targets, needs, nil
}

// find returns where the file with the hash before lies: in its place, or among
// the backups while its place holds our own work or nothing.
func (in *installer) find(name string, before *patch.Hash) (t target, err error) {
	if t.path, err = in.spell(name); err != nil {
		return t, err
	}
	if t.now, err = in.read(t.path); err != nil {
		return t, err
	}
	was := in.earlier.file(name)
	ours := was != nil && (t.now == nil || t.now.is(&was.After))
	switch {
	case before == nil && (t.now == nil || ours && was.Before == nil):
		return t, nil
	case before == nil:
		return t, fmt.Errorf("%s is there already, and the patch would add a file of that name", in.where(t.path))
	case t.now.is(before):
		t.pristine = t.path
	case ours:
		backup, err := in.read(backupOf(was.Path))
		if err != nil {
			return t, err
		}
		if !backup.is(was.Before) {
			return t, fmt.Errorf("the backup of %s is missing or damaged", in.where(t.path))
		} else if backup.is(before) {
			t.pristine = backupOf(was.Path)
		}
	case t.now == nil:
		return t, fmt.Errorf("%s is missing", in.where(t.path))
	}
	if t.pristine == "" {
		return t, fmt.Errorf("%s is not the version that the patch was made for", in.where(t.path))
	}
	in.originals[name] = in.where(t.pristine)
	return t, nil
}

// freeSpace is a variable so that a test can fill the disk.
var freeSpace = diskFree

func (in *installer) checkSpace(targets []target) error {
	const forRecords = 1 << 20
	needed := int64(forRecords)
	for _, target := range targets {
		if target.kept == nil {
			needed += patch.Room(target.File)
		}
	}
	// Some network drives cannot tell; a full disk is survived in any case.
	if free, err := freeSpace(in.root.Name()); err == nil && free < needed {
		return fmt.Errorf("the patch needs %d MB of free space on the drive of %s, which has %d MB; nothing was changed", needed/1e6+1, in.root.Name(), free/1e6)
	}
	return nil
}

// stage builds and verifies a file beside the game, and plans its way in.
func (in *installer) stage(t target, consent *consent) (patchedFile, error) {
	staged := stagedName(len(in.steps))
	file := patchedFile{Path: t.path, Before: t.Before, Recipe: t.After.SHA256}
	if err := in.makeFolder(workDir); err != nil {
		return file, err
	}
	if err := in.create(staged, func(f *os.File) (err error) {
		if file.After, err = in.patch.Build(in.t, t.File, func(path string) string { return in.originals[path] }, f); err == nil {
			in.copyMode(f, t)
		}
		return err
	}); err != nil {
		return file, errors.Join(fmt.Errorf("cannot make the new %s: %w", t.path, err), errors.New("nothing was changed"))
	}
	if in.startsAsProgram(staged) {
		if err := consent.ask([]string{t.path}); err != nil {
			return file, err
		}
	}
	file.Stamp = digest.StampOf(in.where(staged))
	aside := trashName(len(in.steps))
	if t.pristine == t.path {
		aside = backupOf(t.path)
	}
	in.steps = append(in.steps, step{Path: t.path, Expect: t.now, Aside: aside, From: staged})
	return file, nil
}

func (in *installer) copyMode(f *os.File, t target) {
	if info, err := in.root.Stat(t.pristine); err == nil {
		_ = f.Chmod(info.Mode().Perm()) // the SD cards of handhelds have no permissions
	}
}

// withNewFolders adds the folders above name that do not exist, outermost first.
func (in *installer) withNewFolders(folders []string, name string) []string {
	parent := path.Dir(name)
	if in.exists(parent) || slices.Contains(folders, parent) {
		return folders
	}
	return append(slices.Clip(in.withNewFolders(folders, parent)), parent)
}
