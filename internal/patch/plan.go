package patch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// muchData is the size from which a delta that saves little is reported.
const muchData = 32 << 10

var errSameEntries = errors.New("the archives hold the same entries")

// A planner writes the recipe of one file.
type planner struct {
	t     task.Task
	spool *spool
	bases func() *bases

	entries int
	reads   []*vfs.File // files on disk, beside the one being patched
	carried []string    // what the patch holds much of
}

// changed returns the recipe for f, which replaces old.
func (p *planner) changed(old, f *vfs.File) (recipe, error) {
	if old != nil && vfs.KindOf(f.Path).Numbered {
		if changed, ok := changedMembers(p.t, old, f); ok {
			replace, err := p.replaceAll(changed)
			return recipe{Edit: &edit{Replace: replace}}, err
		}
	}

	before := p.spool.size
	pieces, err := p.spool.pieces(p.t, old, f)
	if f.Disk == "" {
		p.entries++
	}
	if size := p.spool.size - before; size >= muchData && size > f.Size/8 {
		p.carried = append(p.carried, fmt.Sprintf("%s (%d KiB)", nestedPath(f.OnDisk().Path, f), size>>10))
	}
	return recipe{Pieces: pieces}, err
}

// added returns the recipe for f from base or, if that is nil, from whatever
// in the game is most like it.
func (p *planner) added(base, f *vfs.File) (recipe, error) {
	if base == nil && !p.spool.quick {
		base = p.bases().baseFor(f)
	}
	r, err := p.changed(base, f)
	if base != nil && err == nil {
		r.From, err = sourceOf(p.t, base)
		p.reads = append(p.reads, base.OnDisk())
	}
	return r, err
}

// A pair is an entry before and after. old is nil for one that is added.
type pair struct{ old, new *vfs.File }

// differing drops the pairs whose content is the same.
func differing(t task.Task, pairs []pair) ([]pair, error) {
	same := make([]bool, len(pairs))
	err := parallel.Each(len(pairs), func(i int) (err error) {
		if pairs[i].old == nil {
			return nil
		}

		same[i], err = pairs[i].old.Same(pairs[i].new)
		if err != nil {
			return pairs[i].old.Blame(err)
		}
		if same[i] {
			return t.Step(pairs[i].new.Size)
		}
		return t.Err()
	})

	var kept []pair
	for i, pair := range pairs {
		if !same[i] {
			kept = append(kept, pair)
		}
	}
	return kept, err
}

// changedMembers compares two PAKs. It reports false unless replacing members
// in the old one gives the very bytes of the new one.
func changedMembers(t task.Task, old, f *vfs.File) ([]pair, bool) {
	before, oldErr := old.Enter()
	after, newErr := f.Enter()
	if oldErr != nil || newErr != nil || !before.IsPAK() || !after.IsPAK() || len(before.Files) != len(after.Files) {
		return nil, false
	}

	pairs := make([]pair, len(after.Files))
	for i := range pairs {
		pairs[i] = pair{before.Files[i], after.Files[i]}
	}

	pairs, err := differing(t.Quiet(), pairs)
	changes := format.Edit{Replace: map[int]*format.File{}}
	for _, pair := range pairs {
		changes.Replace[pair.old.Index] = pair.new.File
	}

	rebuilt := sha256.New()
	if err != nil || len(pairs) == 0 || before.Archive.Rewrite(rebuilt, changes) != nil {
		return nil, false
	}
	want, err := digest.Stream(t.Quiet(), f.Open)
	return pairs, err == nil && want == hex.EncodeToString(rebuilt.Sum(nil))
}

func (p *planner) replaceAll(pairs []pair) (entries []entry, err error) {
	for _, pair := range pairs {
		r, err := p.changed(pair.old, pair.new)
		if err != nil {
			return nil, err
		}

		e := entry{Size: pair.new.Size, recipe: r}
		e.pointAt(pair.old)
		if err := e.hash(p.t, pair.old, pair.new.File); err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// pointAt says which entry e replaces.
func (e *entry) pointAt(old *vfs.File) {
	e.Name, e.Index = old.Path, 0
	if old.InPAK() {
		e.Index = old.Index
	}
}

// hash notes what e replaces, if old is not nil, and what it makes.
func (e *entry) hash(t task.Task, old *vfs.File, content *format.File) (err error) {
	if e.Edit != nil {
		return nil
	}

	e.After, err = digest.Stream(t.Quiet(), content.Open)
	if old != nil && err == nil {
		e.Before, err = sumOf(t.Quiet(), old)
	}
	return err
}

func (e *edit) remove(t task.Task, old *vfs.File) error {
	sum, err := sumOf(t.Quiet(), old)
	e.Remove = append(e.Remove, entry{Name: old.Path, Before: sum})
	return err
}

func (p *planner) addAll(pairs []pair) (entries []entry, err error) {
	for _, pair := range pairs {
		e := entry{Name: pair.new.Path, Size: pair.new.Size}
		if e.Name != pair.new.Name {
			e.RawName = []byte(pair.new.Name)
		}

		e.recipe, err = p.added(pair.old, pair.new)
		if err == nil {
			err = e.hash(p.t, nil, pair.new.File)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// edited returns the recipe that changes the entries of one archive into those
// of another. Entries of one name are paired in order. An excerpt removes none.
func (p *planner) edited(before, after *vfs.Container, isExcerpt bool) (recipe, error) {
	unpaired := map[string][]*vfs.File{}
	for _, f := range before.Files {
		unpaired[f.Name] = append(unpaired[f.Name], f)
	}

	var paired, added []pair
	for _, f := range after.Files {
		if olds := unpaired[f.Name]; len(olds) > 0 {
			paired = append(paired, pair{olds[0], f})
			unpaired[f.Name] = olds[1:]
		} else {
			added = append(added, pair{new: f})
		}
	}

	e := &edit{}
	for _, old := range before.Files {
		// The namesakes that are left over are the last ones.
		if olds := unpaired[old.Name]; !isExcerpt && len(olds) > 0 && old.Index >= olds[0].Index {
			if err := e.remove(p.t, old); err != nil {
				return recipe{}, err
			}
		}
	}
	p.entries += len(e.Remove)

	paired, err := differing(p.t, paired)
	if err != nil {
		return recipe{}, err
	}
	if len(paired)+len(added)+len(e.Remove) == 0 {
		return recipe{}, errSameEntries
	}

	e.Replace, err = p.replaceAll(paired)
	if err == nil {
		e.Add, err = p.addAll(added)
	}
	return recipe{Edit: e}, err
}

// packed returns the recipe that packs an archive anew. before may be nil.
func (p *planner) packed(before, after *vfs.Container) (_ recipe, err error) {
	e := &edit{}
	if r, ok := after.Archive.(*pac.Reader); ok {
		header := pacHeader(r.Header())
		e.NewPAC = &header
	} else {
		// A WAD with no entries keeps its header, which is all that the new one needs.
		everything := map[int]bool{}
		for i := range after.Files {
			everything[i] = true
		}

		var empty bytes.Buffer
		if err := after.Archive.Rewrite(&empty, format.Edit{Delete: everything}); err != nil {
			return recipe{}, err
		}
		e.NewWAD = empty.Bytes()
	}

	pairs := make([]pair, len(after.Files))
	for i, f := range after.Files {
		pairs[i].new = f
		if before != nil {
			pairs[i].old = before.Find(f.Path)
		}
	}
	e.Add, err = p.addAll(pairs)
	return recipe{Edit: e}, err
}
