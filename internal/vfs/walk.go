package vfs

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
)

// A Listing is all that lies at or below a file.
type Listing struct {
	Archives []*Container
	Files    []*File // those that are not archives, in order
	// Damage joins the errors of archives. One that would not open at all is
	// in neither list.
	Damage error
}

// Walk lists f and everything nested in it.
func Walk(f *File) Listing {
	var l Listing
	var errs []error
	var visit func(f *File)
	visit = func(f *File) {
		c, err := f.Enter()
		if c == nil && errors.Is(err, format.ErrUnrecognized) {
			l.Files = append(l.Files, f)
			return
		}

		errs = append(errs, err)
		if c == nil {
			return
		}
		if c.Archive != nil {
			l.Archives = append(l.Archives, c)
		}

		c.enterAll()
		for _, inner := range c.Files {
			if inner.NamedAsArchive() {
				visit(inner)
			} else {
				l.Files = append(l.Files, inner)
			}
		}
	}

	visit(f)
	if f.root.members.Load() > limits.Members {
		// Which archives were opened before the limit was reached is a matter of chance.
		return Listing{Damage: f.Blame(errTooManyMembers)}
	}
	l.Damage = errors.Join(errs...)
	return l
}

// enterAll opens the archives in c ahead of a walk, on all cores.
func (c *Container) enterAll() {
	_ = parallel.Each(len(c.Files), func(i int) error {
		if f := c.Files[i]; f.NamedAsArchive() {
			_, _ = f.Enter() // which keeps its result
		}
		return nil
	})
}

var (
	updatePAC = regexp.MustCompile(`^update(\d{0,3})\.pac$`)
	gameWAD   = regexp.MustCompile(`^dr[12]_data(_keyboard)?(_[a-z]+)?\.wad$`)
)

// Priority ranks an archive by its file name: where two hold one path, the
// engine takes it from the higher. Ordinary archives have 1.
func Priority(baseName string) int {
	baseName = names.Fold(baseName)
	if match := updatePAC.FindStringSubmatch(baseName); match != nil {
		number, _ := strconv.Atoi(match[1])
		return 2 + number
	}
	if match := gameWAD.FindStringSubmatch(baseName); match != nil {
		return 1 + 2*min(len(match[1]), 1) + min(len(match[2]), 1)
	}
	return 1
}

// Winners leaves out the files that the engine would take from another archive,
// and keeps the order of the rest.
func Winners(files []*File) []*File {
	ranks := map[*File]int{}
	rank := func(f *File) int {
		for f.InPAK() {
			f = f.Parent.Self
		}

		if f.Disk != "" {
			return 0 // the engines do not read loose files
		}

		archive := f.OnDisk()
		if ranks[archive] == 0 {
			ranks[archive] = Priority(archive.Base())
		}
		return ranks[archive]
	}

	ranked := slices.Clone(files)
	slices.SortStableFunc(ranked, func(a, b *File) int { return cmp.Compare(rank(b), rank(a)) })

	// A PAK is overridden whole, so the contest is between outermost PAKs.
	owners := make(map[string]*File, len(files))
	lost := map[*File]bool{}
	for _, f := range ranked {
		named := f
		for named.InPAK() {
			named = named.Parent.Self
		}

		key := names.Fold(named.Path)
		if owner := owners[key]; owner == nil {
			owners[key] = named
		} else if owner.Parent != named.Parent {
			lost[f] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return lost[f] })
}
