package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/textfile"
)

// keptVersion is that of the files which keep earlier versions, replacements and unsaved text.
const keptVersion = 1

// kept is such a file.
type kept[T any] struct {
	Version int `json:"version"`
	Items   []T `json:"items"`
}

// writeKept removes a file that would hold nothing.
func writeKept[T any](path string, items []T) error {
	if len(items) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}

	data, err := json.Marshal(kept[T]{keptVersion, items})
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, data)
}

// readKept returns nothing for a file that is not there.
func readKept[T any](path string) ([]T, error) {
	data, err := textfile.ReadBytes(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}

	var file kept[T]
	err = json.Unmarshal(data, &file)
	switch {
	case file.Version > keptVersion:
		return nil, fmt.Errorf("%s has version %d, and this vnkit reads up to %d; use a newer vnkit", path, file.Version, keptVersion)
	case err != nil || file.Version == 0:
		return nil, fmt.Errorf("%s is damaged; move it away or delete it", path)
	}
	return file.Items, nil
}
