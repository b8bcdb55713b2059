package project

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vnkit/vnkit/internal/base/task"
)

// Typed is the text that one editor holds and has not saved.
type Typed struct {
	// Editor is a name that the editor has made up for itself.
	Editor string `json:"editor"`
	Edits  []Edit `json:"edits"`
}

var plainName = regexp.MustCompile(`^[\w@-]{1,64}$`)

// typedDir takes a folder and no Project, since text must be kept even while
// another command holds the project, or its settings cannot be read.
func typedDir(dir, tag string) (string, error) {
	if !plainName.MatchString(tag) {
		return "", task.Usagef("%.80q is no language", tag)
	}
	return filepath.Join(dir, localDir, "typed", tag), nil
}

// KeepTyped stores an editor's unsaved text in place of what it had before.
func KeepTyped(dir, tag string, typed Typed) error {
	folder, err := typedDir(dir, tag)
	if err != nil {
		return err
	}
	if !plainName.MatchString(typed.Editor) {
		return task.Usagef("%.80q is no name for an editor", typed.Editor)
	}
	return writeKept(filepath.Join(folder, typed.Editor+".json"), typed.Edits)
}

// KeptTyped returns the unsaved text of each editor. Beside an error, it has what could be read.
func KeptTyped(dir, tag string) ([]Typed, error) {
	folder, err := typedDir(dir, tag)
	if err != nil {
		return nil, err
	}

	all := []Typed{}
	files, _ := os.ReadDir(folder) // There is no folder until something is typed.
	for _, f := range files {
		editor, ok := strings.CutSuffix(f.Name(), ".json")
		if !ok || !plainName.MatchString(editor) {
			continue
		}

		edits, readErr := readKept[Edit](filepath.Join(folder, f.Name()))
		err = errors.Join(err, readErr)
		if len(edits) > 0 {
			all = append(all, Typed{editor, edits})
		}
	}
	return all, err
}
