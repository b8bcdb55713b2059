package archives

import (
	"cmp"

	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A ShapeRequest is what a user has said of a new archive. Each field
// overrides those before it.
type ShapeRequest struct {
	Game        *engine.Profile
	Like        string // the path of an archive
	Layout      pac.Layout
	Compression string
}

// For returns the shape of the archive named out.
func (r ShapeRequest) For(out string) (vfs.Shape, error) {
	var kind engine.PAC
	if r.Game != nil {
		kind = r.Game.PAC
	}
	if r.Like != "" {
		var err error
		kind, err = kindOf(r.Like)
		if err != nil {
			return vfs.Shape{}, err
		}
	}

	kind.Layout, kind.Compression = cmp.Or(r.Layout, kind.Layout), cmp.Or(r.Compression, kind.Compression)
	isPAC := kind != engine.PAC{}
	switch named := vfs.KindOf(out).Format; {
	case named == "wad" && isPAC:
		return vfs.Shape{}, task.Usagef("%s is named as a WAD, but the flags describe a PAC", out)
	case named == "wad":
		return vfs.Shape{}, nil
	case named != "pac" && !isPAC:
		return vfs.Shape{}, task.Usagef("%s: the name must end in .wad, .patchwad or .pac", out)
	case r.Like != "" && !isPAC:
		return vfs.Shape{}, task.Usagef("%s is named as a PAC, but %s is not one", out, r.Like)
	case kind.Layout == "" || kind.Compression == "":
		return vfs.Shape{}, remedy.ArchiveKind.For(task.Usagef("%s: its layout and compression are not known", out))
	}

	header, err := kind.Header()
	if err != nil {
		return vfs.Shape{}, task.Usagef("%w", err)
	}
	return vfs.Shape{PAC: header}, nil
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
