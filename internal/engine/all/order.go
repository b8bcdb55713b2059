package all

import (
	"cmp"
	"slices"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Rank places an archive by its file name. Where two hold one path, the game
// takes it from the higher. Ordinary archives have 0.
func Rank(name string) (rank int) {
	for _, e := range Engines {
		rank = max(rank, e.Archives.Rank(names.Fold(name)))
	}
	return rank
}

// WinnerFirst compares two archives for sorting.
func WinnerFirst(a, b *vfs.File) int { return cmp.Compare(Rank(b.Base()), Rank(a.Base())) }

// Winners leaves out the files that the game would take from another archive,
// and keeps the order of the rest.
func Winners(files []*vfs.File) []*vfs.File {
	isElsewhere := func(f *vfs.File) bool { return f.Named().Parent != files[0].Named().Parent }
	if !slices.ContainsFunc(files, isElsewhere) {
		return slices.Clone(files)
	}

	ranks := map[*vfs.File]int{}
	rank := func(f *vfs.File) int {
		if f.Named().Disk != "" {
			return -1 // No engine prefers a loose file.
		}
		archive := f.OnDisk()
		if _, known := ranks[archive]; !known {
			ranks[archive] = Rank(archive.Base())
		}
		return ranks[archive]
	}
	ranked := slices.Clone(files)
	slices.SortStableFunc(ranked, func(a, b *vfs.File) int { return cmp.Compare(rank(b), rank(a)) })

	// A PAK is overridden whole, so the contest is between outermost PAKs.
	owners := make(map[string]*vfs.File, len(files))
	lost := map[*vfs.File]bool{}
	for _, f := range ranked {
		named := f.Named()
		key := names.Fold(named.Path)
		if owner := owners[key]; owner == nil {
			owners[key] = named
		} else if owner.Parent != named.Parent {
			lost[f] = true
		}
	}

	return slices.DeleteFunc(slices.Clone(files), func(f *vfs.File) bool { return lost[f] })
}
