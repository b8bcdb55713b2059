package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// A jsonRow tells a missing field from an empty one.
type jsonRow struct {
	Row
	ID       *string         `json:"id"`
	Source   *string         `json:"source"`
	Target   json.RawMessage `json:"target"`
	Reviewed *bool           `json:"reviewed"`
}

func readJSON(path string, _ Options) ([]Row, error) {
	var rows []Row
	err := EachJSON(path, func(line int, item jsonRow) error {
		if item.ID == nil || item.Source == nil || item.Target == nil {
			return remedy.ImportFormat.Errorf(`each object needs "id", "source" and "target"`)
		}

		row := item.Row
		row.ID, row.Source, row.Line = *item.ID, *item.Source, line
		if json.Unmarshal(item.Target, &row.Target) != nil {
			return errors.New(`"target" must be text in quotes`)
		}

		// A program that knows nothing of reviews may drop the field, and so withdraws none.
		if item.Reviewed != nil {
			row.Reviewed = *item.Reviewed
		} else if row.State == Translated {
			row.State = ""
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// EachJSON decodes the items of a file's one array, and tells each one's line.
// It stops at the first error, and says where that is.
func EachJSON[T any](path string, visit func(line int, item T) error) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}

	line, counted := 1, 0
	lineAt := func(offset int64) int {
		end := min(max(int(offset), counted), len(text))
		line += strings.Count(text[counted:end], "\n")
		counted = end
		return line
	}

	// The whole text is checked first, since a Decoder's errors do not carry a true offset.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); ok {
		return fmt.Errorf("%s:%d: this is not valid JSON: %w", path, lineAt(syntax.Offset-1), syntax)
	}

	decoder := json.NewDecoder(strings.NewReader(text))
	if token, _ := decoder.Token(); token != json.Delim('[') {
		return fmt.Errorf("%s:1: the file must hold one array of objects", path)
	}

	for decoder.More() {
		rest := strings.TrimLeft(text[decoder.InputOffset():], ", \t\r\n")
		start := lineAt(int64(len(text) - len(rest)))

		var item T
		err := decoder.Decode(&item)
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a JSON %s", cmp.Or(mistyped.Field, "an item"), mistyped.Value)
		} else if err == nil {
			err = visit(start, item)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, start, err)
		}
	}
	return nil
}

func writeJSON(_ string, rows []Row, language string) ([]byte, error) {
	// No rows are written as [], not as null.
	rows = append([]Row{}, rows...)
	for i := range rows {
		rows[i].Language = language
	}
	return MarshalJSON(rows)
}

// MarshalJSON returns indented JSON in which "<" stays as it is.
func MarshalJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
