package nexas

import (
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/nexas/fnt"
	"github.com/vnkit/vnkit/internal/vfs"
)

var fonts = &engine.Fonts{
	Pattern:  "*.fnt",
	Many:     true,
	ByCode:   true,
	Find:     findFonts,
	Read:     fnt.Read,
	Describe: fnt.Describe,
	Add:      fnt.Add,
}

func findFonts(files []*vfs.File) []*vfs.File {
	return slices.DeleteFunc(slices.Clone(files), func(f *vfs.File) bool { return names.Extension(f.Base()) != ".fnt" })
}
