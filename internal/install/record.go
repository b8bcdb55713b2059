// Package install puts patches into a game's folder and takes them out again,
// so that no failure loses the player's files. docs/reference/installer.md says how.
package install

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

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
	// replacedDir holds the files that were in the way of a kept original.
	replacedDir = patch.StateDir + "/replaced"
	// copiesDir holds the installed patches, from which the files are made anew.
	copiesDir = patch.StateDir + "/patches"
	// workDir is worth nothing unless there is a journal.
	workDir        = patch.StateDir + "/work"
	nextRecordName = workDir + "/installed.json"
)

// stagedName is where the new file of a step waits.
func stagedName(step int) string { return workDir + "/new" + strconv.Itoa(step) }

// trashName is where a step puts a file of ours that is no longer wanted.
func trashName(step int) string { return workDir + "/old" + strconv.Itoa(step) }

// copyOf is where the game keeps a patch.
func copyOf(id string) string { return copiesDir + "/" + id + patch.Extension }

// A record lists the installed patches. Of two in conflict, the later one wins.
type record struct {
	header
	Patches []installedPatch `json:"patches"`
	// Folders were made for files that a patch adds.
	Folders []string `json:"folders,omitempty"`

	byPath map[string]*patchedFile // It is filled on first use.
}

// An installedPatch is one patch in the record.
type installedPatch struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// ID names the game's copy of the patch. Version 1 kept none.
	ID string `json:"id,omitempty"`
	// Files holds those that have some of the patch. Patches that share a file say the same of it.
	Files []patchedFile `json:"files"`
	// Needs holds the originals in which the patch was last found to fit. In
	// version 1, it holds those that are only read.
	Needs []need `json:"needs,omitempty"`
	// Rivals names the patches whose conflicts with it were settled when it went in.
	Rivals []string `json:"rivals,omitempty"`
}

// A need is an original file that a patch rests on.
type need struct {
	Path string `json:"path"`
	mark
	Stamp digest.Stamp `json:"stamp,omitzero"`
}

// A patchedFile is a file that the installed patches have changed or added.
type patchedFile struct {
	Path   string `json:"path"`
	Before *mark  `json:"before"` // It is nil for a file that is added.
	After  mark   `json:"after"`
	// Recipe is the patch.Digest of its changes. In version 1, it is the hash
	// of the author's file.
	Recipe string       `json:"recipe"`
	Stamp  digest.Stamp `json:"stamp"`
	// Difference is the patch.Difference of a large file.
	Difference string `json:"difference,omitempty"`
}

func sameName(a, b string) bool { return strings.EqualFold(a, b) }

// file returns what the patch did to path, or nil.
func (p installedPatch) file(path string) *patchedFile {
	for i, f := range p.Files {
		if names.Fold(f.Path) == names.Fold(path) {
			return &p.Files[i]
		}
	}
	return nil
}

// file returns what the patches did to path, or nil.
func (r *record) file(path string) *patchedFile {
	if r.byPath == nil {
		r.byPath = map[string]*patchedFile{}
		for _, f := range r.files() {
			r.byPath[names.Fold(f.Path)] = f
		}
	}
	return r.byPath[names.Fold(path)]
}

// files lists each patched file once.
func (r *record) files() (files []*patchedFile) {
	seen := map[string]bool{}
	for _, p := range r.Patches {
		for i, f := range p.Files {
			if !seen[names.Fold(f.Path)] {
				files, seen[names.Fold(f.Path)] = append(files, &p.Files[i]), true
			}
		}
	}
	return files
}

// hashesLargeFiles reports whether the record knows one by its hash, as version 1 does.
func (r *record) hashesLargeFiles() bool {
	isHash := func(m *mark) bool { return m != nil && m.Size > hashedWhole && m.Sample == "" }
	return slices.ContainsFunc(r.Patches, func(p installedPatch) bool {
		return slices.ContainsFunc(p.Files, func(f patchedFile) bool { return isHash(f.Before) || isHash(&f.After) }) ||
			slices.ContainsFunc(p.Needs, func(n need) bool { return isHash(&n.mark) })
	})
}

// claims reports whether an installed patch needs the backup of path.
func (r *record) claims(path string) bool {
	f := r.file(path)
	return f != nil && f.Before != nil
}

// wellFormed reports whether every path stays inside the game's folder.
func (r *record) wellFormed() bool {
	paths := slices.Clone(r.Folders)
	for _, p := range r.Patches {
		if strings.Trim(p.ID, "0123456789abcdef") != "" {
			return false
		}
		for _, f := range p.Files {
			paths = append(paths, f.Path)
		}
		for _, need := range p.Needs {
			paths = append(paths, need.Path)
		}
	}

	return !slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsLocal(path) })
}
