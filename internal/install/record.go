// Package install puts patches into a game's folder and takes them out again,
// so that no failure loses the player's files. docs/installing.md says how.
package install

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/patch"
)

// These lie in a game's folder while it has a patch.
const (
	lockName     = patch.StateDir + "/lock"
	recordName   = patch.StateDir + "/installed.json"
	journalName  = patch.StateDir + "/journal.json"
	originalsDir = patch.StateDir + "/originals"
	// keptDir holds the backups that could not be put back. Only the player deletes them.
	keptDir = patch.StateDir + "/kept"
	// workDir is worth nothing unless there is a journal.
	workDir        = patch.StateDir + "/work"
	nextRecordName = workDir + "/installed.json"
)

// stagedName is where the new file of a step waits.
func stagedName(step int) string { return workDir + "/new" + strconv.Itoa(step) }

// trashName is where a step puts a file of ours that is no longer wanted.
func trashName(step int) string { return workDir + "/old" + strconv.Itoa(step) }

// A record lists the installed patches.
type record struct {
	header
	Patches []installedPatch `json:"patches"`
	// Folders were made for files that a patch adds.
	Folders []string `json:"folders,omitempty"`
}

// An installedPatch is one patch in the record.
type installedPatch struct {
	Name    string        `json:"name"`
	Version string        `json:"version"`
	Files   []patchedFile `json:"files"`
	Needs   []patch.Need  `json:"needs,omitempty"`
}

// A patchedFile is a file that an installed patch has changed or added.
type patchedFile struct {
	Path   string      `json:"path"`
	Before *patch.Hash `json:"before"` // It is nil for a file that the patch adds.
	After  patch.Hash  `json:"after"`
	// Recipe is the hash that the patch expected. It differs from After where
	// this machine compresses differently from the author's.
	Recipe string       `json:"recipe"`
	Stamp  digest.Stamp `json:"stamp"`
}

// file returns what the patch did to path, or nil.
func (p installedPatch) file(path string) *patchedFile {
	for i, f := range p.Files {
		if names.Fold(f.Path) == names.Fold(path) {
			return &p.Files[i]
		}
	}
	return nil
}

// file returns what any of the patches did to path, or nil.
func (r record) file(path string) *patchedFile {
	for _, p := range r.Patches {
		f := p.file(path)
		if f != nil {
			return f
		}
	}
	return nil
}

// claims reports whether an installed patch needs the backup of path.
func (r record) claims(path string) bool {
	f := r.file(path)
	return f != nil && f.Before != nil
}

// wellFormed reports whether every path stays inside the game's folder.
func (r record) wellFormed() bool {
	paths := slices.Clone(r.Folders)
	for _, p := range r.Patches {
		for _, f := range p.Files {
			paths = append(paths, f.Path)
		}
		for _, need := range p.Needs {
			paths = append(paths, need.Path)
		}
	}

	return !slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsLocal(path) })
}
