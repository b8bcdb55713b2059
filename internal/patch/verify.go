package patch

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// mostPadding is the most that a PAK puts after a member.
const mostPadding = 15

// verify opens the written file as the game would. Every entry must have its
// name and size, and all that a change has made must have its hash.
func (c *composition) verify(t task.Task, original *vfs.File, out *os.File) (difference string, err error) {
	info, err := out.Stat()
	if err != nil {
		return "", err
	}

	open := func() (io.ReadCloser, error) { return binio.NewSection(out, 0, info.Size()), nil }
	built := vfs.OpenContent(c.path, &format.File{Size: info.Size(), Open: open})
	defer built.Close()

	made, err := c.madeIn(built.File)
	if err != nil {
		return "", err
	}

	var total int64
	var files []*vfs.File
	sums := map[*vfs.File]string{}
	for f, group := range made {
		files, total = append(files, f), total+f.Size
		if len(group[0].members) == 0 {
			sums[f] = group[0].inner.After
		}
	}

	t.Begin("checking "+c.path, total)
	if err := parallel.Each(len(files), func(i int) error { return verifyContent(t, files[i], made[files[i]]) }); err != nil {
		return "", err
	}
	copied := func(f *vfs.File) bool { return c.whole == nil && made[f] == nil }
	return differenceOf(t.Quiet(), original, built.File, copied, sums)
}

// madeIn returns the changes that have made the written file, or each of its entries.
func (c *composition) madeIn(built *vfs.File) (map[*vfs.File][]Change, error) {
	if c.whole != nil {
		return map[*vfs.File][]Change{built: c.changes}, nil
	}

	archive, err := built.Enter()
	if err != nil {
		return nil, err
	}
	wanted := c.entries()
	if len(archive.Files) != len(wanted) {
		return nil, errMisfit
	}

	made := map[*vfs.File][]Change{}
	for i, f := range archive.Files {
		if f.Name != wanted[i].Name || f.Size != wanted[i].Size {
			return nil, errMisfit
		}
		if group := c.madeBy[wanted[i]]; group != nil {
			made[f] = group
		}
	}
	return made, nil
}

func verifyContent(t task.Task, built *vfs.File, group []Change) error {
	defer parallel.Hold(built.Weight())()
	for _, c := range group {
		f, err := memberOf(built, c.members)
		if err != nil {
			return err
		}

		padding := f.Size - c.inner.Size
		if padding < 0 || padding > mostPadding || padding > 0 && len(c.members) == 0 {
			return errMisfit
		}

		sum, err := digest.Stream(t, func() (io.ReadCloser, error) {
			content, err := f.Open()
			if padding == 0 {
				return content, err
			}
			return struct {
				io.Reader
				io.Closer
			}{io.LimitReader(content, c.inner.Size), content}, err
		})
		if err != nil {
			return err
		}
		if sum != c.inner.After {
			return errMisfit
		}
	}
	return nil
}

// Difference returns a digest of all in which a file differs from its original,
// which is "" if there is none. Both are paths on disk, and both are read whole.
// name is the file's path in the game.
func Difference(t task.Task, name, original, patched string) (string, error) {
	var before *vfs.File
	if original != "" {
		root, err := vfs.Open(original, vfs.Options{})
		if err != nil {
			return "", err
		}
		defer root.Close()
		before = root.File
	}

	after, err := vfs.Open(patched, vfs.Options{})
	if err != nil {
		return "", err
	}
	defer after.Close()

	t.Begin("comparing "+name, after.Size)
	return differenceOf(t, before, after.File, func(*vfs.File) bool { return false }, nil)
}

// differenceOf goes by entries where after is an archive with names. It does not
// read those that are known to be copied from before, or whose hashes are in sums.
func differenceOf(t task.Task, before, after *vfs.File, copied func(*vfs.File) bool, sums map[*vfs.File]string) (string, error) {
	sum := func(f *vfs.File) (string, error) {
		if known, ok := sums[f]; ok {
			return known, nil
		}
		return sumOf(t, f)
	}

	archive, err := namedEntries(after)
	if archive == nil || err != nil {
		return sum(after)
	}

	gone := map[string]*vfs.File{}
	if old, err := namedEntries(before); old != nil && err == nil {
		for _, f := range old.Files {
			gone[f.Path] = f
		}
	}

	var pairs []pair
	for _, f := range archive.Files {
		if old := gone[f.Path]; old == nil || !copied(f) {
			pairs = append(pairs, pair{old, f})
		}
		delete(gone, f.Path)
	}

	pairs, err = differing(t, pairs)
	if err != nil {
		return "", err
	}

	lines := make([]string, len(pairs))
	err = parallel.Each(len(pairs), func(i int) error {
		content, err := sum(pairs[i].new)
		lines[i] = fmt.Sprintf("%s %s\n", content, pairs[i].new.Path)
		return err
	})
	for path := range gone {
		lines = append(lines, "- "+names.Fold(path)+"\n")
	}

	slices.Sort(lines)
	return digest.Bytes([]byte(strings.Join(lines, ""))), err
}
