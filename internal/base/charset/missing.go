package charset

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxMissing keeps the message short for a line in a wholly foreign script.
const maxMissing = 40

// A MissingError lists the characters that an encoding lacks.
type MissingError struct {
	Charset string
	Runes   []rune
}

func (e *MissingError) Error() string {
	named := make([]string, len(e.Runes))
	for i, r := range e.Runes {
		named[i] = Describe(r)
		if alike, _ := LookAlike(r, ShiftJIS.Has); utf8.RuneCountInString(alike) == 1 && strings.HasPrefix(e.Charset, ShiftJIS.name) {
			named[i] += ", which looks like the usable " + Describe([]rune(alike)[0]) + ","
		}
	}

	verb := "is"
	if len(named) > 1 {
		verb = "are"
	}
	return fmt.Sprintf("%s %s not in %s", strings.Join(named, " and "), verb, e.Charset)
}

// Describe names a character for a message: "é" (U+00E9).
func Describe(r rune) string { return fmt.Sprintf("%q (%U)", string(r), r) }

// Has reports whether Encode takes a character.
func (c *Charset) Has(r rune) bool { return c.Size(r) > 0 }

// Missing returns the first distinct characters of text that Encode refuses.
func (c *Charset) Missing(text string) []rune {
	var missing []rune
	for i, r := range text {
		invalid := r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError))
		if (invalid || c.Size(r) == 0) && !slices.Contains(missing, r) {
			missing = append(missing, r)
			if len(missing) == maxMissing {
				break
			}
		}
	}
	return missing
}
