package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Translation is what to put into scripts, and how.
type Translation struct {
	// Target returns the translation of a line, or "" to leave it. A
	// markup.BoxMark in it starts a new text box.
	Target func(line Line) string
	// Charset is that of translations, or nil for the script's own.
	Charset *charset.Charset
	// Grow lets a string outgrow its slot, where the engine finds that safe.
	Grow bool
}

// A LineError says why a line's translation cannot go in.
type LineError struct {
	ID  string
	Err error
}

func (e *LineError) Error() string { return e.ID + ": " + e.Err.Error() }
func (e *LineError) Unwrap() error { return e.Err }

// Translate returns the file with the translations in, and the ids of the
// lines that changed. With none, the file is nil. The error may join LineErrors.
func (s *Script) Translate(how Translation) (file []byte, changed []string, err error) {
	uses := s.Text.Uses(&s.Reading)
	var edits []engine.Edit
	var errs []error
	for i, line := range s.linesOf(uses) {
		if line.ID == "" {
			continue
		}

		use := uses[i]
		boxes, err := s.encode(line, use, how)
		if err != nil {
			errs = append(errs, &LineError{line.ID, err})
		} else if len(boxes) > 1 || boxes[0] != use.Raw {
			edits = append(edits, engine.Edit{Use: use, Boxes: boxes})
			if !use.Echo {
				changed = append(changed, line.ID)
			}
		}
	}
	if len(edits) == 0 {
		return nil, nil, errors.Join(errs...)
	}

	// The rewrite is tried even after an error, so that one run reports all.
	model, err := s.Text.Rewrite(&s.Reading, uses, edits)
	if err := errors.Join(append(errs, err)...); err != nil {
		return nil, nil, err
	}
	file, err = model.MarshalBinary()
	return file, changed, s.File.Blame(err)
}

// encode returns the bytes that each box of a line gets.
func (s *Script) encode(line Line, use engine.Use, how Translation) ([]string, error) {
	syntax := s.Syntax(line)
	target := syntax.Conform(line.Source, how.Target(line))
	encoding := cmp.Or(s.Format.Charset, s.Engine.Charset, how.Charset, s.Charset)

	// Decoding and encoding again can change bytes, so equal text keeps its own.
	if target == "" || target == line.Source && encoding.String() == s.Charset.String() {
		return []string{use.Raw}, nil
	}
	if strings.Contains(target, "\x00") {
		return nil, errors.New("the translation holds a NUL character, which would end it; remove that")
	}

	boxes := syntax.Boxes(line.Source, target)
	if err := s.checkBoxes(line, boxes, how); err != nil {
		return nil, err
	}

	for i, box := range boxes {
		raw, err := encoding.Encode(box)
		if err == nil {
			err = s.Engine.Growth.CheckSize(len(raw), use.Room, how.Grow)
		}
		if err != nil {
			return nil, err
		}
		boxes[i] = raw
	}
	return boxes, nil
}

// checkBoxes refuses the boxes that a line cannot have.
func (s *Script) checkBoxes(line Line, boxes []string, how Translation) error {
	syntax := s.Syntax(line)
	switch {
	case !syntax.OneBox() && slices.ContainsFunc(boxes, markup.HasBoxMark):
		return fmt.Errorf("%s stands inside a ruby or code; move it out", markup.BoxMark)
	case len(boxes) == 1:
		return nil
	case !line.Splits:
		return fmt.Errorf("this line cannot take a second box; remove %s", markup.BoxMark)
	case s.Engine.Growth != nil && !how.Grow:
		return remedy.Grow.Errorf("a second box makes the script longer")
	case line.Message == nil && slices.ContainsFunc(boxes, syntax.IsBlank): // Other pieces may fill a box.
		return fmt.Errorf("a box would be empty; put %s only between words", markup.BoxMark)
	}
	return nil
}

// Changed counts what a translation changed.
type Changed struct{ Lines, Files int }

// Translate returns the changes that a translation makes to the set's files.
func (set *Set) Translate(t task.Task, how Translation) (*vfs.Changes, Changed, error) {
	files := make([][]byte, len(set.Scripts))
	ids := make([][]string, len(set.Scripts))
	err := parallel.All(t, len(files), func(i int) (err error) {
		files[i], ids[i], err = set.Scripts[i].Translate(how)
		return err
	})
	if err != nil {
		return nil, Changed{}, err
	}
	set.WarnIfGrown(t, files)

	changes := &vfs.Changes{}
	var count Changed
	for i, data := range files {
		if data != nil {
			changes.ReplaceBytes(set.Scripts[i].File, data)
			count.Files++
		}
	}

	// A name is in many scripts, and counts once.
	count.Lines = len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(ids...)))))
	return changes, count, nil
}

// WarnIfGrown says what was relocated. files holds each new script, or nil.
func (set *Set) WarnIfGrown(t task.Task, files [][]byte) {
	grown := 0
	for i, s := range set.Scripts {
		if s.Engine.Growth != nil && int64(len(files[i])) > s.File.Size {
			grown++
		}
	}

	if grown > 0 {
		for _, warning := range set.Analysis().Warnings(grown) {
			t.Warnf("%s", warning)
		}
	}
}
