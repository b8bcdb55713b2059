package vfs

import (
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
)

// Save writes top, with the changes, to the file or folder out. If out is top
// or an archive around it, top is changed where it lies, unless something else
// has changed it since it was opened. Save closes the tree.
func (c *Changes) Save(t task.Task, top *File, out string) error {
	inPlace := top.isWithin(out)
	if top.Folder {
		return c.saveFolder(t, top, out, inPlace)
	}

	if inPlace {
		top = top.OnDisk()
		if !c.Touches(top) {
			return nil
		}
		out = top.Disk
	} else if !top.fitsName(out) {
		return remedy.Output.For(task.Usagef("the result is a new %s, and no %s file, which takes a whole archive as the input", top.Base(), names.Extension(out)))
	}

	var g guard
	defer g.release()

	t.Begin("writing", top.Size)
	return safefile.Write(out, func(f *os.File) error {
		// The result may replace the input, which Windows refuses while that is open.
		defer top.root.Close()
		if err := c.Write(f, top, t.Step); err != nil || !inPlace {
			return err
		}
		return g.hold(t, top)
	})
}

// isWithin reports whether path leads to f, or to an archive around it.
func (f *File) isWithin(path string) bool {
	disk := f.OnDisk()
	if safefile.SameFile(disk.Disk, path) {
		return true
	}
	if f == disk {
		return false
	}

	other, err := Open(path, f.root.options)
	if err != nil {
		return false
	}
	defer other.Close()

	inner, outer := f.PathFrom(disk), other.PathFrom(other.OnDisk())
	return safefile.SameFile(other.OnDisk().Disk, disk.Disk) && strings.HasPrefix(inner+"/", outer+"/")
}

// fitsName reports whether f can be saved as path without passing for what it
// is not, and perhaps taking that file's place.
func (f *File) fitsName(path string) bool {
	if !NamesOtherKind(path, f.Path) {
		return true
	}

	c, err := f.Enter()
	return err == nil && NamesArchive(path) && c.kind.Numbered == KindOf(path).Numbered
}

// workExtensions are those of the files that translators work in.
var workExtensions = strings.Fields(".po .pot .json .csv .tsv .xlsx .txt .toml .lock .png .ttf .otf .vnasm .vnpatch")

// NamesOtherKind reports whether path has the extension of an archive or of a
// translator's file, and the name own does not.
func NamesOtherKind(path, own string) bool {
	extension := names.Extension(path)
	return extension != names.Extension(own) && (NamesArchive(path) || slices.Contains(workExtensions, extension))
}

func (c *Changes) saveFolder(t task.Task, top *File, out string, inPlace bool) error {
	tree, err := safefile.NewTree(out)
	if err != nil {
		return err
	}
	defer tree.Discard()

	var files []*File
	for _, f := range top.container.Files {
		if !inPlace || c.Touches(f) {
			files = append(files, f)
		}
	}

	t.Begin("writing", TotalSize(files))
	err = parallel.Each(len(files), func(i int) error {
		return tree.Write(files[i].Path, func(f *os.File) error {
			if !c.Touches(files[i]) {
				return files[i].CopyTo(f, t.Step)
			}
			return c.Write(f, files[i], t.Step)
		})
	})
	if err != nil {
		return err
	}

	var g guard
	defer g.release()
	if inPlace {
		if err := g.hold(t, files...); err != nil {
			return err
		}
	}

	top.root.Close()
	return tree.Commit()
}
