// Package wad reads and writes the WAD archives of Danganronpa 1 and 2 on PC
// and of Hotline Miami.
package wad

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/archivefs"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/splice"
)

const magic = "AGAR"

type form int

const (
	agar          form = iota
	earlyHotline2      // no header and no directory table
	hotline1           // as that, after the data's position, with 32-bit sizes
)

var scheme = names.Scheme{Charset: charset.UTF8, Folders: true}

// A Reader gives access to a WAD. It is a format.Archive.
type Reader struct {
	files        []*format.File
	form         form
	major, minor uint32
	headerSize   int64 // all before the file count
	tableEnd     int64 // of the file table, where the directory table starts
	area         splice.Area
	damage       error
	view         archivefs.View
}

// NewReader reads the tables of a WAD.
//
// When they are whole but point outside the file, it returns both a Reader and
// an error that matches format.ErrCorrupt. That Reader opens the intact entries.
func NewReader(r io.ReaderAt, size int64) (*Reader, error) {
	start, err := binio.ReadAt(r, 0, min(size, 4))
	if err != nil {
		return nil, err
	}
	if string(start) == magic {
		return read(r, size, agar)
	}

	for _, form := range []form{hotline1, earlyHotline2} {
		reader, err := read(r, size, form)
		if _, ofContent := errors.AsType[*format.Error](err); reader != nil || !ofContent {
			return reader, err
		}
	}
	return nil, fault.Unrecognized("not a WAD")
}

func read(source io.ReaderAt, size int64, form form) (*Reader, error) {
	in := binio.NewReader(source, 0, size)
	r := &Reader{form: form}
	var claimedStart int64
	switch form {
	case agar:
		in.Skip(int64(len(magic)))
		r.major, r.minor = in.Uint32(), in.Uint32()
		in.Skip(int64(in.Count("bytes of header", 1)))
	case hotline1:
		claimedStart = int64(in.Uint32())
	}

	r.headerSize = in.Offset()
	r.files = readFiles(in, form)
	r.tableEnd = in.Offset()
	if form == agar {
		readDirectories(in, false)
	}

	if in.Err() != nil {
		return nil, in.Err()
	}
	if form != agar && len(r.files) == 0 || form == hotline1 && claimedStart != in.Offset() {
		return nil, fault.Unrecognized("not a WAD")
	}

	r.area = splice.Area{Source: source, Start: in.Offset(), End: size, Files: r.files}
	for _, f := range r.files {
		f.Offset += r.area.Start // one that overflows fails the check below
		f.Open = r.area.OpenStored(f)
	}

	if err := r.area.CheckSharing(); err != nil {
		return nil, err
	}
	r.damage = r.area.Check(scheme)
	return r, r.damage
}

func readFiles(in *binio.Reader, form form) []*format.File {
	var files []*format.File
	for n := readCount(in, "files", 12); len(files) < n && in.Err() == nil; {
		f := &format.File{Name: string(readName(in))}
		if form == hotline1 {
			f.Size, f.Offset = int64(in.Uint32()), int64(in.Uint32())
		} else {
			f.Size, f.Offset = int64(in.Uint64()), int64(in.Uint64())
		}

		f.StoredSize = f.Size
		if form != agar && !readable(f.Name) {
			in.Fail(fault.Unrecognized("not a WAD"))
		}
		in.Fail(checkName(f.Name))
		files = append(files, f)
	}
	return files
}

// readable names are what tells a WAD with no magic from other data.
func readable(name string) bool { return name != "" && !strings.ContainsFunc(name, unicode.IsControl) }

func readCount(in *binio.Reader, items string, itemSize int) int {
	n := in.Count(items, itemSize)
	if n > limits.Entries {
		in.Fail(fault.Unsupported("%d %s are more than the limit of %d", n, items, limits.Entries))
		return 0
	}
	return n
}

func readName(in *binio.Reader) []byte {
	at := in.Offset()
	n := in.Count("bytes of name", 1)
	if n > limits.NameBytes {
		in.Fail(fault.Corrupt(at, "the name at byte %d has %d bytes, more than the limit of %d", at, n, limits.NameBytes))
	}
	return in.Bytes(n)
}

func checkName(name string) error {
	if len(name) > limits.NameBytes || strings.Count(name, "/")+strings.Count(name, `\`) > limits.PathDepth {
		return fault.Unsupported("the name %.60q is past the limit of %d bytes or %d folders", name, limits.NameBytes, limits.PathDepth)
	}
	return nil
}

// Files lists the entries in the archive's order. Do not modify them.
func (r *Reader) Files() []*format.File { return r.files }

// Open opens an entry or a folder, as fs.FS does. Names are read as UTF-8.
func (r *Reader) Open(name string) (fs.File, error) { return r.view.Open(r.files, scheme, name) }

// Info names the form of the archive.
func (r *Reader) Info() format.Info {
	variant := fmt.Sprintf("AGAR %d.%d", r.major, r.minor)
	switch r.form {
	case earlyHotline2:
		variant = "early Hotline Miami 2"
	case hotline1:
		variant = "Hotline Miami 1"
	}
	return format.Info{Format: "wad", Variant: variant, Compression: "none"}
}
