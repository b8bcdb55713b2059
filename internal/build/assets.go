package build

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/tool/archives"
	"github.com/vnkit/vnkit/internal/tool/standin"
)

// An asset is a file of assets/, as the game needs it.
type asset struct {
	edit
	name     string // in the project
	read     *standin.Asset
	isScript bool
}

// readAssets returns the usable assets, shared ones too, and the errors of the others.
func (b *builder) readAssets() ([]*asset, error) {
	dir := project.AssetsDir(b.tag)
	beside, _ := os.ReadDir(b.project.Path(project.AssetsDir("")))
	for _, entry := range beside {
		if !names.Clutter(entry.Name()) && entry.Name() != project.Shared && !slices.Contains(b.project.Config.Languages, entry.Name()) {
			b.t.Warnf("%s: it is in no language's folder, so it is not built; move it into %s, or into %s for all languages", project.AssetsDir(entry.Name()), dir, project.AssetsDir(project.Shared))
		}
	}

	files, err := b.project.AssetFiles(b.tag)
	if err != nil {
		return nil, err
	}

	reader := b.project.AssetReader(b.game.Folder, b.tag)
	reader.Memo = b.memo
	all, err := reader.Read(b.t, files)

	var assets []*asset
	for _, a := range all {
		// In an override archive, a hidden copy would win over the one that hides it.
		if a.Err == nil && a.Content != nil && !(a.Hidden && b.Override) {
			assets = append(assets, &asset{name: a.Name, read: a, edit: edit{file: a.Original, in: a.In, path: a.Path, content: a.Content}})
		}
	}
	return assets, err
}

func (b *builder) placeAssets(assets []*asset) (errs error) {
	for _, a := range assets {
		errs = errors.Join(errs, fault.In(a.name, b.place(a)))
	}
	b.noteNewEntries()
	return errs
}

func (b *builder) noteNewEntries() {
	byArchive := map[string][]string{}
	for _, e := range b.edits {
		if e.file == nil && e.in.Archive != nil {
			byArchive[e.in.Self.Path] = append(byArchive[e.in.Self.Path], e.path)
		}
	}

	for _, archive := range slices.Sorted(maps.Keys(byArchive)) {
		b.Notes = append(b.Notes, fmt.Sprintf("new to %s: %s", archive, task.FirstFew(byArchive[archive])))
	}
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
		if loose && (same || b.project.WasBuilt(b.t, a.file)) {
			b.t.Warnf("%s seems to be a copy of %s, and is taken for the original; if you put it there, undo that before you make a patch", a.file.Where(), a.name)
		}
		if same {
			return nil
		}
		b.replace(a.file, a.content, "")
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
				b.t.Warnf("%s: it becomes a loose file; to replace the one in %s, move it into a folder of that name", a.name, archive.Base())
				return
			}
		}
	}
}
