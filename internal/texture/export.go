package texture

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// ExportOptions tune Export.
type ExportOptions struct {
	Force     bool // Files that exist are overwritten.
	KeepGoing bool // What is damaged gets a warning, and the rest is written.
}

// Export writes a TGA to the PNG out, or those in a folder or archive to the
// folder out. It returns how many it wrote, which on an error is none.
func Export(t task.Task, top *vfs.File, out string, o ExportOptions) (int, error) {
	listing := vfs.Walk(top)
	if slices.Contains(listing.Files, top) {
		if err := exportFile(top, out, o); err != nil {
			return 0, err
		}
		return 1, nil
	}

	images := slices.DeleteFunc(listing.Files, func(f *vfs.File) bool { return !Named(f) })
	if len(images) == 0 {
		return 0, errors.Join(listing.Damage, fmt.Errorf("%s holds no TGA image", top.Where()))
	}
	if names.Extension(out) == pngExtension {
		return 0, task.Usagef("%s holds %s, so the output must be a folder; for one image, add its path to that", top.Where(), task.Count(len(images), "image"))
	}
	return exportTree(t, top, images, listing.Damage, out, o)
}

func exportFile(f *vfs.File, out string, o ExportOptions) error {
	data, err := PNG(f)
	if err != nil {
		return err
	}
	if names.Extension(out) != pngExtension {
		return task.Usagef("%s is one image, so the output must be a .png file", f.Where())
	}
	if _, err := os.Lstat(out); err == nil && !o.Force {
		return errExists(out, 0)
	}
	return safefile.WriteBytes(out, data)
}

func errExists(first string, more int) error {
	if more == 0 {
		return remedy.Overwrite.Errorf("%s already exists", first)
	}
	return remedy.Overwrite.Errorf("%s and %d more already exist", first, more)
}

func exportTree(t task.Task, top *vfs.File, images []*vfs.File, damage error, out string, o ExportOptions) (int, error) {
	tree, err := safefile.NewTree(out)
	if err != nil {
		return 0, err
	}
	defer tree.Discard()

	var paths, taken []string
	for _, f := range images {
		path := pngPath(top, f, out)
		paths = append(paths, path)
		if !o.Force && tree.Exists(path) {
			taken = append(taken, path)
		}
	}

	if len(taken) > 0 {
		return 0, errExists(filepath.Join(out, taken[0]), len(taken)-1)
	}

	t.Begin("exporting", vfs.TotalSize(images))
	lost := make([]error, len(images))
	var written atomic.Int64
	err = parallel.Each(len(images), func(i int) error {
		f := images[i]
		defer parallel.Hold(weight(f))()

		data, err := PNG(f)
		if err == nil {
			written.Add(1)
			return errors.Join(tree.WriteBytes(paths[i], data), t.Step(f.Size))
		}

		// A name in a PAK is a guess, so a member that turns out to be no TGA is no loss.
		if !f.InPAK() || !errors.Is(err, format.ErrUnrecognized) {
			lost[i] = err
		}
		return t.Step(f.Size)
	})
	if err != nil {
		return 0, err
	}

	damage = errors.Join(damage, errors.Join(lost...))
	switch {
	case written.Load() == 0:
		return 0, errors.Join(damage, fmt.Errorf("%s holds no TGA image that can be read", top.Where()))
	case damage != nil && !o.KeepGoing:
		return 0, errors.Join(damage, remedy.KeepGoing.Errorf("nothing was exported, because of the damaged files"))
	}

	for _, err := range fault.Split(damage) {
		t.Warnf("left out: %w", err)
	}

	if err := tree.Commit(); err != nil {
		return 0, err
	}
	return int(written.Load()), nil
}

// pngPath returns the path that Target leads back to f: x.png, or x.tga.png
// where x.png is another of the game's files.
func pngPath(top, f *vfs.File, out string) string {
	path := f.PathFrom(top)
	short := stem(path) + pngExtension
	other := f.Parent.Find(stem(f.Path) + pngExtension)
	if other == nil || other == f || safefile.SameFile(other.Disk, filepath.Join(out, short)) {
		return short
	}
	return path + pngExtension
}

func stem(path string) string { return path[:len(path)-len(names.Extension(path))] }
