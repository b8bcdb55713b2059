// Package game reads a game as its engine would: it mounts the archives of an
// installed one, recognises it by its scripts, and finds the lines in those. It
// puts translations into copies of them, and never writes to the game.
package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/vfs"
)

// DefaultSource is the language that is translated from, in a game that has several.
const DefaultSource = "us"

// Options say how a game is read.
type Options struct {
	Scripts ScriptOptions
	Names   *charset.Charset
	Source  string // the language to read, such as "us"
	// LeaveOut names archives that are not to be mounted.
	LeaveOut []string
}

// A Folder is a game's folder, with the files that its engine mounts picked out.
type Folder struct {
	*vfs.Container
	// Mounted holds the archives or, in a game that has none, every file.
	Mounted []*vfs.File
	// Skipped says which archives are not mounted, and why.
	Skipped []string

	root    *vfs.Root
	options Options
}

// Open lists a game's folder as it was before any patch. Close it when done.
func Open(t task.Task, dir string, options Options) (*Folder, error) {
	originals, err := install.Pristine(t, dir)
	if err != nil {
		return nil, err
	}

	root, err := vfs.Open(dir, vfs.Options{Names: options.Names, Substitute: originals, Game: true})
	if err != nil {
		return nil, err
	}

	f := &Folder{root: root, options: options}
	if err := f.mount(); err != nil {
		root.Close()
		return nil, err
	}
	return f, nil
}

// Close closes the archives.
func (f *Folder) Close() { f.root.Close() }

// Dir returns the folder's path.
func (f *Folder) Dir() string { return f.root.Disk }

// A Game is a folder whose scripts have been read.
type Game struct {
	*Folder
	Profile *engine.Profile
	Set     *Set
	// Shadowed holds the files that the engine takes from another archive.
	Shadowed []*vfs.File
}

// Load reads the scripts of the mounted files. A damaged one is an error or,
// under keepGoing, a warning.
func (f *Folder) Load(t task.Task, keepGoing bool) (*Game, error) {
	var listing vfs.Listing
	for _, mounted := range f.Mounted {
		inner := vfs.Listing{Files: []*vfs.File{mounted}}
		if mounted.NamedAsArchive() {
			inner = vfs.Walk(mounted)
		}
		listing.Files = append(listing.Files, inner.Files...)
		listing.Damage = errors.Join(listing.Damage, inner.Damage)
	}

	files := slices.DeleteFunc(listing.Files, f.inOtherLanguage)
	listing.Files = all.Winners(files)
	set, err := OpenListing(t, f.root.File, listing, f.options.Scripts, keepGoing)
	if err != nil {
		return nil, err
	}
	if len(set.Games) > 1 {
		return nil, fmt.Errorf("%s holds scripts of both %s and %s; give the folder of one game", f.Dir(), set.Games[0].Name, set.Games[1].Name)
	}

	g := &Game{Folder: f, Profile: set.Games[0], Set: set}
	winners := listing.Files
	for _, file := range files {
		if len(winners) > 0 && winners[0] == file {
			winners = winners[1:]
		} else {
			g.Shadowed = append(g.Shadowed, file)
		}
	}
	return g, nil
}

// PinnedProfile returns a profile that states the jumps which the scripts show, so
// that a listing may move code. It is nil if they are in doubt, or the engine needs none.
func (g *Game) PinnedProfile() *engine.Profile {
	e := g.Profile.Engine
	if e.Growth == nil {
		return nil
	}
	return e.Growth.Analyse(readings(g.Set.scriptsOf(e))).Pinned()
}

// Originals returns the files on disk that a project depends on: the archives,
// and the loose files that hold scripts.
func (g *Game) Originals() []*vfs.File {
	holdsScript := map[*vfs.File]bool{}
	for _, s := range g.Set.Scripts {
		holdsScript[s.File.OnDisk()] = true
	}
	return slices.DeleteFunc(slices.Clone(g.Mounted), func(f *vfs.File) bool { return !IsArchive(f) && !holdsScript[f] })
}

// IsArchive reports whether a file on disk is named as a WAD or a PAC.
func IsArchive(f *vfs.File) bool { return f.NamedAsArchive() && vfs.NamesOuterArchive(f.Path) }

func (f *Folder) inOtherLanguage(file *vfs.File) bool {
	return slices.ContainsFunc(all.Engines, func(e *engine.Engine) bool {
		if e.Archives.LanguageOf == nil {
			return false
		}
		language := e.Archives.LanguageOf(file.Named().Path)
		return language != "" && language != f.Source()
	})
}

// Fonts returns the engine's font files: those that win, then any that they hide.
func (g *Game) Fonts() []*vfs.File {
	fonts := g.Profile.Engine.Fonts
	if fonts == nil {
		return nil
	}

	loose := slices.DeleteFunc(slices.Clone(g.Files), func(f *vfs.File) bool { return !fonts.Many || slices.Contains(g.Mounted, f) })
	return fonts.Find(slices.Concat(g.Set.Other, loose, g.Shadowed))
}
