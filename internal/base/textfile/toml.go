package textfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// DecodeTOML fills into from text. Errors, mistyped keys too, name their line.
func DecodeTOML(name, text string, into any) error {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var errs []error
		for _, missing := range strict.Errors {
			line, _ := missing.Position()
			errs = append(errs, fmt.Errorf("%s:%d: %q is not a known setting", name, line, strings.Join(missing.Key(), ".")))
		}
		return errors.Join(errs...)
	}

	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		before, rest := splitAt(text, line, column)
		return fmt.Errorf("%s:%d:%d: %s", name, line, utf8.RuneCountInString(before)+1, withWholeCharacter(plainly(syntax), rest))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// splitAt cuts a line of text at a column that is counted in bytes, from 1.
func splitAt(text string, line, column int) (before, rest string) {
	lines := strings.Split(text, "\n")
	whole := lines[min(line, len(lines))-1]
	at := min(column-1, len(whole))
	return whole[:at], whole[at:]
}

// withWholeCharacter mends a message about the character that rest starts with.
// The parser names at most its first byte, as if that were a letter.
func withWholeCharacter(message, rest string) string {
	character, size := utf8.DecodeRuneInString(rest)
	switch {
	case size < 2 || strings.Contains(message, "escape"):
		return message
	case unicode.IsSpace(character):
		return fmt.Sprintf("%U is no ordinary space; type one in its place, or put it in quotes", character)
	}
	return fmt.Sprintf("%#U can stand only between straight quotes, as in \"%c\"", character, character)
}

var mistyped = regexp.MustCompile(`^cannot decode TOML (\w+) into .* of type \*?(bool|u?int|string|\[\])`)

// plainly keeps the names of Go's types out of a message.
func plainly(err *toml.DecodeError) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if match := mistyped.FindStringSubmatch(message); match != nil {
		wanted := map[string]string{"bool": "true or false", "int": "a number", "uint": "a number", "string": "text in quotes", "[]": "a list in [brackets]"}
		return fmt.Sprintf("this setting takes %s, and has a TOML %s", wanted[match[2]], match[1])
	}
	return message
}
