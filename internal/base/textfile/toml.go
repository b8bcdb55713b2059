package textfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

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
		return fmt.Errorf("%s:%d:%d: %s", name, line, column, plainly(syntax))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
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
