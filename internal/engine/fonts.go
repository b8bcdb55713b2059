package engine

import (
	"path"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/names"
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
	// Many says that a game has many fonts, which all draw text, so each name counts.
	// Otherwise it has one font file, and any others are copies that it hides.
	Many bool
	// ByCode says that glyphs are found by their Shift-JIS code, so a letter outside
	// Shift-JIS needs a code. Otherwise they are found by character, and Read and Add
	// ignore their codes.
	ByCode bool
	// Find returns the font files among a game's files, in the order given.
	Find func(files []*vfs.File) []*vfs.File
	// Prefer, which is optional, picks among several font files for a user who
	// has named only the folder or archive around them.
	Prefer func(f *vfs.File) bool

	// Read returns at least one font, or format.ErrUnrecognized for a file of
	// another kind.
	Read func(f *vfs.File, codes font.Codes) ([]*font.Font, error)
	// ReadUnpacked is optional. It is set if a font file is an archive, whose
	// members a team may replace one by one. It returns the dialogue font's
	// widths as a folder of such members has them, or nil if it leaves them alone.
	ReadUnpacked func(folder *vfs.Container) (*font.Font, error)
	// Describe, which is optional, parses a font file, or a part of one, that holds glyphs.
	// It returns format.ErrUnrecognized for any other data.
	Describe func(data []byte) (parsed format.Script, glyphs int, err error)

	// Add returns a font file with those of chars that its fonts lacked, and lists
	// them for each font. Only the dialogue font is bound to get them all. A
	// letter of chars that is in codes is always drawn, over the glyph at its code.
	Add func(file []byte, from *font.Outline, chars []rune, codes font.Codes) (out []byte, added [][]rune, err error)

	// The rest is not needed for fonts that go ByCode.

	// Common reports whether the fonts of all the engine's games have a character.
	Common func(r rune) bool
	// Fallback is what the game draws for a character that has no glyph.
	Fallback rune
	// Height is that of the dialogue font for which profiles give Box.Pixels. The
	// box is taken to scale with a font of another height.
	Height int
}

// Names reports whether a file is named as a font file is.
func (fonts *Fonts) Names(f *vfs.File) bool {
	named, _ := path.Match(fonts.Pattern, names.Fold(f.Base()))
	return named
}

// ProjectFonts returns the fonts by which a project measures text, or nil. Those that
// go by code are not among them, since there a letter's width follows from its code.
func (e *Engine) ProjectFonts() *Fonts {
	if e.Fonts == nil || e.Fonts.ByCode {
		return nil
	}
	return e.Fonts
}
