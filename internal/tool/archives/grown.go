package archives

import (
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// warnOfGrown tells of the sources that did not shrink in the zlib-mixed PAC at
// path. The engine needs them compressed all the same, and zbspac cannot read that.
func warnOfGrown(t task.Task, path string, encoding *charset.Charset, sources []*vfs.File) {
	root, err := vfs.Open(path, vfs.Options{Names: encoding})
	if err != nil {
		return
	}
	defer root.Close()

	c, err := root.Enter()
	if err != nil || c.Archive.Info().Compression != pac.ZlibMixed.String() {
		return
	}

	var grown []string
	for _, source := range sources {
		if entry := c.Find(source.Path); entry != nil && entry.Size > 0 && entry.StoredSize > entry.Size {
			grown = append(grown, entry.Path)
		}
	}
	if len(grown) > 0 {
		t.Warnf("%s: compression made %s larger, such as %q; the game expects that, but zbspac extracts such entries wrongly; every tool reads a PAC with no compression",
			path, task.Count(len(grown), "entry"), grown[0])
	}
}
