// Package typeset measures a game's text and wraps it to its box.
package typeset

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/markup"
)

// A Box is the room that a message has.
type Box struct {
	// Name is how settings and messages call it.
	Name string
	// Inferred says that nobody has set its size, which is a guess.
	Inferred bool
	// Unbroken says that its text is never wrapped.
	Unbroken bool
	// Width and Lines are 0 for no bound.
	Width, Lines int
	// Unit names what Width and Measure count, in the plural.
	Unit string
	// Measure returns the width of a character. Nil is Columns of Unicode.
	Measure func(rune) int
}

// Columns measures in half-width cells. In a code page a character is as wide
// as its bytes; in Unicode, which nil stands for, its East Asian width decides.
func Columns(c *charset.Charset) func(rune) int {
	if c == nil || c.IsUnicode() {
		return eastAsianWidth
	}
	return func(r rune) int {
		if size := c.Size(r); size > 0 {
			return min(size, 2)
		}
		return eastAsianWidth(r)
	}
}

func eastAsianWidth(r rune) int {
	if r < 0x300 {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	return 1
}

// Widths returns the width of each line of text. Spaces at the end of a line
// take no room, and an engine's final line break starts no line.
func (b Box) Widths(syntax *markup.Syntax, text string) []int {
	shown := shownText(syntax, text)
	if syntax.FinalBreak {
		shown = strings.TrimSuffix(shown, "\n")
	}

	widths := make([]int, 0, 4)
	for line := range strings.SplitSeq(shown, "\n") {
		widths = append(widths, b.TextWidth(strings.TrimRightFunc(line, isSpace)))
	}
	return widths
}

// placeholderText is measured in place of a placeholder, which is a button's icon or a short number.
const placeholderText = "00"

// shownText returns what the player sees of text.
func shownText(syntax *markup.Syntax, text string) string {
	if !syntax.MayHaveCodes(text) {
		return text
	}

	var out strings.Builder
	out.Grow(len(text))
	for token := range syntax.Tokens(text) {
		out.WriteString(shownToken(token))
	}
	return out.String()
}

func shownToken(token markup.Token) string {
	if token.Kind == markup.Placeholder {
		return placeholderText
	}
	return token.Plain()
}

// TextWidth returns the width of words that have no codes.
func (b Box) TextWidth(text string) (total int) {
	measure := b.Ruler()
	for _, r := range text {
		total += measure(r)
	}
	return total
}

// Ruler returns Measure, or what stands in for it.
func (b Box) Ruler() func(rune) int {
	if b.Measure == nil {
		return eastAsianWidth
	}
	return b.Measure
}

// RuneWidth returns the width of a character.
func (b Box) RuneWidth(r rune) int { return b.Ruler()(r) }

func isSpace(r rune) bool { return r == ' ' || r == '\u3000' || r == '\r' }
