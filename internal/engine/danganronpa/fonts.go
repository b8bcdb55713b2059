package danganronpa

import (
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

var fonts = &engine.Fonts{
	Find:   findFonts,
	Common: func(r rune) bool { return r < 0x80 || r == 'é' || r == 'ó' },
}

// findFonts knows a font.pak by its first member.
func findFonts(files []*vfs.File) (paks []*vfs.File) {
	for _, f := range files {
		if f.InPAK() && f.Index == 0 && names.Fold(f.Parent.Self.Base()) == "font.pak" {
			paks = append(paks, f.Parent.Self)
		}
	}
	return paks
}
