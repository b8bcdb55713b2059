package install

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
)

func backupOf(path string) string { return originalsDir + "/" + path }

// gamePathOf is the reverse of backupOf.
func gamePathOf(backup string) string { return strings.TrimPrefix(backup, originalsDir+"/") }

// backedUpPaths lists the files of the game that have a backup.
func (d *disk) backedUpPaths() (paths []string) {
	_ = fs.WalkDir(d.root.FS(), originalsDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, gamePathOf(name))
		}
		return nil
	})
	return paths
}

// keepUnlessBack moves a backup to keptDir, unless the game's file has the same
// bytes. It returns the new name, or "" if it moved nothing.
func (d *disk) keepUnlessBack(name string) (kept string, err error) {
	gamePath := gamePathOf(name)
	back, err := d.sameBytes(name, gamePath)
	if err != nil || back || !d.exists(name) {
		return "", err
	}

	kept, err = d.shelfFor(keptDir, gamePath, name)
	if err != nil {
		return "", err
	}
	if err := d.makeFolder(path.Dir(kept)); err != nil {
		return "", err
	}
	if err := d.rename(name, kept); err != nil {
		return "", err
	}

	delete(d.marks, name)
	d.task.Warn(remedy.RestoreOriginal.Errorf("the earlier original of %s is kept as %s, which you may delete if you do not need it", gamePath, d.where(kept)))
	return kept, nil
}

// retireBackup clears away a backup that no installed patch needs.
func (s *session) retireBackup(name string) error {
	// With no record, nothing says that a backup is spare: someone may have deleted it.
	if !s.hasRecord || s.record.claims(gamePathOf(name)) {
		return nil
	}

	if _, err := s.keepUnlessBack(name); err != nil {
		return err
	}
	return s.remove(name)
}

// retireCopy removes the copy of a patch that is not installed.
func (s *session) retireCopy(name string) error {
	if s.checkUnrecorded() != nil || slices.ContainsFunc(s.record.Patches, func(p installedPatch) bool { return copyOf(p.ID) == name }) {
		return nil
	}
	return s.remove(name)
}

// checkUnrecorded tells of backups whose record someone has deleted.
func (s *session) checkUnrecorded() error {
	if !s.hasRecord && s.journal == nil && len(s.backedUpPaths()) > 0 {
		return fmt.Errorf("%s holds backups, but the list of patches is gone; move them back into the game's folder, or let the store verify the game and delete them", s.where(originalsDir))
	}
	return nil
}
