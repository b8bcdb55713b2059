package fonts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// find returns the font files that the game would take from a folder or an
// archive. Any other file stands for itself, and so does a PAK, which may be one.
func find(top *vfs.File) ([]*vfs.File, error) {
	container, err := top.Enter()
	if container == nil && !errors.Is(err, format.ErrUnrecognized) {
		return nil, err
	}
	if container == nil || container.IsPAK() {
		return []*vfs.File{top}, nil
	}

	listing := vfs.Walk(top)
	if listing.Damage != nil {
		return nil, listing.Damage
	}

	files := listing.Files
	for _, archive := range listing.Archives {
		files = append(files, archive.Self)
	}

	var found []*vfs.File
	var patterns []string
	for _, e := range all.WithFonts() {
		patterns = append(patterns, e.Fonts.Pattern)
		own := candidates(e.Fonts, files)
		if e.Fonts.Many && len(own) > 0 && len(found) == 0 {
			return own, nil
		}
		if !e.Fonts.Many {
			found = append(found, own...)
		}
	}

	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s holds no %s; no other fonts can be read", top.Where(), strings.Join(patterns, " or "))
	case 1:
		return found, nil
	}

	var places []string
	for _, f := range found {
		places = append(places, f.Where())
	}
	return nil, fmt.Errorf("%s holds several fonts; name one of %s", top.Where(), strings.Join(places, ", "))
}

// candidates returns an engine's font files that no other archive hides, or only
// those of them that it prefers.
func candidates(fonts *engine.Fonts, files []*vfs.File) []*vfs.File {
	winners := all.Winners(slices.DeleteFunc(slices.Clone(files), func(f *vfs.File) bool { return !fonts.Names(f) }))

	if fonts.Prefer == nil || !slices.ContainsFunc(winners, fonts.Prefer) {
		return winners
	}
	return slices.DeleteFunc(winners, func(f *vfs.File) bool { return !fonts.Prefer(f) })
}
