package vfs

import (
	"cmp"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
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
		return SchemeFor("pac", s.Names)
	}
	return SchemeFor("wad", s.Names)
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
