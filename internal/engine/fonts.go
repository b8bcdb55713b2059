package engine

import (
	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/typeset/font"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Fonts says how an engine stores its fonts. Measuring them, and drawing glyphs
// that match, are the same for all engines and belong to package font.
//
// A font file holds one font or several. The first is the one for dialogue.
type Fonts struct {
	// Pattern matches the lower-case name of a font file, as for path.Match.
	Pattern string
	// Find returns the font files among a game's files, in the order given.
	Find func(files []*vfs.File) []*vfs.File
	// Prefer, which is optional, picks among several font files for a user who
	// has named only the folder or archive around them.
	Prefer func(f *vfs.File) bool

	// Read returns at least one font, or format.ErrUnrecognized for a file of
	// another kind.
	Read func(f *vfs.File) ([]*font.Font, error)
	// ReadUnpacked is optional. It is set if a font file is an archive, whose
	// members a team may replace one by one. It returns the dialogue font's
	// widths as a folder of such members has them, or nil if it leaves them alone.
	ReadUnpacked func(folder *vfs.Container) (*font.Font, error)
	// Describe, which is optional, is for a part of a font file that holds glyphs.
	// It returns format.ErrUnrecognized for any other data.
	Describe func(data []byte) (info format.Info, glyphs int, err error)

	// Add returns a font file with those of chars that its fonts lacked, and lists
	// them for each font. Only the dialogue font is bound to get them all.
	Add func(file []byte, from *font.Outline, chars []rune) (out []byte, added [][]rune, err error)

	// Common reports whether the fonts of all the engine's games have a character.
	Common func(r rune) bool
	// Fallback is what the game draws for a character that has no glyph.
	Fallback rune
	// Height is that of the dialogue font for which profiles give Box.Pixels. The
	// box is taken to scale with a font of another height.
	Height int
}
