package explore

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"
	"time"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// noteDamage remembers that a file of the tree cannot be read.
func (tr *Tree) noteDamage(f *vfs.File, err error) {
	if e := tr.byFile[f]; e != nil && errors.Is(err, format.ErrCorrupt) {
		tr.damaged.Store(e.path, fault.Plain(err))
	}
}

// Verify says which of the files cannot be read whole. A browser shows no reason
// for a download that fails, so the page asks this first.
func (tr *Tree) Verify(t task.Task, files ...*vfs.File) error {
	var errs []error
	for _, f := range files {
		// What is stored as it is needs no reading to be known whole.
		err := openable(f)
		if err == nil && f.Size != f.StoredSize {
			err = f.Blame(f.CopyTo(io.Discard, t.Quiet().Step))
		}

		tr.noteDamage(f, err)
		if err != nil && len(errs) < limits.Reported {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// Download opens f, which is the entry's file or its replacement, and names it.
// The form is "png", "source", "listing", or "" for the file as it is.
func (tr *Tree) Download(t task.Task, e *Entry, f *vfs.File, form string) (name string, content io.ReadSeekCloser, err error) {
	switch {
	case form == "":
		content, err = Content(f)
		return f.Base(), content, err
	case form == "source" || form == "listing":
		view := Usual
		if form == "listing" {
			view = Plain
		}

		text, err := tr.Listing(t, e, f, view)
		return e.Name + listing.Extension, inMemory{bytes.NewReader(text)}, err
	case form == "png" && texture.Named(e.file):
		content, err = AsPNG(f)
		return strings.TrimSuffix(e.Name, path.Ext(e.Name)) + ".png", content, err
	}
	return "", nil, task.Usagef("%s cannot be had as %q", e.Name, form)
}

// A Zip is what a folder or an archive holds. Archives within it stay whole.
type Zip struct {
	// Files holds the originals.
	Files []*vfs.File

	names   []string
	changes *vfs.Changes
	root    *vfs.Root // of an archive that is replaced whole
}

// Zip returns the entry's files, as the game has them.
func (e *Entry) Zip() *Zip {
	z := &Zip{changes: &vfs.Changes{}}
	z.addChildren(e, "")
	return z
}

func (z *Zip) addChildren(e *Entry, prefix string) {
	for _, child := range e.children {
		if child.file == nil {
			z.addChildren(child, prefix+child.Name+"/")
		} else {
			z.Files = append(z.Files, child.file)
			z.names = append(z.names, prefix+child.Name)
		}
	}
}

// Zip returns the entry's files with their replacements, in the forms that the
// game gets. Close it when done.
func (a *Assets) Zip(t task.Task, e *Entry) (*Zip, error) {
	var files []standin.File
	for replaced, own := range a.of {
		if e.path == "" || strings.HasPrefix(replaced.path+"/", e.path+"/") {
			files = append(files, own...)
		}
	}

	assets, err := a.reader.Read(t.Quiet(), files)
	if err != nil {
		return nil, err
	}

	z := e.Zip()
	for _, asset := range assets {
		if asset.Original == e.file {
			return zipOfArchive(vfs.OpenContent(asset.Name, asset.Content))
		}
		if asset.Content != nil {
			z.changes.Replace(asset.Original, asset.Content)
		}
	}
	return z, nil
}

func zipOfArchive(root *vfs.Root) (*Zip, error) {
	archive, err := root.Enter()
	if err != nil {
		root.Close()
		return nil, err
	}

	z := &Zip{Files: archive.Files, changes: &vfs.Changes{}, root: root}
	for _, f := range archive.Files {
		z.names = append(z.names, f.Path)
	}
	return z, nil
}

// Close closes what the zip has opened for itself.
func (z *Zip) Close() {
	if z.root != nil {
		z.root.Close()
	}
}

// Write streams the zip.
func (z *Zip) Write(w io.Writer) error {
	out := zip.NewWriter(w)
	now := time.Now()
	for i, f := range z.Files {
		content, err := z.changes.Content(f)
		if err != nil {
			return err
		}

		member, err := out.CreateHeader(&zip.FileHeader{Name: z.names[i], Method: zip.Deflate, Modified: now})
		if err != nil {
			return err
		}
		if err := binio.CopyFile(member, content, nil); err != nil {
			return err
		}
	}
	return out.Close()
}
