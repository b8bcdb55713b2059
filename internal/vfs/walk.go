package vfs

import (
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/limits"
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
