package vfs

import (
	"errors"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
)

// A Kind is what the tree needs to know about one format of archive. The zero
// Kind stands for anything that is not an archive.
type Kind struct {
	// Format is the name that the format gives itself in format.Info.
	Format string
	// Extensions are in lower case, with their dot.
	Extensions []string
	// Nests says that such archives are found inside other archives too.
	Nests bool
	// Numbered says that the members have no names: the game goes by their index.
	Numbered bool
	// Seeks says that the writer may hold the whole archive in memory unless
	// its output can seek.
	Seeks bool
	// Names is how the format spells the names of its entries by default.
	Names names.Scheme

	open opener
}

// kinds has a line for each archive format in package format/all.
var kinds = []Kind{
	{Format: "wad", Extensions: []string{".wad", ".patchwad"}, Names: names.Scheme{Charset: charset.UTF8, Folders: true}, open: openerOf(wad.NewReader)},
	{Format: "pac", Extensions: []string{".pac"}, Seeks: true, Names: names.Scheme{Charset: charset.ShiftJIS}, open: openerOf(pac.NewReader)},
	{Format: "pak", Extensions: []string{".pak"}, Nests: true, Numbered: true, Names: names.Scheme{Charset: charset.UTF8}, open: openerOf(pak.NewReader)},
}

// KindOf returns the kind of archive that a path's extension stands for.
func KindOf(path string) Kind {
	extension := names.Extension(path)
	for _, kind := range kinds {
		if slices.Contains(kind.Extensions, extension) {
			return kind
		}
	}
	return Kind{}
}

// kindOfFormat panics on a format that is missing from the table.
func kindOfFormat(name string) Kind {
	return kinds[slices.IndexFunc(kinds, func(kind Kind) bool { return kind.Format == name })]
}

// SchemeFor returns how archives of a format spell their names. A nil encoding
// stands for the format's own.
func SchemeFor(formatName string, encoding *charset.Charset) names.Scheme {
	scheme := kindOfFormat(formatName).Names
	if encoding != nil {
		scheme.Charset = encoding
	}
	return scheme
}

// NamesArchive reports whether a path on disk has the extension of an archive.
func NamesArchive(path string) bool { return KindOf(path).Format != "" }

// NamesOuterArchive reports whether a path has the extension of an archive that
// never lies inside another one, as a WAD or a PAC.
func NamesOuterArchive(path string) bool { return NamesArchive(path) && !KindOf(path).Nests }

// NamedAsArchive reports whether a walk should look inside f. Going by the name
// spares opening each of a game's tens of thousands of files.
func (f *File) NamedAsArchive() bool {
	if f.Disk == "" {
		return KindOf(f.Path).Nests
	}
	return NamesArchive(f.Path)
}

// recognise opens an archive as the kind that its name promises and, failing
// that, as any kind.
func recognise(path string, source io.ReaderAt, size int64) (format.Archive, error) {
	kind := KindOf(path)
	if kind.open == nil {
		return all.OpenArchive(source, size)
	}

	archive, asNamed := kind.open(source, size)
	if !errors.Is(asNamed, format.ErrUnrecognized) {
		return archive, asNamed
	}

	// A numbered archive has no magic number, so its reader's reason is all
	// that tells a damaged one from another kind of file.
	archive, err := all.OpenArchive(source, size)
	if kind.Numbered && errors.Is(err, format.ErrUnrecognized) {
		return nil, asNamed
	}
	return archive, err
}

type opener func(source io.ReaderAt, size int64) (format.Archive, error)

// openerOf keeps a nil *Reader from becoming an Archive that is not nil.
func openerOf[Reader any](newReader func(io.ReaderAt, int64) (*Reader, error)) opener {
	return func(source io.ReaderAt, size int64) (format.Archive, error) {
		reader, err := newReader(source, size)
		if reader == nil {
			return nil, err
		}
		return any(reader).(format.Archive), err
	}
}
