package archives

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// ExtractOptions tune Extract.
type ExtractOptions struct {
	Force     bool // overwrite files
	KeepGoing bool // write the intact entries of a damaged archive
}

// ErrRescuable ends the errors of an extraction that KeepGoing could help.
var ErrRescuable = remedy.KeepGoing.Errorf("nothing was extracted, because of the damaged entries")

// Extract writes the selection below dir, and returns how many files it wrote.
// On an error that is none, except under KeepGoing.
func (s *Selection) Extract(t task.Task, dir string, options ExtractOptions) (int, error) {
	if s.Damage != nil && !options.KeepGoing {
		return 0, errors.Join(s.Damage, ErrRescuable)
	}

	tree, err := safefile.NewTree(dir)
	if err != nil {
		return 0, err
	}
	defer tree.Discard()

	if !options.Force {
		if err := s.refuseToOverwrite(tree, dir); err != nil {
			return 0, err
		}
	}

	s.WarnOfNames(t)
	t.Begin("extracting", vfs.TotalSize(s.Files))
	lost, err := s.stage(t, tree)
	if err != nil {
		return 0, err
	}
	if len(lost) > 0 && !options.KeepGoing {
		return 0, errors.Join(append(lost, ErrRescuable)...)
	}

	if err := tree.Commit(); err != nil {
		return 0, err
	}
	return len(s.Files) - len(lost), WithoutRepeats(s.Top, errors.Join(s.Damage, errors.Join(lost...)))
}

// stage writes the files to a tree. A fault of one entry loses only that entry,
// while any other, such as a full disk, ends the job.
func (s *Selection) stage(t task.Task, tree *safefile.Tree) (lost []error, err error) {
	lost = make([]error, len(s.Files))
	err = parallel.Apart(len(s.Files), func(i int) error {
		f := s.Files[i]
		defer parallel.Hold(f.Weight())()

		err := tree.Write(f.PathFrom(s.Top), func(out *os.File) error { return f.CopyTo(out, t.Step) })
		if _, ofContent := errors.AsType[*format.Error](err); ofContent || errors.Is(err, syscall.ENAMETOOLONG) {
			lost[i] = f.Blame(err)
			return nil
		}
		return err
	})
	return slices.DeleteFunc(lost, func(err error) bool { return err == nil }), err
}

func (s *Selection) refuseToOverwrite(tree *safefile.Tree, dir string) error {
	var taken []string
	for _, f := range s.Files {
		if path := f.PathFrom(s.Top); tree.Exists(path) {
			taken = append(taken, path)
		}
	}

	if len(taken) == 0 {
		return nil
	}

	first := filepath.Join(dir, taken[0])
	if len(taken) == 1 {
		return remedy.Overwrite.Errorf("%s already exists", first)
	}
	return remedy.Overwrite.Errorf("%s and %d more already exist", first, len(taken)-1)
}
