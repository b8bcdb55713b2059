package install

import (
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
)

// A Winner says whose entries the game gets where patches want the same ones.
type Winner string

// With no Winner, a conflict stops an install.
const (
	NewWins       Winner = "new"
	InstalledWins Winner = "installed"
)

// A Conflict is an entry, or a whole file, that two patches change differently.
type Conflict struct {
	// Entry is a nested path from the game's folder, such as data.wad/menu.pak/0003.
	Entry string `json:"entry"`
	// Patch is the one that is being installed, and Other one that is in the game.
	Patch string `json:"patch"`
	Other string `json:"other"`
}

// Conflicts is the error of an install that needs a Winner. Nothing was changed.
type Conflicts []Conflict

func (c Conflicts) Error() string {
	var others []string
	entries := map[string][]string{}
	for _, conflict := range c {
		if entries[conflict.Other] == nil {
			others = append(others, conflict.Other)
		}
		entries[conflict.Other] = append(entries[conflict.Other], conflict.Entry)
	}

	var sentences []string
	for _, other := range others {
		sentences = append(sentences, fmt.Sprintf("%q and the installed patch %q both change %s", c[0].Patch, other, task.FirstFew(entries[other])))
	}
	return strings.Join(sentences, "; ") + "; nothing was changed"
}

// A Hidden is a change of an installed patch that the game does not show.
type Hidden struct {
	// Entry is a nested path from the game's folder.
	Entry string `json:"entry"`
	// Patch is the installed patch that wins it. If that is empty, Archive is
	// the file that the game takes it from, such as another mod's Update4.pac.
	Patch   string `json:"patch,omitempty"`
	Archive string `json:"archive,omitempty"`
}

// A KeptOriginal is a file of the game that could not be put back, because
// something else had taken its place. Restore puts it back.
type KeptOriginal struct {
	// ID tells apart several originals of one path.
	ID string `json:"id"`
	// Path is its place in the game, and Where the full path at which it lies now.
	Path  string `json:"path"`
	Where string `json:"where"`
	Size  int64  `json:"size"`
}

// Installed says what Install did, by path.
type Installed struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Written  []string `json:"written"`
	Kept     []string `json:"kept"`     // These were patched already.
	Restored []string `json:"restored"` // No patch changes these any more.
	// LastStep says what the player must still do, if anything.
	LastStep string `json:"last_step,omitempty"`
	// Skipped holds the optional files that this copy of the game lacks.
	Skipped []string `json:"skipped,omitempty"`
	// Conflicts holds those with other patches, whoever won.
	Conflicts []Conflict `json:"conflicts,omitempty"`
	Hidden    []Hidden   `json:"hidden,omitempty"`
	// KeptOriginals holds those that this install set aside.
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// Removed says what Uninstall did.
type Removed struct {
	// Names holds the names of the patches.
	Names    []string `json:"names"`
	Restored []string `json:"restored"`
	Deleted  []string `json:"deleted"`
	// Left holds the files that something else has replaced since.
	Left []string `json:"left"`
	// StillPatched holds the files that were edited while they were patched, and so keep the patch's changes.
	StillPatched []string `json:"still_patched,omitempty"`
	// Written holds the files that were made anew for the patches that stay.
	Written []string `json:"written,omitempty"`
	// KeptOriginals holds those that this uninstall set aside.
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// Repaired says what Repair or Prefer did.
type Repaired struct {
	// Names holds the installed patches. Of two in conflict, the later one wins.
	Names    []string `json:"names"`
	Written  []string `json:"written"`
	Restored []string `json:"restored"`
	// Unfit holds the patches that could not be put back whole. Warnings say why.
	Unfit []string `json:"unfit"`
	// KeptOriginals holds those that this repair set aside.
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// PutBack says what Restore did.
type PutBack struct {
	Restored []string `json:"restored"`
	// Replaced holds the full paths to which the files that were in the way went.
	Replaced []string `json:"replaced"`
}

// A State says how a game, a patch or a file stands.
type State string

// These are the states. Only a file can be Missing or Skipped.
const (
	Original State = "original"
	Patched  State = "patched"
	Partly   State = "partly-patched"
	Updated  State = "game-updated"
	Missing  State = "missing"
	Skipped  State = "skipped"
)

// A Report is the state of a game and of each patch in it.
type Report struct {
	State State `json:"state"`
	// Patches is in the order in which they stack: the later one wins.
	Patches       []PatchReport  `json:"patches"`
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// A PatchReport is the state of a patch and of its files.
type PatchReport struct {
	Name    string       `json:"name"`
	Version string       `json:"version"`
	State   State        `json:"state"`
	Files   []FileReport `json:"files"`
	// Repairable says that the patch is not whole, and that Repair makes it so.
	Repairable bool     `json:"repairable,omitempty"`
	Hidden     []Hidden `json:"hidden,omitempty"`
}

// A FileReport is the state of a file that a patch changes, or builds on.
type FileReport struct {
	Path  string `json:"path"`
	State State  `json:"state"`
}
