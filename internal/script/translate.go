package script

import (
	"errors"
	"strings"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Translation is what to put into scripts, and how.
type Translation struct {
	// Target returns the translation of a line, or "" to leave it.
	Target func(line Line) string
	// Charset is that of translations, or nil for the script's own.
	Charset *charset.Charset
	// Grow lets a Baldr Force string outgrow its slot, if GrowthRules allow.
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
func (s *Script) Translate(t Translation) (file []byte, changed []string, err error) {
	uses := s.dialect.uses(s)
	prefix := s.File.EnginePath() + "#"
	var changes []change
	var errs []error
	for _, u := range uses {
		line, offered := s.line(prefix, u)
		if !offered {
			continue
		}

		switch raw, err := s.encode(line, u, t); {
		case err != nil:
			errs = append(errs, &LineError{line.ID, err})
		case raw != u.raw:
			changes, changed = append(changes, change{u, raw}), append(changed, line.ID)
		}
	}

	if len(changes) == 0 {
		return nil, nil, errors.Join(errs...)
	}

	model, err := s.dialect.rewrite(s, uses, changes, t)
	err = errors.Join(append(errs, err)...)
	if err != nil {
		return nil, nil, err
	}
	file, err = model.MarshalBinary()
	return file, changed, s.File.Blame(err)
}

func (s *Script) encode(line Line, u use, t Translation) (string, error) {
	target, encoding := Conform(s.Engine(), line.Source, t.Target(line)), s.Charset
	if t.Charset != nil && s.Engine() != engine.Danganronpa {
		encoding = t.Charset
	}

	// Decoding and encoding again can change bytes, so equal text keeps its own.
	if target == "" || target == line.Source && encoding.String() == s.Charset.String() {
		return u.raw, nil
	}
	if strings.Contains(target, "\x00") {
		return "", errors.New("the translation holds a NUL character, which would end it; remove that")
	}
	return encoding.Encode(target)
}

// Changed counts what a translation changed.
type Changed struct{ Lines, Files int }

// Translate returns the changes that a translation makes to the set's files.
func (set *Set) Translate(t task.Task, how Translation) (*vfs.Changes, Changed, error) {
	files, ids := make([][]byte, len(set.Scripts)), make([][]string, len(set.Scripts))
	if err := parallel.All(t, len(files), func(i int) (err error) {
		files[i], ids[i], err = set.Scripts[i].Translate(how)
		return err
	}); err != nil {
		return nil, Changed{}, err
	}

	set.WarnIfGrown(t, files)
	changes, count, lines := &vfs.Changes{}, 0, map[string]bool{}
	for i, data := range files {
		if data != nil {
			changes.ReplaceBytes(set.Scripts[i].File, data)
			count++
		}
		for _, id := range ids[i] {
			lines[id] = true
		}
	}
	return changes, Changed{len(lines), count}, nil
}
