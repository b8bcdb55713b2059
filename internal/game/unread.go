package game

import (
	"errors"
	"slices"

	"github.com/vnkit/vnkit/internal/vfs"
)

// Unread lists the files that are not scripts, at any depth: those of the
// mounted archives, and the loose ones beside them. It leaves out other
// languages, and the copies that a higher archive hides.
func (g *Game) Unread() vfs.Listing {
	mounted := map[*vfs.File]bool{}
	for _, f := range g.Mounted {
		mounted[f] = true
	}
	loose := slices.DeleteFunc(slices.Clone(g.Files), func(f *vfs.File) bool { return mounted[f] || IsArchive(f) })

	var unread vfs.Listing
	for queue := slices.Concat(g.Set.Other, loose); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		if g.inOtherLanguage(f) {
			continue
		}
		if !vfs.NamesArchive(f.Path) {
			unread.Files = append(unread.Files, f)
			continue
		}

		// Unlike the engine, this enters any archive that lies within another.
		inner := vfs.Walk(f)
		unread.Damage = errors.Join(unread.Damage, inner.Damage)
		if len(inner.Archives) == 0 {
			unread.Files = append(unread.Files, f)
		} else {
			queue = append(queue, inner.Files...)
		}
	}
	return unread
}
