package standin

import (
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An Outdated asset was made before an update of the game changed a script that
// it replaces. It is known by its content, so moving it does not mend it.
type Outdated struct {
	// Replaces is the engine's path of the script, or of the archive around it.
	Replaces string `json:"replaces"`
	SHA256   string `json:"sha256"` // of the asset
	// Script is the one that changed. Was is its hash before that, if it is known.
	Script string `json:"script"`
	Was    string `json:"was,omitempty"`
	Change string `json:"change"`
}

// Err says what is wrong, and how to mend it.
func (o Outdated) Err() error {
	return fmt.Errorf(`it would undo an update of the game, which %s in %s; make it again from the updated file or, to keep it as it is, delete its entry under "outdated" in vnkit.lock`, o.Change, o.Script)
}

// Concerns reports whether the record is of a file that replaces original.
func (o Outdated) Concerns(original, file *vfs.File) bool {
	if names.Fold(o.Replaces) != names.Fold(original.EnginePath()) {
		return false
	}

	data, _ := file.Bytes()
	return digest.Bytes(data) == o.SHA256
}

// judgeAge refuses an asset that a sync has found outdated.
func (r Reader) judgeAge(a *Asset) error {
	if a.Original == nil {
		return nil
	}

	i := slices.IndexFunc(r.Outdated, func(o Outdated) bool { return o.Concerns(a.Original, a.File) })
	if i < 0 {
		return nil
	}
	return r.Outdated[i].Err()
}
