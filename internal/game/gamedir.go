// Package game reads an installed game as its engine would. It never writes.
package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/script"
	"github.com/vnkit/vnkit/internal/vfs"
)

// DefaultSource is the language of Danganronpa that is translated from.
const DefaultSource = "us"

// Options say how a game is read.
type Options struct {
	Scripts script.Options
	Names   *charset.Charset
	Source  string // Danganronpa's language, such as "us"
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
	if !root.Folder {
		err = fmt.Errorf("%s is a file; give the folder that the game is installed in", dir)
	} else if f.Container, err = root.Enter(); err == nil {
		err = f.mount()
	}

	if err != nil {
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
	Set     *script.Set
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
		listing.Files, listing.Damage = append(listing.Files, inner.Files...), errors.Join(listing.Damage, inner.Damage)
	}

	files := slices.DeleteFunc(listing.Files, f.inOtherLanguage)
	listing.Files = vfs.Winners(files)
	set, err := script.OpenListing(t, f.root.File, listing, f.options.Scripts, keepGoing)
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
func IsArchive(f *vfs.File) bool { return f.NamedAsArchive() && f.Extension() != ".pak" }

// inOtherLanguage goes by a path such as Dr1/data/jp/script/x.lin.
func (f *Folder) inOtherLanguage(file *vfs.File) bool {
	for file.InPAK() {
		file = file.Parent.Self
	}
	top, rest, _ := strings.Cut(file.Path, "/")
	data, rest, _ := strings.Cut(rest, "/")
	language, _, inFolder := strings.Cut(rest, "/")
	return inFolder && len(language) == 2 && strings.EqualFold(data, "data") && strings.HasPrefix(strings.ToLower(top), "dr") &&
		!strings.EqualFold(language, f.Source())
}
