package font

import (
	"slices"
	"unicode"
)

// A Summary says what a font covers.
type Summary struct {
	Font    string    `json:"font"`
	Glyphs  int       `json:"glyphs"`
	Height  int       `json:"height"`
	Atlas   bool      `json:"atlas"` // It is set if the glyphs' pictures can be read.
	Blocks  []Block   `json:"blocks"`
	Missing []Missing `json:"missing"`
}

// A Block is a font's characters in one Unicode block.
type Block struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Chars string `json:"chars"`
}

// Missing is a character with no glyph.
type Missing struct {
	Char      string `json:"char"`
	LookAlike string `json:"look_alike,omitempty"`
}

// Summary lists the coverage, and what the font lacks of text.
func (f *Font) Summary(text string) Summary {
	chars := f.Chars()
	s := Summary{Font: f.Name, Glyphs: len(chars), Height: f.Height, Atlas: f.NoPictures == nil, Blocks: []Block{}, Missing: []Missing{}}

	groups := make([][]rune, len(blocks))
	for _, r := range chars {
		i := slices.IndexFunc(blocks, func(b unicodeBlock) bool { return b.first <= r && r <= b.last })
		groups[i] = append(groups[i], r)
	}

	for i, group := range groups {
		if group != nil {
			s.Blocks = append(s.Blocks, Block{blocks[i].name, len(group), string(group)})
		}
	}

	for _, r := range f.Lacks(Needed(text)) {
		missing := Missing{Char: string(r)}
		if twin, ok := LookAlike(r, f.Has); ok {
			missing.LookAlike = string(twin)
		}
		s.Missing = append(s.Missing, missing)
	}
	return s
}

type unicodeBlock struct {
	first, last rune
	name        string
}

// blocks are those that translations are likely to meet, as Go's tables have
// none. The last one takes every character that the others leave.
var blocks = []unicodeBlock{
	{0x0000, 0x007F, "Basic Latin"},
	{0x0080, 0x00FF, "Latin-1 Supplement"},
	{0x0100, 0x017F, "Latin Extended-A"},
	{0x0180, 0x024F, "Latin Extended-B"},
	{0x0370, 0x03FF, "Greek and Coptic"},
	{0x0400, 0x04FF, "Cyrillic"},
	{0x0590, 0x05FF, "Hebrew"},
	{0x0600, 0x06FF, "Arabic"},
	{0x0E00, 0x0E7F, "Thai"},
	{0x1E00, 0x1EFF, "Latin Extended Additional"},
	{0x2000, 0x206F, "General Punctuation"},
	{0x20A0, 0x20CF, "Currency Symbols"},
	{0x2100, 0x214F, "Letterlike Symbols"},
	{0x2150, 0x218F, "Number Forms"},
	{0x2190, 0x21FF, "Arrows"},
	{0x2200, 0x22FF, "Mathematical Operators"},
	{0x2460, 0x24FF, "Enclosed Alphanumerics"},
	{0x2500, 0x257F, "Box Drawing"},
	{0x25A0, 0x25FF, "Geometric Shapes"},
	{0x2600, 0x26FF, "Miscellaneous Symbols"},
	{0x3000, 0x303F, "CJK Symbols and Punctuation"},
	{0x3040, 0x309F, "Hiragana"},
	{0x30A0, 0x30FF, "Katakana"},
	{0x4E00, 0x9FFF, "CJK Unified Ideographs"},
	{0xAC00, 0xD7AF, "Hangul Syllables"},
	{0xE000, 0xF8FF, "Private Use Area"},
	{0xFF00, 0xFFEF, "Halfwidth and Fullwidth Forms"},
	{0x0000, unicode.MaxRune, "other blocks"},
}
