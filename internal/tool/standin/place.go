package standin

import (
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Place is where in a game an asset goes.
type Place struct {
	// Original is the file that it replaces. If that is nil, it is added to In, at Path.
	Original *vfs.File
	In       *vfs.Container
	Path     string
}

// Key is the same for all assets that are one file to the game.
func (p Place) Key() string {
	switch {
	case p.Original != nil:
		return names.Fold(p.Original.Parent.Self.Where() + "/" + p.Original.Path)
	case p.In != nil:
		return names.Fold(p.In.Self.Where() + "/" + p.Path)
	}
	return ""
}

// IsListing reports whether a file is named as a listing.
func IsListing(f *vfs.File) bool { return f.Extension() == listing.Extension }

// PlaceOf goes by the path of a file within a folder of assets. A listing stands
// for its script, and a PNG may stand for a TGA.
func PlaceOf(folder *game.Folder, f *vfs.File) (Place, error) {
	path := f.Path
	if IsListing(f) {
		path = path[:len(path)-len(listing.Extension)]
	}

	place, err := resolve(folder, path)
	if err != nil || !texture.IsPNG(f) {
		return place, err
	}

	picture, err := texture.Target(f, func(path string) (*vfs.File, error) {
		place, err := resolve(folder, path)
		return place.Original, err
	})
	if picture != nil {
		place = Place{Original: picture, In: picture.Parent}
	}
	return place, err
}

// resolve follows a path that starts with an archive's name, unless it is of a loose file.
func resolve(folder *game.Folder, path string) (place Place, err error) {
	first, rest, nested := strings.Cut(path, "/")
	var known []string
	for _, archive := range folder.Archives() {
		known = append(known, archive.Base())
		if !nested || names.Fold(archive.Base()) != names.Fold(first) {
			continue
		}

		c, err := archive.Enter()
		if err == nil {
			place.Original, place.In, place.Path, err = c.Resolve(rest)
		}
		return place, err
	}

	if nested && vfs.NamesOuterArchive(first) {
		return place, fmt.Errorf("the game has no archive %s; it has %s", first, strings.Join(known, ", "))
	}
	place.Original, place.In, place.Path, err = folder.Resolve(path)
	return place, err
}

// PathOf returns where within a folder of assets a game's file is replaced.
func PathOf(f *vfs.File) string {
	disk := f.OnDisk()
	switch {
	case disk == f:
		return f.Path
	case game.IsArchive(disk):
		return disk.Base() + "/" + f.PathFrom(disk)
	}
	return disk.Path + "/" + f.PathFrom(disk)
}

// Holds reports whether inner lies within the archive outer, at any depth.
func Holds(outer, inner *vfs.File) bool {
	for c := inner.Parent; c != nil; c = c.Self.Parent {
		if c.Self == outer {
			return true
		}
	}
	return false
}
