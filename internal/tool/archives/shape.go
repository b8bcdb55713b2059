package archives

import (
	"cmp"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Shape says what kind of archive to make.
type Shape struct {
	PAC   *pac.Header      // nil for a WAD
	Names *charset.Charset // nil for the format's own
	Best  bool
}

// Scheme returns how the archive spells its names.
func (s Shape) Scheme() names.Scheme {
	if s.PAC != nil {
		return vfs.SchemeFor("pac", s.Names)
	}
	return vfs.SchemeFor("wad", s.Names)
}

// Write writes a new archive of files that have raw names.
func (s Shape) Write(out io.Writer, files []*format.File, progress func(n int64) error) error {
	options := format.WriteOptions{Best: s.Best, Progress: progress}
	if s.PAC == nil {
		w := wad.NewWriter(out)
		w.WriteOptions = options
		for _, f := range files {
			w.Add(f)
		}
		return w.Close()
	}

	w := pac.NewWriter(out, *s.PAC)
	w.WriteOptions = options

	// Plain order, without regard to case, in case some engine bisects the index.
	for _, f := range slices.SortedStableFunc(slices.Values(files), compareFolded) {
		w.Add(f)
	}
	return w.Close()
}

func compareFolded(a, b *format.File) int {
	lower := func(c byte) byte {
		if 'A' <= c && c <= 'Z' {
			return c + 'a' - 'A'
		}
		return c
	}

	for i := range min(len(a.Name), len(b.Name)) {
		if order := cmp.Compare(lower(a.Name[i]), lower(b.Name[i])); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a.Name), len(b.Name))
}

// A ShapeRequest is what a user has said of a new archive. Each field
// overrides those before it.
type ShapeRequest struct {
	Game        *engine.Profile
	Like        string // the path of an archive
	Layout      pac.Layout
	Compression string
}

// For returns the shape of the archive named out.
func (r ShapeRequest) For(out string) (Shape, error) {
	var kind engine.PAC
	if r.Game != nil {
		kind = r.Game.PAC
	}
	if r.Like != "" {
		var err error
		kind, err = kindOf(r.Like)
		if err != nil {
			return Shape{}, err
		}
	}

	kind.Layout, kind.Compression = cmp.Or(r.Layout, kind.Layout), cmp.Or(r.Compression, kind.Compression)
	isPAC := kind != engine.PAC{}
	switch extension := names.Extension(out); {
	case (extension == ".wad" || extension == ".patchwad") && isPAC:
		return Shape{}, task.Usagef("%s is named as a WAD, but the flags describe a PAC", out)
	case extension == ".wad" || extension == ".patchwad":
		return Shape{}, nil
	case extension != ".pac" && !isPAC:
		return Shape{}, task.Usagef("%s: the name must end in .wad, .patchwad or .pac", out)
	case r.Like != "" && !isPAC:
		return Shape{}, task.Usagef("%s is named as a PAC, but %s is not one", out, r.Like)
	case kind.Layout == "" || kind.Compression == "":
		return Shape{}, remedy.ArchiveKind.For(task.Usagef("%s: its layout and compression are not known", out))
	}

	header, err := kind.Header()
	if err != nil {
		return Shape{}, task.Usagef("%w", err)
	}
	return Shape{PAC: header}, nil
}

// kindOf returns the kind of a PAC, and nothing for another archive.
func kindOf(path string) (engine.PAC, error) {
	root, err := vfs.Open(path, vfs.Options{})
	if err != nil {
		return engine.PAC{}, err
	}
	defer root.Close()

	c, err := root.Enter()
	if c == nil { // a damaged archive still shows its kind
		return engine.PAC{}, err
	}
	if r, ok := c.Archive.(*pac.Reader); ok {
		h := r.Header()
		return engine.PAC{Layout: h.Layout, Compression: h.Compression.String(), Mark: string([]byte{h.Mark})}, nil
	}
	return engine.PAC{}, nil
}
