package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/catalog"
)

// lookAlike returns what ships in place of a sign that the game lacks.
func (r *Rules) lookAlike(c rune) (string, bool) {
	if c <= unicode.MaxASCII || !r.LookAlikes {
		return "", false
	}
	return charset.LookAlike(c, r.canShow)
}

func (r *Rules) canShow(c rune) bool {
	_, target := r.charsets()
	return target.Has(c) && (r.Font == nil || r.Font.Has(c))
}

// Characters is a set of those that translations use. What is true of a character
// in every line is said once, of the whole set.
type Characters map[rune]bool

// CharactersOf returns those beyond ASCII in the rows' translations.
func (r *Rules) CharactersOf(rows []catalog.Row) Characters {
	chars := Characters{}
	for _, row := range rows {
		if charset.IsASCII(row.Target) || row.Target == row.Source {
			continue
		}
		for _, c := range r.typed(row) {
			if c > unicode.MaxASCII {
				chars[c] = true
			}
		}
	}
	return chars
}

// Replaced lists the characters that get a look-alike, each with that. It is empty
// if there are none.
func (r *Rules) Replaced(chars Characters) string {
	var pairs []string
	for _, c := range slices.Sorted(maps.Keys(chars)) {
		if alike, ok := r.lookAlike(c); ok {
			pairs = append(pairs, fmt.Sprintf("%s as %q", charset.Describe(c), alike))
		}
	}
	return strings.Join(pairs, ", ")
}

// String returns the first few of the characters.
func (chars Characters) String() string {
	sorted := slices.Sorted(maps.Keys(chars))
	return string(sorted[:min(len(sorted), maxNamed)])
}
