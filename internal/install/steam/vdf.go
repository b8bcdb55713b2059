package steam

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/limits"
)

var errCutOff = errors.New("it is cut off")

// parseLibraries reads libraryfolders.vdf, where a library is `"1" "PATH"` in the
// old form and `"1" { "path" "PATH" }` in the new. On damage it returns those before it.
func parseLibraries(text string) (libraries []string, err error) {
	s := scanner{strings.TrimPrefix(text, "\ufeff")}
	var open []string // the keys of the blocks around this place
	for s.more() {
		if len(open) > 0 && s.take("}") {
			open = open[:len(open)-1]
			continue
		}

		key, err := s.word()
		if err != nil {
			return libraries, err
		}
		if s.take("{") {
			open = append(open, key)
			if len(open) > limits.SteamNesting {
				return libraries, fmt.Errorf("it nests more than %d deep", limits.SteamNesting)
			}
			continue
		}

		value, err := s.word()
		if err != nil {
			return libraries, err
		}
		if len(open) == 1 && isNumber(key) || len(open) == 2 && isNumber(open[1]) && strings.EqualFold(key, "path") {
			if len(libraries) == limits.SteamLibraries {
				return libraries, fmt.Errorf("it lists more than %d libraries", limits.SteamLibraries)
			}
			libraries = append(libraries, value)
		}
	}

	if len(open) > 0 {
		return libraries, errCutOff
	}
	return libraries, nil
}

func isNumber(key string) bool { return key != "" && strings.Trim(key, "0123456789") == "" }

type scanner struct{ rest string }

const space = " \t\r\n"

// more skips space and comments, and reports whether anything is left.
func (s *scanner) more() bool {
	for {
		s.rest = strings.TrimLeft(s.rest, space)
		if !strings.HasPrefix(s.rest, "//") {
			return s.rest != ""
		}
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
}

func (s *scanner) take(mark string) (found bool) {
	s.more()
	s.rest, found = strings.CutPrefix(s.rest, mark)
	return found
}

// word reads a key or a value, with or without quotes.
func (s *scanner) word() (string, error) {
	if s.take(`"`) {
		return s.quoted()
	}

	end := strings.IndexAny(s.rest, space+`{}"`)
	switch {
	case end < 0:
		return "", errCutOff
	case end == 0:
		return "", errors.New("a brace is out of place")
	}

	word := s.rest[:end]
	s.rest = s.rest[end:]
	return word, nil
}

// quoted keeps a backslash that escapes no backslash or quote: in a path that was
// typed by hand, \n and \t start the names of folders.
func (s *scanner) quoted() (string, error) {
	var word strings.Builder
	for i := 0; i < len(s.rest); i++ {
		if s.rest[i] == '"' {
			s.rest = s.rest[i+1:]
			return word.String(), nil
		}
		if strings.HasPrefix(s.rest[i:], `\\`) || strings.HasPrefix(s.rest[i:], `\"`) {
			i++
		}
		word.WriteByte(s.rest[i])
	}
	return "", errCutOff
}
