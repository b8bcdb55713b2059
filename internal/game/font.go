package game

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Fonts returns Danganronpa's font.pak: the one that wins, then any that it hides.
func (g *Game) Fonts() (paks []*vfs.File) {
	for _, f := range slices.Concat(g.Set.Other, g.Shadowed) {
		if f.InPAK() && f.Index == 0 && names.Fold(f.Parent.Self.Base()) == "font.pak" {
			paks = append(paks, f.Parent.Self)
		}
	}
	return paks
}
