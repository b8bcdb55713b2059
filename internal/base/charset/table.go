package charset

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/limits"
)

// ParseTable reads a tbl.txt, whose lines such as 8140=　 list all that a
// patched font has. An unlisted ASCII character keeps its own byte, since codes
// are spelt in ASCII, unless the table gives that byte to another character.
// Of two codes for one character, the first counts.
func ParseTable(name, text string) (*Charset, error) {
	codes, owners, err := parseTable(name, text)
	if err != nil {
		return nil, err
	}
	if len(codes) == 0 {
		return nil, fmt.Errorf("%s lists no characters; write a line such as 889F=é for each", name)
	}

	for r := rune(1); r < utf8.RuneSelf; r++ {
		if _, taken := owners[string(r)]; !taken && codes[r] == "" {
			codes[r] = string(r)
		}
	}
	return &Charset{name: "the table " + name, encoding: ShiftJIS.encoding, codes: codes, closed: true}, nil
}

// ParseCodes returns the code of each character that a tbl.txt lists, and no others.
func ParseCodes(name, text string) (map[rune]string, error) {
	codes, _, err := parseTable(name, text)
	return codes, err
}

func parseTable(name, text string) (map[rune]string, map[string]rune, error) {
	codes, owners := map[rune]string{}, map[string]rune{}
	var errs []error
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		r, code, err := ParseTableLine(strings.TrimRight(line, "\r\n"))
		if owner, taken := owners[code]; taken && r != 0 && owner != r {
			err = fmt.Errorf("%X already stands for %s; give %s another code", code, Describe(owner), Describe(r))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", name, number, err))
			if len(errs) == limits.Reported {
				break
			}
		} else if r != 0 {
			owners[code] = r
			if codes[r] == "" {
				codes[r] = code
			}
		}
	}
	return codes, owners, errors.Join(errs...)
}

// ParseTableLine returns no code for a blank line, and r is 0 for a code with no character.
func ParseTableLine(line string) (r rune, code string, err error) {
	if strings.TrimSpace(line) == "" {
		return 0, "", nil
	}

	digits, character, found := strings.Cut(line, "=")
	raw, err := hex.DecodeString(strings.TrimSpace(digits))
	if !found || err != nil || len(raw) < 1 || len(raw) > 2 {
		return 0, "", errors.New("write two or four hexadecimal digits, = and a character, as in 889F=é")
	}
	if trimmed := strings.Trim(character, " \t"); trimmed != "" {
		character = trimmed
	}

	// A code is a number, so 0041 is the one byte 41.
	code = strings.TrimPrefix(string(raw), "\x00")
	if character == "" {
		return 0, code, nil
	}

	r, size := utf8.DecodeRuneInString(character)
	if size != len(character) || !utf8.ValidString(character) {
		return 0, "", fmt.Errorf("%.20q is not one character; give each its own line", character)
	}

	if code == "" || strings.Contains(code, "\x00") {
		return 0, "", fmt.Errorf("%X holds a zero byte, which would end the text; use another code", raw)
	}
	return r, code, nil
}
