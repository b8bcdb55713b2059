// Package install puts patches into a game's folder and takes them out again,
// so that no failure loses the player's files. docs/installing.md says how.
package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/digest"
	"github.com/vnkit/vnkit/internal/names"
	"github.com/vnkit/vnkit/internal/patch"
)

// version is that of the record and of the journal.
const version = 1

// What lies in a game's folder while it has a patch.
const (
	lockName     = patch.StateDir + "/lock"
	recordName   = patch.StateDir + "/installed.json"
	journalName  = patch.StateDir + "/journal.json"
	originalsDir = patch.StateDir + "/originals"
	// workDir is worth nothing unless there is a journal.
	workDir        = patch.StateDir + "/work"
	nextRecordName = workDir + "/installed.json"
)

func backupOf(path string) string { return originalsDir + "/" + path }

// A record lists the installed patches.
type record struct {
	Version int         `json:"version"`
	Patches []installed `json:"patches"`
	// Folders were made for files that a patch adds.
	Folders []string `json:"folders,omitempty"`
}

type installed struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Files   []patchedFile `json:"files"`
	Needs   []patch.Need  `json:"needs,omitempty"`
}

type patchedFile struct {
	Path   string      `json:"path"`
	Before *patch.Hash `json:"before"` // nil for a file that the patch adds
	After  patch.Hash  `json:"after"`
	// Recipe is the hash that the patch expected, which another compressor misses.
	Recipe string       `json:"recipe"`
	Stamp  digest.Stamp `json:"stamp"`
}

func (p installed) file(path string) *patchedFile {
	if i := slices.IndexFunc(p.Files, func(f patchedFile) bool { return names.Fold(f.Path) == names.Fold(path) }); i >= 0 {
		return &p.Files[i]
	}
	return nil
}

func (r record) paths() []string {
	paths := slices.Clone(r.Folders)
	for _, p := range r.Patches {
		for _, f := range p.Files {
			paths = append(paths, f.Path)
		}
		for _, need := range p.Needs {
			paths = append(paths, need.Path)
		}
	}
	return paths
}

// readState reads the record or the journal. A file that is not there is no error.
func (d *disk) readState(name string, into interface{ paths() []string }) (found bool, err error) {
	data, err := d.root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	var versioned struct{ Version int }
	if err = json.Unmarshal(data, &versioned); err == nil && versioned.Version > version {
		return false, fmt.Errorf("%s has version %d, and this vnkit reads up to %d; use a newer vnkit", d.where(name), versioned.Version, version)
	}
	if err != nil || versioned.Version == 0 || json.Unmarshal(data, into) != nil || slices.ContainsFunc(into.paths(), func(path string) bool { return !filepath.IsLocal(path) }) {
		return false, fmt.Errorf("%s is damaged, so nothing is changed; the game's own files are in %s: move them back, or let the store verify the game, and then delete %s",
			d.where(name), d.where(originalsDir), d.where(patch.StateDir))
	}
	return true, nil
}
