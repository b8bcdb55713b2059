package danganronpa

import (
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/fontpak"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

const fontFile = "font.pak"

var fonts = &engine.Fonts{
	Pattern:      fontFile,
	Find:         findFonts,
	Prefer:       isEnglish,
	Read:         readFonts,
	ReadUnpacked: fontpak.ReadUnpacked,
	Describe:     fontpak.DescribeTable,
	Add:          addGlyphs,
	Common:       func(r rune) bool { return r < 0x80 || r == 'é' || r == 'ó' },
	Fallback:     '≡',
	Height:       39, // This is the PC games' font. The PSP's is smaller.
}

// A font.pak finds its glyphs by character, so it has no use for codes.

func readFonts(f *vfs.File, _ font.Codes) ([]*font.Font, error) { return fontpak.Read(f) }

func addGlyphs(pak []byte, from *font.Outline, chars []rune, _ font.Codes) ([]byte, [][]rune, error) {
	return fontpak.Add(pak, from, chars)
}

// findFonts knows a font.pak by its first member, since a game's files are
// listed with each PAK opened.
func findFonts(files []*vfs.File) (paks []*vfs.File) {
	for _, f := range files {
		if f.InPAK() && f.Index == 0 && names.Fold(f.Parent.Self.Base()) == fontFile {
			paks = append(paks, f.Parent.Self)
		}
	}
	return paks
}

func isEnglish(f *vfs.File) bool {
	return strings.Contains(strings.ToLower("/"+f.EnginePath()), "/us/")
}
