// Package format defines what vnkit's file formats have in common. Each format
// has a package below this one, and package all recognises any of them.
//
// Every format is lossless: a file that is read and then written without edits
// comes back byte for byte. Names and strings are therefore kept as the bytes
// of the file, in whatever encoding the game uses.
//
// Later releases may add fields to any struct here or below, so write struct
// literals with keys.
package format

import (
	"encoding"
	"io"
	"io/fs"
)

// Info describes a file's format. Variant is for people: its wording may change.
type Info struct {
	Format      string // the package's name, such as "wad"
	Variant     string
	Compression string // empty where the format has none
}

// A File is an entry of an archive, or content that is to become one.
type File struct {
	// Name holds the archive's own bytes. It may be repeated, undecodable or
	// unsafe as a path: identify an entry by its index, and use the archive's
	// fs.FS view for names that are safe.
	Name string
	// Size is the length of the content that Open gives.
	Size int64
	// Open returns the decoded content. It may be called from any goroutine,
	// any number of times. Damage is reported by Open or by a later Read.
	Open func() (io.ReadCloser, error)

	// Offset and StoredSize locate an entry's bytes in its archive. Writers
	// ignore them.
	Offset, StoredSize int64
}

// An Archive is an ordered list of files. Its fs.FS view shows them under
// escaped names that are valid and distinct on every system.
//
// Only vnkit implements it: later releases may add methods.
type Archive interface {
	fs.FS
	// Info names the format.
	Info() Info
	// Files lists the entries in the archive's order. Do not modify them.
	Files() []*File
	// Rewrite writes the archive with an edit applied. Whatever the edit does
	// not touch is copied as it is stored, gaps and order included.
	Rewrite(w io.Writer, edit Edit) error
}

// An Edit lists changes to an archive. Its keys are indexes into Files.
type Edit struct {
	Replace map[int]*File // the entry keeps its name and place
	Delete  map[int]bool
	Add     []*File
	WriteOptions
}

// WriteOptions tune the writing of an archive.
type WriteOptions struct {
	// Best trades time for smaller compressed entries.
	Best bool
	// Progress, if set, is told of each further n bytes of input written.
	// An error from it stops the writing and is returned.
	Progress func(n int64) error
}

// A Script is a parsed file that is no archive: a script, a table or an image.
//
// Only vnkit implements it: later releases may add methods.
type Script interface {
	encoding.BinaryMarshaler
	// Info names the format.
	Info() Info
}
