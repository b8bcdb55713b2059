// Package archives does the jobs on whole archives: list, extract, pack, update
// and compare.
package archives

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Selection is some of the files in an archive.
type Selection struct {
	Top   *vfs.File
	Files []*vfs.File
	// Damage is what is known to be wrong before any entry is read.
	Damage error
}

// Select returns the entries of top that match any pattern, or all of them if
// there is none. If recursive, the members of nested archives stand in for them.
func Select(top *vfs.File, patterns []string, recursive bool) (*Selection, error) {
	c, err := top.Enter()
	if c == nil {
		return nil, err
	}

	s := &Selection{Top: top, Files: c.Files, Damage: err}
	if recursive {
		listing := vfs.Walk(top)
		s.Files, s.Damage = listing.Files, WithoutRepeats(top, listing.Damage)
	}
	if len(patterns) > 0 {
		if err := s.narrow(c, patterns); err != nil {
			return nil, errors.Join(s.Damage, err)
		}
	}
	return s, nil
}

// narrow keeps the files that match a pattern, in the archive's order. After
// them come the files that a pattern names by a path into a nested archive.
func (s *Selection) narrow(c *vfs.Container, patterns []string) error {
	paths := make([]string, len(s.Files))
	for i, f := range s.Files {
		paths[i] = names.Fold(f.PathFrom(s.Top))
	}

	chosen := map[*vfs.File]bool{}
	var nested []*vfs.File
	var errs []error
	for _, pattern := range patterns {
		pattern = vfs.CleanPath(pattern)
		folded := names.Fold(pattern)
		matched := false
		for i, f := range s.Files {
			if matches(folded, paths[i]) {
				chosen[f], matched = true, true
			}
		}
		if matched {
			continue
		}

		f, _, _, _ := c.Resolve(pattern)
		if f == nil {
			errs = append(errs, s.noMatch(pattern))
		} else if !chosen[f] {
			chosen[f] = true
			nested = append(nested, f)
		}
	}

	var files []*vfs.File
	for _, f := range slices.Concat(s.Files, nested) {
		if chosen[f] {
			files = append(files, f)
			delete(chosen, f) // It may be in both lists.
		}
	}
	s.Files = files
	return errors.Join(errs...)
}

func (s *Selection) noMatch(pattern string) error {
	err := fmt.Errorf("%s has nothing that matches %q", s.Top.Where(), pattern)
	if !doublestar.ValidatePattern(pattern) {
		return fmt.Errorf("%w; as a glob, it has a bracket that is empty or has no partner", err)
	}
	if f := endingIn(s.Files, pattern); f != nil {
		return fmt.Errorf("%w; did you mean %q?", err, f.PathFrom(s.Top))
	}
	return remedy.ListEntries.For(err)
}

// endingIn returns the first file whose path is tail with folders in front.
func endingIn(files []*vfs.File, tail string) *vfs.File {
	tail = "/" + names.Fold(tail)
	for _, f := range files {
		if strings.HasSuffix(names.Fold(f.Path), tail) {
			return f
		}
	}
	return nil
}

// matches takes a pattern as a path or as a glob, of the file or of a folder
// above it. A glob with no slash applies to base names at any depth.
func matches(pattern, name string) bool {
	if rest, ok := strings.CutPrefix(name, pattern); ok && (rest == "" || rest[0] == '/') {
		return true
	}
	if !strings.ContainsAny(pattern, "*?[{") {
		return false
	}

	for ; name != ""; name = names.Parent(name) {
		subject := name
		if !strings.Contains(pattern, "/") {
			subject = path.Base(name)
		}

		// A bad pattern matches nothing, which is reported.
		if matched, _ := doublestar.Match(pattern, subject); matched {
			return true
		}
	}
	return false
}

// WarnOfNames tells of each name that had to be escaped, and of names that seem
// to be in another encoding than the one in use.
func (s *Selection) WarnOfNames(t task.Task) {
	const listed = 10
	escaped := 0
	for _, f := range s.Files {
		if f.Disk != "" {
			continue
		}

		scheme := f.Parent.Scheme
		if scheme.Altered(f.Name, f.Path) {
			escaped++
			if escaped <= listed {
				t.Warnf("%s: the name %q is unsafe, taken or not %s, so it goes by %q", f.Parent.Self.Where(), scheme.Charset.Decode(f.Name), scheme.Charset, f.Path)
			}
		}
	}

	if escaped > listed {
		t.Warn(remedy.NameEncoding.Errorf("%s: %d more names are escaped", s.Top.Where(), escaped-listed))
	}
	vfs.WarnOfEncoding(t, s.Top, s.Files)
}
