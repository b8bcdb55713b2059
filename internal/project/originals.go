package project

// This file identifies the game's files without reading more of them than is used.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An Original is a file of the game as the project was made from it. It has either
// SHA256 or, if it is a large archive, Used.
type Original struct {
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256,omitempty"`
	// Entries has the places in the index of those that the project uses, counted from 0,
	// with a run written as "3-7". They are listed so that a release which reads more
	// kinds of file arrives at the same hash.
	Entries string `json:"entries,omitempty"`
	// Used hashes the index and those entries.
	Used string `json:"used,omitempty"`
}

// hashedWhole is the size up to which an archive is quickly read whole.
const hashedWhole = 16 << 20

func (o Original) inPart() bool { return o.Used != "" }

// lockVersionFor returns the lowest version that can hold the files, so that the
// first release goes on opening each lock that it can verify.
func lockVersionFor(files []Original) int {
	if slices.ContainsFunc(files, Original.inPart) {
		return lockVersion
	}
	return 1
}

// lockOriginals identifies the game's files. One that is as the earlier lock has it,
// by the hash of the whole, stays so: a sync that finds nothing new changes nothing.
func (p *Project) lockOriginals(t task.Task, g *game.Game, earlier []Original) ([]Original, error) {
	files, used := g.Originals(), p.usedEntries(g)
	now := make([]Original, len(files))
	t.Begin("hashing the game", vfs.TotalSize(files))
	err := parallel.Each(len(files), func(i int) (err error) {
		f := files[i]
		k := slices.IndexFunc(earlier, func(o Original) bool { return o.Path == f.Path && o.Size == f.Size && !o.inPart() })
		if k >= 0 || !isLargeArchive(f) {
			now[i], err = p.identifyWhole(t, f)
			if err != nil || !isLargeArchive(f) || now[i] == earlier[k] {
				return err
			}
		}
		now[i], err = p.identifyPart(t, f, runsOf(used[f]))
		return err
	})
	return now, err
}

func isLargeArchive(f *vfs.File) bool {
	if f.Size <= hashedWhole || !game.IsArchive(f) {
		return false
	}
	_, err := f.Enter()
	return err == nil
}

// usedEntries returns, for each archive on disk, the places of the entries that hold
// a script, a font or what an asset replaces.
func (p *Project) usedEntries(g *game.Game) map[*vfs.File][]int {
	files := g.Fonts()
	for _, s := range g.Set.Scripts {
		files = append(files, s.File)
	}
	for _, f := range g.Shadowed {
		if game.NamedAsScript(f) {
			files = append(files, f)
		}
	}

	// An asset that cannot be read or placed is for a check to report.
	for _, tag := range append([]string{Shared}, p.Config.Languages...) {
		assets, _ := vfs.FilesIn(p.Path(AssetsDir(tag)))
		for _, asset := range assets {
			if place, _ := standin.PlaceOf(g.Folder, asset); place.Original != nil {
				files = append(files, place.Original)
			}
		}
	}

	used := map[*vfs.File][]int{}
	for _, f := range files {
		for archive := f.OnDisk(); f != archive; f = f.Parent.Self {
			if f.Parent.Self == archive {
				used[archive] = append(used[archive], f.Index)
			}
		}
	}
	return used
}

// runsOf writes places as Original.Entries has them.
func runsOf(places []int) string {
	places = slices.Compact(slices.Sorted(slices.Values(places)))

	var words []string
	for first, last := 0, 0; first < len(places); first = last + 1 {
		for last = first; last+1 < len(places) && places[last+1] == places[last]+1; {
			last++
		}
		words = append(words, runWord(places[first], places[last]))
	}
	return strings.Join(words, " ")
}

// differing reports, for each file, whether it is another than the lock expects.
func (p *Project) differing(t task.Task, files []*vfs.File, expected []Original) ([]bool, error) {
	differs := make([]bool, len(files))
	t.Begin("hashing the game", vfs.TotalSize(files))
	err := parallel.Each(len(files), func(i int) (err error) {
		var now Original
		switch f, want := files[i], expected[i]; {
		case f.Size != want.Size:
		case !want.inPart():
			now, err = p.identifyWhole(t, f)
		default:
			now, err = p.identifyPart(t, f, want.Entries)
		}

		now.Path = expected[i].Path
		differs[i] = err == nil && now != expected[i]
		return err
	})
	return differs, err
}

func (p *Project) identifyWhole(t task.Task, f *vfs.File) (Original, error) {
	sum, err := p.remembered(f, "whole", func() (string, error) { return digest.File(t, f.Disk) })
	return Original{Path: f.Path, Size: f.Size, SHA256: sum}, err
}

func (p *Project) identifyPart(t task.Task, f *vfs.File, entries string) (Original, error) {
	sum, err := p.remembered(f, "entries "+entries, func() (string, error) { return hashUsed(t, f, entries) })
	return Original{Path: f.Path, Size: f.Size, Entries: entries, Used: sum}, err
}

// hashUsed hashes an archive's index, and then some entries as they are stored.
// Locks hold its results, so it must never change.
func hashUsed(t task.Task, f *vfs.File, entries string) (string, error) {
	if !isLargeArchive(f) {
		return "", nil // It is damaged, and so differs from every lock.
	}

	c, _ := f.Enter()
	disk, err := os.Open(f.Disk)
	if err != nil {
		return "", err
	}
	defer disk.Close()

	all := c.Archive.Files()
	parts := []io.Reader{bytes.NewReader(indexBytes(all))}
	for word := range strings.FieldsSeq(entries) {
		for _, e := range inRun(all, word) {
			parts = append(parts, io.NewSectionReader(disk, e.Offset, e.StoredSize))
		}
	}
	return digest.Stream(t, func() (io.ReadCloser, error) { return io.NopCloser(io.MultiReader(parts...)), nil })
}

// indexBytes spells an index in one way for all kinds of archive.
func indexBytes(entries []*format.File) []byte {
	index := binary.AppendUvarint(nil, uint64(len(entries)))
	for _, e := range entries {
		for _, number := range [...]int64{e.Offset, e.StoredSize, e.Size, int64(len(e.Name))} {
			index = binary.AppendUvarint(index, uint64(number))
		}
		index = append(index, e.Name...)
	}
	return index
}

// Unverified returns a text that changes whenever the game does in a way that the
// lock would not show. A cache of what is made from the game has it in its key.
func (p *Project) Unverified(folder *game.Folder) string {
	var text strings.Builder
	for _, f := range folder.Mounted {
		isInPart := func(o Original) bool { return o.inPart() && o.Size == f.Size }
		if slices.ContainsFunc(p.Lock.Files, isInPart) {
			fmt.Fprintln(&text, digest.KeyOf(f.Disk))
		}
	}
	return text.String()
}
