// Package font measures a game's bitmap fonts, and draws new glyphs that match
// them from a TTF or OTF. How the fonts are stored is for each engine to know.
package font

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Font is a bitmap font, as an engine has read it from a game's file.
type Font struct {
	// Name is for messages, such as "dialogue font".
	Name string
	// Height is that of a glyph's cell, in pixels.
	Height int
	Glyphs map[rune]Glyph
	// NoPictures says why only the glyphs' widths could be read. It is nil for a
	// font whose glyphs have their images.
	NoPictures error
}

// A Glyph is the picture of a character.
type Glyph struct {
	// Image is the whole cell, from (0, 0), or nil if only the width is known.
	// It is shared, so do not modify it.
	Image *image.NRGBA
	Width int
	// Shift is how far to the right of the pen the cell is drawn.
	Shift int
}

// Codes holds the bytes that letters have been given in a game's encoding, in place
// of the characters that those bytes stood for.
type Codes = map[rune]string

// Has reports whether the font has a glyph for r.
func (f *Font) Has(r rune) bool {
	_, ok := f.Glyphs[r]
	return ok
}

// Lacks returns those of chars that have no glyph.
func (f *Font) Lacks(chars []rune) []rune { return slices.DeleteFunc(slices.Clone(chars), f.Has) }

// Chars returns the characters that have a glyph, in order.
func (f *Font) Chars() []rune { return slices.Sorted(maps.Keys(f.Glyphs)) }

// Spell names characters for a message, and counts those that would make it too long.
func Spell(chars []rune) string {
	var spelt []string
	for _, r := range chars[:min(len(chars), limits.Reported)] {
		spelt = append(spelt, fmt.Sprintf("%q (%U)", string(r), r))
	}

	list := strings.Join(spelt, ", ")
	if len(chars) > len(spelt) {
		list += fmt.Sprintf(" and %d more", len(chars)-len(spelt))
	}
	return list
}
