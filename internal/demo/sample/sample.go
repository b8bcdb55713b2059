// Package sample makes small games of our own content, for the demo and the
// tests. Its input is all in the source, so it panics where others would fail.
package sample

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Files holds contents by slash path.
type Files map[string][]byte

// A Game is the files of a game's folder.
type Game = Files

// Write writes the files below dir.
func (files Files) Write(dir string) error {
	for name, data := range files {
		if err := safefile.WriteBytes(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return nil
}

// WAD returns an archive of files.
func WAD(files Files) []byte { return pack(vfs.Shape{}, files) }

// PAC returns an archive of files, of the kind that a game uses.
func PAC(gameID string, files Files) []byte {
	return pack(vfs.Shape{PAC: must(all.Profile(gameID).PAC.Header())}, files)
}

func pack(shape vfs.Shape, files Files) []byte {
	var entries []*format.File
	for _, name := range slices.SortedFunc(maps.Keys(files), names.Compare) {
		entries = append(entries, binio.MemoryFile(must(shape.Scheme().Unescape(name)), files[name]))
	}
	var out bytes.Buffer
	return must(&out, shape.Write(&out, entries, nil)).Bytes()
}

// ShiftJIS encodes text.
func ShiftJIS(text string) string { return must(charset.ShiftJIS.Encode(text)) }

func marshal(s format.Script) []byte { return must(s.MarshalBinary()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
