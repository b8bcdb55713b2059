package vfs

import (
	"io"
	"maps"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
)

// Changes gathers edits at any depth of a tree. The zero value has none.
type Changes struct {
	// Best asks for the smallest compression of new content.
	Best bool

	content map[*File]*format.File
	edits   map[*Container]*format.Edit // has every container around a change
}

// Replace gives f new content.
func (c *Changes) Replace(f *File, content *format.File) {
	if c.content == nil {
		c.content = map[*File]*format.File{}
	}
	c.content[f] = content
	c.edit(f.Parent)
}

// ReplaceBytes is Replace for content that is in memory.
func (c *Changes) ReplaceBytes(f *File, data []byte) { c.Replace(f, binio.MemoryFile(f.Name, data)) }

// Delete removes f from its archive.
func (c *Changes) Delete(f *File) { c.edit(f.Parent).Delete[f.Index] = true }

// Add appends a file, under its raw name, to an archive.
func (c *Changes) Add(to *Container, content *format.File) {
	edit := c.edit(to)
	edit.Add = append(edit.Add, content)
}

// edit returns the edit of a container, and marks those around it as touched.
func (c *Changes) edit(in *Container) *format.Edit {
	if in == nil {
		return nil
	}
	if c.edits == nil {
		c.edits = map[*Container]*format.Edit{}
	}

	if c.edits[in] == nil {
		c.edits[in] = &format.Edit{Delete: map[int]bool{}}
		c.edit(in.Self.Parent)
	}
	return c.edits[in]
}

// Touches reports whether f, or anything in it, changes.
func (c *Changes) Touches(f *File) bool {
	return c.content[f] != nil || c.edits[f.container] != nil
}

// Write writes f, which is no folder, with the changes in it. An archive goes
// through its format's writer even when nothing in it changes.
func (c *Changes) Write(w io.Writer, f *File, progress func(n int64) error) error {
	if content := c.content[f]; content != nil {
		return binio.CopyFile(w, content, progress)
	}
	if f.container == nil {
		return f.CopyTo(w, progress)
	}

	edit, err := c.fullEdit(f.container)
	if err != nil {
		return err
	}
	edit.Progress = progress
	return f.container.Archive.Rewrite(w, edit)
}

// WriteExcerpt writes an archive with only the entries that change or are new. Those
// of the same name stay too, since only their order tells them apart.
func (c *Changes) WriteExcerpt(w io.Writer, archive *Container, progress func(n int64) error) error {
	edit, err := c.fullEdit(archive)
	if err != nil {
		return err
	}

	changed := map[string]bool{}
	for i := range edit.Replace {
		changed[archive.Files[i].Name] = true
	}

	edit.Delete, edit.Progress = map[int]bool{}, progress
	for i, f := range archive.Files {
		if !changed[f.Name] {
			edit.Delete[i] = true
		}
	}
	return archive.Archive.Rewrite(w, edit)
}

// fullEdit returns a container's additions and deletions, with new content for
// each entry that changes at any depth.
func (c *Changes) fullEdit(in *Container) (format.Edit, error) {
	edit := format.Edit{Replace: map[int]*format.File{}, WriteOptions: format.WriteOptions{Best: c.Best}}
	own := c.edits[in]
	if own == nil {
		return edit, nil
	}

	edit.Add, edit.Delete = own.Add, maps.Clone(own.Delete)
	for i, f := range in.Files {
		if c.Touches(f) && !edit.Delete[i] {
			content, err := c.Content(f)
			if err != nil {
				return edit, err
			}
			edit.Replace[i] = content
		}
	}
	return edit, nil
}

// Content returns f as it will be. A nested archive is rebuilt once to learn
// its size and again when it is read, so that none is held in memory.
func (c *Changes) Content(f *File) (*format.File, error) {
	if content := c.content[f]; content != nil {
		return content, nil
	}
	if !c.Touches(f) {
		return f.File, nil
	}

	edit, err := c.fullEdit(f.container)
	if err != nil {
		return nil, err
	}

	var size counter
	if err := f.container.Archive.Rewrite(&size, edit); err != nil {
		return nil, f.Blame(err)
	}

	return &format.File{Name: f.Name, Size: int64(size), Open: func() (io.ReadCloser, error) {
		r, w := io.Pipe()
		go func() { w.CloseWithError(f.container.Archive.Rewrite(w, edit)) }()
		return r, nil
	}}, nil
}

// A counter is a writer that keeps only the number of bytes.
type counter int64

func (n *counter) Write(data []byte) (int, error) {
	*n += counter(len(data))
	return len(data), nil
}

// TotalSize adds up the sizes of files.
func TotalSize(files []*File) (total int64) {
	for _, f := range files {
		total += f.Size
	}
	return total
}
