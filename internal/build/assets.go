package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/textfile"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An asset is a file of assets/, as the game needs it.
type asset struct {
	edit
	name     string // in the project
	isScript bool
	png      *vfs.File // if it stands for a TGA
}

// readAssets returns the language's usable assets, and the errors of the others.
func (b *builder) readAssets() (assets []*asset, errs error) {
	dir := project.AssetsDir(b.tag)
	beside, _ := os.ReadDir(b.project.Path(project.AssetsDir("")))
	for _, entry := range beside {
		if !names.Clutter(entry.Name()) && !slices.Contains(b.project.Config.Languages, entry.Name()) {
			b.t.Warnf("%s is in no language's folder, so it is not built; move it into %s", project.AssetsDir(entry.Name()), dir)
		}
	}

	files, err := vfs.FilesIn(b.project.Path(dir))
	if err != nil {
		return nil, err
	}

	taken := map[any]*asset{}
	for _, f := range files {
		if names.Clutter(f.Path) {
			continue
		}

		a := &asset{name: dir + "/" + f.Path}
		if err := b.readAsset(a, f); err != nil {
			errs = errors.Join(errs, err)
			continue
		}

		// A new file has no *vfs.File to be known by, so its path stands in.
		key := any(a.file)
		if a.file == nil {
			key = names.Fold(a.in.Self.Where() + "/" + a.path)
		}
		if other := taken[key]; other != nil {
			errs = errors.Join(errs, fmt.Errorf("%s and %s are one file to the game; keep one of them", other.name, a.name))
		}
		taken[key] = a
		assets = append(assets, a)
	}

	assets, err = b.convertPictures(assets)
	return assets, errors.Join(errs, err)
}

// convertPictures turns PNGs into TGAs, and drops those that change nothing.
func (b *builder) convertPictures(assets []*asset) ([]*asset, error) {
	var pictures []*asset
	var pairs []texture.Pair
	for _, a := range assets {
		if a.png != nil {
			pictures = append(pictures, a)
			pairs = append(pairs, texture.Pair{PNG: a.png, TGA: a.file, Name: a.name})
		}
	}

	converted, err := texture.Convert(b.t, pairs, b.memo)
	for i, a := range pictures {
		a.content = nil
		if converted[i] != nil {
			a.content = binio.MemoryFile(a.name, converted[i])
		}
	}
	return slices.DeleteFunc(assets, func(a *asset) bool { return a.content == nil }), err
}

// gamePath returns the path that an asset stands for. A listing stands for its script.
func gamePath(f *vfs.File) string {
	if f.Extension() == listing.Extension {
		return f.Path[:len(f.Path)-len(listing.Extension)]
	}
	return f.Path
}

// readAsset gives an asset its content and its place in the game.
func (b *builder) readAsset(a *asset, f *vfs.File) (err error) {
	a.content = f.File
	if f.Extension() == listing.Extension {
		a.content, err = b.assemble(a.name, f.Disk)
		if err != nil {
			return err
		}
	}

	a.file, a.in, a.path, err = b.resolve(gamePath(f))
	if err == nil && texture.IsPNG(f) {
		err = b.resolvePicture(a, f)
	}
	return fault.In(a.name, err)
}

// resolvePicture points a PNG at the TGA that it stands for, if there is one.
func (b *builder) resolvePicture(a *asset, png *vfs.File) error {
	target, err := texture.Target(png, b.find)
	switch {
	case err != nil:
		return err
	case target != nil && texture.Named(target):
		a.file, a.in, a.path, a.png = target, target.Parent, "", png
	case target == nil && !a.in.IsPAK() && slices.ContainsFunc(a.in.Files, texture.Named):
		b.t.Warnf("%s matches no TGA image, so it is added as a PNG; check its name and folder", a.name)
	}
	return nil
}

func (b *builder) assemble(name, disk string) (*format.File, error) {
	text, err := textfile.Read(disk)
	if err != nil {
		return nil, err
	}

	data, err := listing.Assemble(name, text, b.project.OwnProfile())
	return binio.MemoryFile(name, data), err
}

// find returns the game's file at an asset's path, or nil.
func (b *builder) find(path string) (*vfs.File, error) {
	f, _, _, err := b.resolve(path)
	return f, err
}

// resolve follows an asset's path, which starts with an archive's name unless
// it is for a loose file.
func (b *builder) resolve(path string) (*vfs.File, *vfs.Container, string, error) {
	first, rest, nested := strings.Cut(path, "/")
	var known []string
	for _, archive := range b.game.Archives() {
		known = append(known, archive.Base())
		if nested && names.Fold(archive.Base()) == names.Fold(first) {
			c, err := archive.Enter()
			if err != nil {
				return nil, nil, "", err
			}
			return c.Resolve(rest)
		}
	}

	if nested && vfs.NamesOuterArchive(first) {
		return nil, nil, "", fmt.Errorf("the game has no archive %s; it has %s", first, strings.Join(known, ", "))
	}
	return b.game.Resolve(path)
}

func (b *builder) placeAssets(assets []*asset) (errs error) {
	// The innermost go first, so that place notices a nested archive that is also
	// replaced whole.
	slices.SortStableFunc(assets, func(x, y *asset) int {
		return cmp.Compare(strings.Count(y.name, "/"), strings.Count(x.name, "/"))
	})

	hidden := map[*vfs.File]bool{}
	for _, f := range b.game.Shadowed {
		hidden[f] = true
	}

	for _, a := range assets {
		if hidden[a.file] {
			b.t.Warnf("%s replaces a file that the game takes from another archive first", a.name)
		}
		errs = errors.Join(errs, fault.In(a.name, b.place(a)))
	}
	return errs
}

func (b *builder) place(a *asset) error {
	switch {
	case a.file == nil:
		return b.add(a)
	case b.changes.Touches(a.file) && a.isScript:
		// The script is in place already, with its translation.
	case b.changes.Touches(a.file):
		return errors.New("it replaces a whole archive in which the project changes other files; put only the changed members in a folder of that name")
	default:
		same, _ := binio.SameContent(a.file.File, a.content)
		loose := a.file.Disk != "" && !slices.Contains(b.game.Mounted, a.file)
		if loose && (same || b.wasBuilt(a.file)) {
			b.t.Warnf("%s seems to be a copy of %s, and is taken for the original; if you put it there, undo that before you make a patch", a.file.Where(), a.name)
		}
		if same {
			return nil
		}
		b.replace(a.file, a.content)
	}

	b.Assets++
	return nil
}

// add places an asset that replaces no file of the game.
func (b *builder) add(a *asset) (err error) {
	switch {
	case a.in.IsPAK():
		return fmt.Errorf("%s has members 0000 to %04d, and the game finds them by number, so none can be added", a.in.Self.Path, len(a.in.Files)-1)
	case a.in.Archive != nil:
		a.content, err = archives.NewEntry(a.in.Scheme, a.path, a.content)
		if err != nil {
			return err
		}
		a.content = b.keepingCompression(a.content)
		b.changes.Add(a.in, a.content)
		b.Notes = append(b.Notes, fmt.Sprintf("%s is new to %s", a.path, a.in.Self.Path))
	default:
		b.warnIfMisplaced(a)
	}

	b.edits = append(b.edits, a.edit)
	b.Assets++
	return nil
}

// warnIfMisplaced tells of a new loose file that was probably meant for an archive.
func (b *builder) warnIfMisplaced(a *asset) {
	for _, archive := range b.game.Archives() {
		if c, err := archive.Enter(); err == nil {
			f, _, _, _ := c.Resolve(a.path)
			if f == nil && names.Extension(a.path) == ".png" {
				f = c.Find(strings.TrimSuffix(a.path[:len(a.path)-len(".png")], ".tga") + ".tga")
			}
			if f != nil {
				b.t.Warnf("%s becomes a loose file; to replace the one in %s, move it into a folder of that name", a.name, archive.Base())
				return
			}
		}
	}
}
