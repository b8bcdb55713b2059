package vnkit

import (
	"context"
	"errors"
	"slices"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/patch"
)

// A Winner says whose changes the game gets where two patches change the same entry.
type Winner string

// The winners. With none, a conflict stops an install.
const (
	WinnerNew       Winner = "new"
	WinnerInstalled Winner = "installed"
)

// InstallOptions tune Install.
type InstallOptions struct {
	// SearchSteam looks for the game in Steam's libraries if no folder is given.
	SearchSteam bool
	// AllowPrograms lets the patch add or change programs and DLLs.
	AllowPrograms bool
	Winner        Winner
	Observer      Observer
}

// An InstallResult says what Install did. Its lists hold slash paths in the game.
type InstallResult struct {
	// GameDir is the folder that those paths start from.
	GameDir string   `json:"-"`
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Written []string `json:"written"`
	// Unchanged holds the files that were patched already, and Restored those that no
	// patch changes any more.
	Unchanged []string `json:"kept"`
	Restored  []string `json:"restored"`
	// LastStep says what the player must still do, if anything.
	LastStep string `json:"last_step,omitempty"`
	// Skipped holds the optional files that this copy of the game lacks.
	Skipped []string `json:"skipped,omitempty"`
	// Conflicts holds those with other patches, whoever won.
	Conflicts     []Conflict     `json:"conflicts,omitempty"`
	Hidden        []HiddenChange `json:"hidden,omitempty"`
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// A Conflict is an entry, or a whole file, that two patches change differently.
type Conflict struct {
	// Entry is a nested path from the game's folder, such as data.wad/menu.pak/0003.
	Entry string `json:"entry"`
	// Patch names the one that is being installed, and Other one that is in the game.
	Patch string `json:"patch"`
	Other string `json:"other"`
}

// A HiddenChange is a change of the patch that the game does not show.
type HiddenChange struct {
	Entry string `json:"entry"`
	// Patch names the installed patch that wins the entry. If it is empty, Archive is
	// the file that the game takes the entry from.
	Patch   string `json:"patch,omitempty"`
	Archive string `json:"archive,omitempty"`
}

// A KeptOriginal is a file of the game that was set aside and not put back, because
// something else had taken its place.
type KeptOriginal struct {
	// ID tells apart several originals of one path.
	ID string `json:"id"`
	// Path is its place in the game, and Where the full path at which it lies now.
	Path  string `json:"path"`
	Where string `json:"where"`
	Size  int64  `json:"size"`
}

var errNoGameDir = task.Usagef("the path of the game's folder is empty")

// Install installs, updates or repairs the patch in file, and keeps the originals in
// the game's folder. If conflicts stop it, it changes nothing, and returns them in the
// result, beside an error with the remedy "choose-winner".
func Install(ctx context.Context, file, gameDir string, o InstallOptions) (InstallResult, error) {
	if !slices.Contains([]Winner{"", WinnerNew, WinnerInstalled}, o.Winner) {
		return InstallResult{}, task.Usagef("the winner is %q or %q, not %q", WinnerNew, WinnerInstalled, o.Winner)
	}
	if gameDir == "" && !o.SearchSteam {
		return InstallResult{}, errNoGameDir
	}

	p, err := patch.Open(file)
	if err != nil {
		return InstallResult{}, err
	}
	defer p.Close()

	if gameDir == "" {
		gameDir, err = install.Find(p.Manifest)
	} else {
		gameDir = install.Locate(gameDir, p.Manifest)
	}
	if err != nil {
		return InstallResult{}, err
	}

	options := install.Options{Allow: func([]string) bool { return o.AllowPrograms }, Winner: install.Winner(o.Winner)}
	done, err := install.Install(o.Observer.task(ctx), gameDir, p, options)
	if err != nil {
		conflicts, _ := errors.AsType[install.Conflicts](err)
		done = install.Installed{Conflicts: conflicts}
	}

	return InstallResult{
		GameDir: gameDir, Name: done.Name, Version: done.Version, LastStep: done.LastStep,
		Written: done.Written, Unchanged: done.Kept, Restored: done.Restored, Skipped: done.Skipped,
		Conflicts:     convert(done.Conflicts, func(c install.Conflict) Conflict { return Conflict(c) }),
		Hidden:        convert(done.Hidden, func(h install.Hidden) HiddenChange { return HiddenChange(h) }),
		KeptOriginals: convert(done.KeptOriginals, keptOriginalOf),
	}, err
}

func keptOriginalOf(kept install.KeptOriginal) KeptOriginal { return KeptOriginal(kept) }

// UninstallOptions tune Uninstall.
type UninstallOptions struct {
	// Name is that of the patch to remove. Without one, every patch is removed.
	Name     string
	Observer Observer
}

// An UninstallResult says what Uninstall did.
type UninstallResult struct {
	// Patches names those that were removed. The other lists hold slash paths in the game.
	Patches  []string `json:"names"`
	Restored []string `json:"restored"`
	Deleted  []string `json:"deleted"`
	// Left holds the files that something else has replaced since the install.
	Left []string `json:"left"`
	// StillPatched holds the files that were edited while they were patched, and so keep the patch's changes.
	StillPatched []string `json:"still_patched,omitempty"`
	// Written holds the files that were made anew for the patches that stay.
	Written       []string       `json:"written,omitempty"`
	KeptOriginals []KeptOriginal `json:"kept_originals,omitempty"`
}

// Uninstall removes patches from the game in gameDir. It restores the exact original
// files, except those that the store has updated since.
func Uninstall(ctx context.Context, gameDir string, o UninstallOptions) (UninstallResult, error) {
	if gameDir == "" {
		return UninstallResult{}, errNoGameDir
	}

	done, err := install.Uninstall(o.Observer.task(ctx), gameDir, o.Name)
	return UninstallResult{
		Patches: done.Names, Restored: done.Restored, Deleted: done.Deleted, Left: done.Left, Written: done.Written,
		StillPatched: done.StillPatched, KeptOriginals: convert(done.KeptOriginals, keptOriginalOf),
	}, err
}
