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
	// Winner settles conflicts with installed patches. Without one, Install
	// returns them as an error of the type Conflicts.
	Winner Winner
}

// A target is a file of the patch, and where its original lies.
type target struct {
	patch.File
	path     string       // It is spelt as in the game's folder.
	now      *hashedFile  // It is nil if no file is there.
	pristine string       // It is path, or that of the backup, or empty for an added file.
	kept     *patchedFile // It is set if the file is patched already.
}

// An installer puts one patch into a game.
type installer struct {
	*session
	patch     *patch.Patch
	earlier   installedPatch    // This is the same patch, in any version.
	originals map[string]string // It maps the patch's paths to the pristine files on disk.
	steps     []step
}

// Install installs, repairs or updates a patch.
func Install(t task.Task, dir string, p *patch.Patch, o Options) (Installed, error) {
	result := Installed{Name: p.Name, Version: p.Version, Written: []string{}, Kept: []string{}, Restored: []string{}, LastStep: p.LastStep()}
	if !holdsState(dir) && !looksRight(dir, p.Manifest) {
		if _, err := os.Stat(dir); err != nil {
			return result, err
		}
		wanted := wantedFiles(p.Manifest)
		if len(wanted) > 0 {
			return result, fmt.Errorf("%s has no %s, so it is not the folder of the game that this patch is for", dir, wanted[0].Path)
		}
	}

	err := inSession(t, dir, func(s *session) error {
		in := &installer{session: s, patch: p, originals: map[string]string{}}
		return in.run(o, &result)
	})
	return result, err
}

// run checks the game, prepares the new files, and swaps them in.
func (in *installer) run(o Options, result *Installed) error {
	next := record{Folders: in.record.Folders}
	for _, other := range in.record.Patches {
		shared := overlap(other, in.patch.Manifest)
		if strings.EqualFold(other.Name, in.patch.Name) {
			in.earlier = other
		} else if shared != "" {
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

	this := installedPatch{Name: in.patch.Name, Version: in.patch.Version, Needs: needs}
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

	// The files that only the earlier version changed go back to how they were.
	var removed Removed
	for _, f := range in.earlier.Files {
		if this.file(f.Path) == nil {
			in.steps, err = in.undo(f, in.steps, &removed)
			if err != nil {
				return err
			}
		}
	}
	result.Restored = slices.Concat(result.Restored, removed.Restored, removed.Deleted)

	next.Patches = append(next.Patches, this)
	return in.commit(in.steps, next)
}

// overlap returns a file that one patch changes and the other changes or builds on.
func overlap(other installedPatch, m patch.Manifest) string {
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

// isPatchedAs reports whether an earlier install has left just the file that is wanted.
func (t target) isPatchedAs(was *patchedFile) bool {
	return was != nil && was.Recipe == t.After.SHA256 && t.now.is(&was.After) && t.pristine != t.path
}

// examine checks the game's version, and finds each pristine file.
func (in *installer) examine() (targets []target, needs []patch.Need, err error) {
	var errs []error
	for _, f := range in.patch.Files {
		target, err := in.findPristine(f.Path, f.Before)
		target.File = f
		was := in.earlier.file(f.Path)
		if err == nil && target.isPatchedAs(was) {
			target.kept = was
		}
		targets, errs = append(targets, target), append(errs, err)
	}

	for _, need := range in.patch.Needs {
		target, err := in.findPristine(need.Path, &need.Hash)
		needs, errs = append(needs, patch.Need{Path: target.path, Hash: need.Hash}), append(errs, err)
	}

	if err := errors.Join(errs...); err != nil {
		return nil, nil, errors.Join(err, errors.New("nothing was changed; let the store verify the game's files, which removes other mods, or get the patch for this version of the game"))
	}
	return targets, needs, nil
}

// findPristine returns where the file with the hash before lies: in its place, or among
// the backups while its place holds our own work or nothing.
func (in *installer) findPristine(name string, before *patch.Hash) (t target, err error) {
	t.path, err = in.spellingOf(name)
	if err != nil {
		return t, err
	}
	t.now, err = in.read(t.path)
	if err != nil {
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
		}
		if backup.is(before) {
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
	free, err := freeSpace(in.root.Name())
	if err == nil && free < needed {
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

	err := in.create(staged, func(f *os.File) (err error) {
		file.After, err = in.patch.Build(in.task, t.File, in.originalOf, f)
		if err == nil {
			in.copyMode(f, t)
		}
		return err
	})
	if err != nil {
		return file, errors.Join(fmt.Errorf("cannot make the new %s: %w", t.path, err), errors.New("nothing was changed"))
	}

	if in.startsAsProgram(staged) {
		if err := consent.ask([]string{t.path}); err != nil {
			return file, err
		}
	}
	file.Stamp = digest.StampOf(in.where(staged))

	// An original is saved, while our own earlier work is thrown away.
	aside := trashName(len(in.steps))
	if t.pristine == t.path {
		aside = backupOf(t.path)
	}
	in.steps = append(in.steps, step{Path: t.path, Expect: t.now, Aside: aside, From: staged})
	return file, nil
}

func (in *installer) originalOf(path string) string { return in.originals[path] }

// copyMode gives the new file the permissions of the original.
func (in *installer) copyMode(f *os.File, t target) {
	info, err := in.root.Stat(t.pristine)
	if err == nil {
		_ = f.Chmod(info.Mode().Perm()) // The SD cards of handhelds have no permissions.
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
