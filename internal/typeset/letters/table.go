// Package letters gives Shift-JIS codes to the letters that Shift-JIS lacks, for games
// that find a glyph by its code. docs/reference/letter-codes.md has the rules and their reasons.
package letters

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// A Table holds the letter that each code has been given to. A letter has several
// codes if two people gave it one each. A code whose letter is 0 is kept free.
type Table map[string]rune

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a table in the syntax of tbl.txt. Its lines may be in any order and
// repeated, as a merge leaves them.
func Parse(name, text string) (Table, error) {
	table, firstLine := Table{}, map[string]int{}
	var errs []error
	number := 0
	for line := range strings.Lines(lineEnds.Replace(text)) {
		number++
		letter, code, err := parseLine(strings.TrimSuffix(line, "\n"))

		switch owner := table[code]; {
		case err != nil, code == "":
		case owner == 0:
			table[code], firstLine[code] = letter, number
		case letter != 0 && letter != owner:
			err = fmt.Errorf("%X stands for %s here and for %s at line %d, as a merge may leave it; keep the line that players have, if any, and delete the other, whose letter the next build gives a new code",
				code, charset.Describe(letter), charset.Describe(owner), firstLine[code])
		}

		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", name, number, err))
		}
		if len(errs) == limits.Reported {
			break
		}
	}
	return table, errors.Join(errs...)
}

func parseLine(line string) (letter rune, code string, err error) {
	for _, mark := range []string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"} {
		if strings.HasPrefix(line, mark) {
			return 0, "", errors.New("a merge left this mark; delete it, and keep the lines of both sides")
		}
	}

	letter, code, err = charset.ParseTableLine(line)
	switch {
	case err != nil || code == "":
		return 0, "", err
	case !usable(code):
		return 0, "", fmt.Errorf("%X is no code that a letter can safely have; delete the line, and the next build chooses one", code)
	case letter != 0 && !Codable(letter):
		return 0, "", fmt.Errorf("%s takes no code from this table; delete the line", charset.Describe(letter))
	}
	return letter, code, nil
}

// Bytes returns the table as a file, sorted by code.
func (t Table) Bytes() (file []byte) {
	for _, code := range t.sorted() {
		file = fmt.Appendf(file, "%X=", code)
		if t[code] != 0 {
			file = append(file, string(t[code])...)
		}
		file = append(file, '\n')
	}
	return file
}

// sorted returns the codes, those of one byte first.
func (t Table) sorted() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
}

// Codable reports whether a character may be given a code. ASCII may not, since markup
// is spelt in it, and what shows nothing is better served by a look-alike.
func Codable(c rune) bool {
	return c > unicode.MaxASCII && c != unicode.ReplacementChar && unicode.IsGraphic(c) && !unicode.IsSpace(c)
}
