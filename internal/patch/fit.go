package patch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Originals reads a game as it is without its patches.
type Originals struct {
	t      task.Task
	locate func(path string) (string, error)
	roots  map[string]*vfs.Root // by folded path; nil for a file that the game lacks
}

// NewOriginals takes a function that returns where the original of a path in
// the game lies, or "" if there is none.
func NewOriginals(t task.Task, locate func(path string) (string, error)) *Originals {
	return &Originals{t, locate, map[string]*vfs.Root{}}
}

// Close closes the files, which Windows cannot rename while they are open.
func (o *Originals) Close() {
	for _, root := range o.roots {
		if root != nil {
			root.Close()
		}
	}
	clear(o.roots)
}

// file opens each original once, however many recipes read it. It returns nil
// for one that the game lacks.
func (o *Originals) file(path string) (*vfs.File, error) {
	root, known := o.roots[names.Fold(path)]
	if !known {
		disk, err := o.locate(path)
		if err == nil && disk != "" {
			root, err = vfs.Open(disk, vfs.Options{})
		}
		if err != nil {
			return nil, err
		}
		o.roots[names.Fold(path)] = root
	}

	if root == nil {
		return nil, nil
	}
	return root.File, nil
}

// A Misfit says that a file of the game is not as a patch needs it.
type Misfit struct {
	File    string
	Missing bool
	// Patched says that the file has the patch's change already, as one does that was edited while patched.
	Patched bool
	problem string
}

func (m *Misfit) Error() string { return m.problem }

func missing(file string) error {
	return &Misfit{File: file, Missing: true, problem: file + " is missing"}
}

func otherVersion(file, nested string) error {
	return &Misfit{File: file, problem: nested + " is not the version that the patch was made for"}
}

func occupied(file, nested string) error {
	return &Misfit{File: file, problem: nested + " is there already, and the patch would add a file of that name"}
}

// asMisfit turns the error of a file that is damaged, or of another kind, into a Misfit.
func asMisfit(file string, err error) error {
	if errors.Is(err, format.ErrUnrecognized) || errors.Is(err, format.ErrCorrupt) || errors.Is(err, format.ErrUnsupported) {
		return &Misfit{File: file, problem: fmt.Sprintf("%s is not the version that the patch was made for (%v)", file, err)}
	}
	return err
}

// find returns an original file or, if name is not empty, that entry of it.
func (o *Originals) find(file, name string) (*vfs.File, error) {
	f, err := o.file(file)
	switch {
	case err != nil:
		return nil, err
	case f == nil:
		return nil, missing(file)
	case name == "":
		return f, nil
	}

	c, err := f.Enter()
	if err != nil {
		return nil, asMisfit(file, err)
	}
	if c.IsPAK() || c.Find(name) == nil {
		return nil, &Misfit{File: file, problem: fmt.Sprintf("%s is not the version that the patch was made for: it has no %s", file, name)}
	}
	return c.Find(name), nil
}

// baseOf returns what a change's file or entry is made from, which may be nil.
func (o *Originals) baseOf(c Change) (*vfs.File, error) {
	switch from := c.outer.From; {
	case from != nil:
		return o.find(from.File, from.Name)
	case c.action == adds:
		return nil, nil
	}
	return o.find(c.File, c.Entry)
}

// memberOf follows indexes down through PAKs.
func memberOf(f *vfs.File, indexes []int) (*vfs.File, error) {
	for _, index := range indexes {
		c, err := f.Enter()
		if err != nil {
			return nil, err
		}
		if !c.IsPAK() || index >= len(c.Files) {
			return nil, errMisfit
		}
		f = c.Files[index]
	}
	return f, nil
}

// A Part is what a patch does to one file in one copy of the game.
type Part struct {
	Changes []Change
	// Blocked holds entries that the patch would add, and that another mod has put there.
	Blocked []Change
	// Lacking holds the optional files without which some changes are left out.
	Lacking []string
}

// Part finds what f asks of the game. It looks at names only; Check reads the
// content. If the game does not suit, the error is a *Misfit.
func (o *Originals) Part(p *Patch, f File) (part Part, err error) {
	original, err := o.file(f.Path)
	switch {
	case err != nil:
		return part, err
	case original == nil && f.Optional:
		return Part{Lacking: []string{f.Path}}, nil
	case original == nil && f.Before != nil:
		return part, missing(f.Path)
	}

	// Mods add their entries to the archives that outrank others, so those are shared.
	shared := rankOf(f.Path) > 0
	changes := p.changes(f)
	if original != nil && f.Before == nil && (!shared || changes[0].Entry == "") {
		return part, occupied(f.Path, f.Path)
	}

	taken, err := takenNames(original, f)
	if err != nil {
		return part, asMisfit(f.Path, err)
	}

	for _, c := range changes {
		lacking, err := o.lackedBy(c)
		switch {
		case err != nil:
			return Part{}, err
		case lacking != "":
			part.Lacking = append(part.Lacking, lacking)
		case c.action != adds || !taken(c.Entry):
			part.Changes = append(part.Changes, c)
		case shared:
			part.Blocked = append(part.Blocked, c)
		default:
			return Part{}, occupied(f.Path, f.Path+"/"+c.Entry)
		}
	}

	slices.Sort(part.Lacking)
	part.Lacking = slices.Compact(part.Lacking)
	return part, nil
}

// takenNames tells the entries of an original that are in the way of f's added ones.
func takenNames(original *vfs.File, f File) (func(name string) bool, error) {
	if original == nil || !f.byEntries() || len(f.Recipe.Edit.Add) == 0 || f.Before != nil && f.Recipe.Edit.isNew() {
		return func(string) bool { return false }, nil
	}

	c, err := original.Enter()
	if err != nil {
		return nil, err
	}
	if c.IsPAK() {
		return nil, errMisfit
	}

	removed := map[string]bool{}
	for _, e := range f.Recipe.Edit.Remove {
		removed[names.Fold(e.Name)] = true
	}
	return func(name string) bool { return c.Find(name) != nil && !removed[names.Fold(name)] }, nil
}

// lackedBy returns the optional file that a change is made from, if the game lacks it.
func (o *Originals) lackedBy(c Change) (string, error) {
	from := c.outer.From
	if from == nil || !c.Patch.optional[from.File] {
		return "", nil
	}

	f, err := o.file(from.File)
	if f != nil {
		return "", err
	}
	return from.File, err
}

// An expectation is the hash that something in an original file must have.
type expectation struct {
	file    string
	content *vfs.File
	sha256  string
	// patched is the hash that the patch gives it, if it does.
	patched string
}

// Check reads all that some changes replace or are made from, and nothing else.
// If the game does not suit, the error holds a *Misfit for each place.
func (o *Originals) Check(changes []Change) error {
	expected, err := o.expectations(changes)
	if err != nil {
		return err
	}
	return o.meet(expected)
}

func (o *Originals) expectations(changes []Change) (expected []expectation, err error) {
	var last *entry
	for _, c := range changes {
		within, err := o.expectations(c.parts)
		if err != nil {
			return nil, err
		}
		expected = append(expected, within...)
		if c.action == repacks && c.outer.Before == "" {
			continue
		}

		base, err := o.baseOf(c)
		if err != nil {
			return nil, err
		}

		switch from := c.outer.From; {
		case from != nil && c.outer != last:
			expected = append(expected, expectation{from.File, base, from.SHA256, ""})
		case from == nil && base != nil:
			member, err := memberOf(base, c.members)
			if errors.Is(err, errMisfit) {
				return nil, otherVersion(c.File, c.Path())
			}
			if err != nil {
				return nil, asMisfit(c.File, err)
			}
			expected = append(expected, expectation{c.File, member, c.inner.Before, c.inner.After})
		}
		last = c.outer
	}
	return expected, nil
}

func (o *Originals) meet(expected []expectation) error {
	if len(expected) == 0 {
		return nil
	}

	var total int64
	for _, e := range expected {
		total += e.content.Size
	}

	o.t.Begin("checking "+expected[0].file, total)
	return parallel.All(o.t, len(expected), func(i int) error {
		e := expected[i]
		sum, err := sumOf(o.t, e.content)
		if err != nil || sum == e.sha256 {
			return asMisfit(e.file, err)
		}
		if sum == e.patched {
			return &Misfit{File: e.file, Patched: true, problem: e.file + " is no original, since it has the patch's changes already"}
		}
		return otherVersion(e.file, nestedPath(e.file, e.content))
	})
}

// nestedPath names f from the game's folder. file is the path there of the file on disk that f is, or lies in.
func nestedPath(file string, f *vfs.File) string {
	if f.Disk != "" {
		return file
	}
	return file + "/" + f.PathFrom(f.OnDisk())
}

// sumOf returns the SHA-256 of a file's decoded content.
func sumOf(t task.Task, f *vfs.File) (string, error) {
	defer parallel.Hold(f.Weight())()
	sum, err := digest.Stream(t, f.Open)
	return sum, f.Blame(err)
}

// Entries tells which entries an original archive has. One that the game lacks has none.
func (o *Originals) Entries(path string) (has func(name string) bool, err error) {
	f, err := o.file(path)
	if f == nil {
		return func(string) bool { return false }, err
	}

	c, err := f.Enter()
	return func(name string) bool { return c.Find(name) != nil }, err
}
