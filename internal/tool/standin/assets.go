package standin

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/memo"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/parallel"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A File lies in a folder of assets.
type File struct {
	*vfs.File
	// Dir is that folder in the project, for messages.
	Dir string
	// Shared says that all languages have the file, unless one has its own for that place.
	Shared bool
}

// ProjectPath returns where in the project the file lies.
func (f File) ProjectPath() string { return f.Dir + "/" + f.Path }

// An Asset is a file of a project, as the game needs it.
type Asset struct {
	Place
	Name string    // in the project
	File *vfs.File // as the project has it
	// Dir and Shared are as in File.
	Dir    string
	Shared bool
	// Content is what the game gets. It is nil for a picture that changes nothing.
	Content *format.File
	// Resized gives both sizes of a picture that has another size than the original.
	Resized string
	// Hidden says that the game takes the original's path from another archive first.
	Hidden bool
	// Err says why the asset cannot be used. Each of its errors starts with Name.
	Err error
}

// Entry returns an asset that replaces nothing as the file that the game gains.
func (a *Asset) Entry() *vfs.File {
	content := *a.Content
	content.StoredSize = content.Size

	f := &vfs.File{File: &content, Path: a.Path, Parent: a.In}
	if a.In.Archive == nil {
		f.Disk = a.File.Disk
	}
	return f
}

// A Reader reads the assets of one language.
type Reader struct {
	Game     *game.Folder
	Scripts  game.ScriptOptions // with the game's profile
	Outdated []Outdated
	Memo     *memo.Store // It may be nil.
	// Project is the project's folder on disk, where listings find the files that they include.
	Project string
	// Pinned is set if listings may move code. It returns the game's PinnedProfile.
	Pinned func() *engine.Profile

	folders *sync.Map // holds a *listing.Folder for each folder of assets, during one Read
}

// Read judges each file, by itself and together with the others. Its error joins theirs.
// It leaves out a shared file whose place the language has filled.
func (r Reader) Read(t task.Task, files []File) ([]*Asset, error) {
	r.folders = new(sync.Map)
	var assets []*Asset
	for _, f := range files {
		if !names.Clutter(f.Path) && !listing.IsInclude(f.Path) {
			assets = append(assets, &Asset{Name: f.ProjectPath(), File: f.File, Dir: f.Dir, Shared: f.Shared, Content: f.File.File})
		}
	}

	err := parallel.Each(len(assets), func(i int) error {
		assets[i].Err = r.read(assets[i])
		return t.Err()
	})
	if err != nil {
		return nil, err
	}

	assets = withoutOverruled(assets)
	r.convertPictures(t, assets)
	byOriginal := refuseOverlaps(assets)
	for _, a := range assets {
		if a.Err == nil {
			a.refuse(r.judgeCopy(t, a, byOriginal))
			a.refuse(r.judgeAge(a))
		}
	}
	r.judgeFonts(assets)

	var errs []error
	for _, a := range assets {
		errs = append(errs, a.Err)
		if a.Err == nil {
			a.warn(t)
		}
	}
	return assets, cmp.Or(t.Err(), errors.Join(errs...))
}

// withoutOverruled drops each shared asset that the language replaces, by itself or
// with an archive around it.
func withoutOverruled(assets []*Asset) []*Asset {
	own := map[string]bool{}
	for _, a := range assets {
		if !a.Shared && a.Key() != "" {
			own[a.Key()] = true
		}
	}

	return slices.DeleteFunc(assets, func(a *Asset) bool {
		overruled := own[a.Key()]
		for c := a.In; c != nil && c.Self.Parent != nil; c = c.Self.Parent {
			overruled = overruled || own[Place{Original: c.Self}.Key()]
		}
		return a.Shared && overruled
	})
}

// refuse adds a reason, which may be nil, why the asset cannot be used.
func (a *Asset) refuse(reason error) { a.Err = errors.Join(a.Err, fault.In(a.Name, reason)) }

// isConverted reports whether the asset is a PNG that stands for a TGA.
func (a *Asset) isConverted() bool {
	return a.Original != nil && texture.IsPNG(a.File) && texture.Named(a.Original)
}

// read gives an asset its place and its content, and judges it by itself.
func (r Reader) read(a *Asset) (err error) {
	a.Place, err = PlaceOf(r.Game, a.File)
	if err != nil {
		return fault.In(a.Name, err)
	}

	if IsListing(a.File) {
		a.Content, err = r.assemble(a)
	}
	if err != nil || a.Original == nil {
		return err
	}

	if IsListing(a.File) && !game.NamedAsScript(a.Original) {
		return fmt.Errorf("%s: %s is no script, so a listing cannot replace it", a.Name, a.Original.Base())
	}

	a.Resized = Resized(a.Original, a.File)
	if a.isConverted() {
		return nil
	}
	return Judge(a.Original, a.Name, a.Content, r.Scripts)
}

// convertPictures turns PNGs into TGAs.
func (r Reader) convertPictures(t task.Task, assets []*Asset) {
	var pictures []*Asset
	var pairs []texture.Pair
	for _, a := range assets {
		if a.Err == nil && a.isConverted() {
			pictures = append(pictures, a)
			pairs = append(pairs, texture.Pair{PNG: a.File, TGA: a.Original, Name: a.Name})
		}
	}

	converted, errs := texture.ConvertEach(t, pairs, r.Memo)
	for i, a := range pictures {
		a.Content, a.Err = nil, errs[i]
		if converted[i] != nil {
			a.Content = binio.MemoryFile(a.Name, converted[i])
		}
	}
}

// warn tells of what is allowed, and may be a mistake. Conversion has its own warnings.
func (a *Asset) warn(t task.Task) {
	switch {
	case a.isConverted():
	case a.Resized != "":
		t.Warnf("%s: %s; the game may stretch or cut it", a.Name, a.Resized)
	case a.Original != nil && a.Original.Size > 0 && a.Content.Size == 0:
		t.Warnf("%s: it is empty, and the original is not", a.Name)
	case a.Original == nil && texture.IsPNG(a.File) && !a.In.IsPAK() && slices.ContainsFunc(a.In.Files, texture.Named):
		t.Warnf("%s: it matches no TGA image, so it is added as a PNG; check its name and folder", a.Name)
	}
}

// refuseOverlaps refuses an asset that replaces what another does, or a part of
// that. It returns the first asset of each original.
func refuseOverlaps(assets []*Asset) map[*vfs.File]*Asset {
	byOriginal := map[*vfs.File]*Asset{}
	added := map[string]*Asset{}
	for _, a := range assets {
		var first *Asset
		if a.Original != nil {
			first = byOriginal[a.Original]
			byOriginal[a.Original] = cmp.Or(first, a)
		} else if a.In != nil {
			key := a.Key()
			first = added[key]
			added[key] = cmp.Or(first, a)
		}

		if first != nil {
			a.refuse(fmt.Errorf("it and %s are one file to the game; keep one of them", first.Name))
		}
	}

	for _, a := range assets {
		for c := a.In; c != nil; c = c.Self.Parent {
			if whole := byOriginal[c.Self]; whole != nil {
				a.refuse(fmt.Errorf("it lies in an archive that %s replaces whole; keep one of them", whole.Name))
			}
		}
	}
	return byOriginal
}

// judgeCopy refuses an asset for a copy that the game never reads. Such a copy
// may be replaced along with the one that counts.
func (r Reader) judgeCopy(t task.Task, a *Asset, byOriginal map[*vfs.File]*Asset) error {
	if a.Original == nil {
		return r.judgeAddition(a)
	}

	winner := r.Game.Winner(a.Original.Named().Path)
	if winner == nil || winner.Parent == a.Original.Named().Parent {
		return nil
	}

	a.Hidden = true
	cause := fmt.Sprintf("the game takes this file from %s first", winner.OnDisk().Base())
	if byOriginal[winner] != nil {
		return nil
	}

	// Only the archive differs between the two paths.
	rest := a.File.Path[min(len(PathOf(a.Original.Named()))-len(a.Original.Named().Path), len(a.File.Path)):]
	right := path.Join(a.Dir, winner.OnDisk().Base(), rest)
	if r.Scripts.Game.Engine.Archives.HiddenCopiesPlayed {
		t.Warnf("%s: %s, so only some players get it, and an override archive leaves it out; the others get %s", a.Name, cause, right)
		return nil
	}
	return fmt.Errorf("%s, so it would have no effect; make it from that copy, and keep it as %s", cause, right)
}

// judgeAddition refuses an entry that is new to its archive and known to the game
// as a script. It would be hidden by that script, or hide it and its translation.
func (r Reader) judgeAddition(a *Asset) error {
	winner := r.Game.Winner(a.Path)
	if winner == nil || a.In.Archive == nil || a.In.IsPAK() {
		return nil
	}
	if script, _ := game.OpenScript(winner, r.Scripts); script == nil && game.Outranks(a.In.Self, winner.OnDisk()) {
		return Judge(winner, path.Base(a.Name), a.Content, r.Scripts)
	}

	right := path.Join(a.Dir, path.Dir(PathOf(winner)), a.File.Base())
	return fmt.Errorf("the game has this file in %s; keep it as %s", winner.OnDisk().Base(), right)
}
