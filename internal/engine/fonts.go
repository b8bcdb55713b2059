package engine

import "github.com/vnkit/vnkit/internal/vfs"

// Fonts is what vnkit knows of an engine's own fonts.
type Fonts struct {
	// Find returns the font files among a game's files, in the order given.
	Find func(files []*vfs.File) []*vfs.File
	// Common reports whether the fonts of all the engine's games have a character.
	Common func(r rune) bool
}
