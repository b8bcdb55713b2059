package install

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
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
	backup, backupErr := d.read(name)
	now, err := d.read(gamePath)
	if backupErr != nil || err != nil || backup == nil || now.is(&backup.Hash) {
		return "", errors.Join(backupErr, err)
	}

	// The hash keeps the originals of several releases of the game apart.
	kept = path.Join(keptDir, backup.SHA256[:16], gamePath)
	if err := d.makeFolder(path.Dir(kept)); err != nil {
		return "", err
	}
	if err := d.rename(name, kept); err != nil {
		return "", err
	}

	delete(d.hashes, name)
	d.task.Warnf("the earlier original of %s is kept as %s; delete it if you do not need it", gamePath, d.where(kept))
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

// checkUnrecorded tells of backups whose record someone has deleted.
func (s *session) checkUnrecorded() error {
	if !s.hasRecord && s.journal == nil && len(s.backedUpPaths()) > 0 {
		return fmt.Errorf("%s holds backups, but the list of patches is gone; move them back into the game's folder, or let the store verify the game and delete them", s.where(originalsDir))
	}
	return nil
}
