package explore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/tool/standin"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Assets are the files of a project that replace entries of a tree, in one language.
type Assets struct {
	tree    *Tree
	project *project.Project
	tag     string // of the folder that Replace stores in
	reader  standin.Reader
	// of has the language's own assets before the shared ones.
	of map[*Entry][]standin.File
}

// Assets reads which entries are replaced now.
func (tr *Tree) Assets(p *project.Project, tag string) (*Assets, error) {
	if tr.game == nil {
		return nil, task.Usagef("this needs a project")
	}

	a := &Assets{tree: tr, project: p, tag: tag, reader: p.AssetReader(tr.game, tag), of: map[*Entry][]standin.File{}}
	files, err := p.AssetFiles(tag)
	for _, f := range files {
		if len(inside(p.Dir, []*vfs.File{f.File})) == 0 {
			continue
		}

		place, _ := standin.PlaceOf(tr.game, f.File)
		if e := tr.byFile[place.Original]; e != nil {
			a.of[e] = append(a.of[e], f)
		}
	}
	return a, err
}

// Share makes Replace store its file for all languages.
func (a *Assets) Share() { a.tag = project.Shared }

// Names returns, by the path of each replaced entry, its asset's path in the project.
func (a *Assets) Names() map[string]string {
	all := map[string]string{}
	for e, files := range a.of {
		all[e.path] = files[0].ProjectPath()
	}
	return all
}

// Stamps returns, by the path of each replaced entry, a word that changes when its
// asset is written.
func (a *Assets) Stamps() map[string]string {
	all := map[string]string{}
	for e, files := range a.of {
		all[e.path] = string(digest.KeyOf(files[0].Disk))
	}
	return all
}

// Replacement returns the asset that stands in for an entry.
func (a *Assets) Replacement(e *Entry) (*vfs.File, error) {
	if len(a.of[e]) == 0 {
		return nil, fmt.Errorf("the replacement of %s: %w", e.Name, fs.ErrNotExist)
	}
	return a.of[e][0].File, nil
}

// Revert deletes the asset that Replacement returns.
func (a *Assets) Revert(e *Entry) error {
	if _, err := a.Replacement(e); err != nil {
		return err
	}
	return a.project.RemoveAsset(a.of[e][0])
}

// Consent says what the user has agreed to, in replacing an entry.
type Consent struct {
	// Overwrite lets the entry's own asset be lost.
	Overwrite bool
	// Resize lets a picture have another size than the original.
	Resize bool
	// Displace lets the assets of the archives around the entry, or of the files in it, be deleted.
	Displace bool
}

// A Question is the error of a replacement that lacks only the user's consent.
type Question struct {
	// Consent names what would let it go on: "resize" or "displace".
	Consent string `json:"consent"`
	Text    string `json:"text"`
}

func (q *Question) Error() string { return q.Text }

// Replace stores content, from a file called given, as an entry's asset, and
// returns the asset's name. What a build would refuse changes nothing.
func (a *Assets) Replace(t task.Task, e *Entry, given string, content io.Reader, consent Consent) (string, error) {
	old := slices.DeleteFunc(slices.Clone(a.of[e]), func(f standin.File) bool { return f.Dir != project.AssetsDir(a.tag) })
	if len(old) > 0 && !consent.Overwrite {
		return "", fmt.Errorf("%s is already replaced by %s", e.Name, old[0].ProjectPath())
	}

	name, err := a.place(e, names.Extension(given))
	if err != nil {
		return "", err
	}

	trial, discard, err := safefile.Scratch(a.project.LocalPath(""))
	if err != nil {
		return "", err
	}
	defer discard()

	staged, err := stage(trial, name, content)
	if err != nil {
		return "", err
	}
	f := project.AssetFile(a.tag, staged)

	overlapping, related := a.around(e)
	asset, err := a.try(t, e, given, f, related)
	switch {
	case err != nil:
		return "", err
	case asset.Resized != "" && !consent.Resize:
		return "", &Question{"resize", fmt.Sprintf("%s: %s. The game may stretch or cut it.", given, asset.Resized)}
	case len(overlapping) > 0 && !consent.Displace:
		return "", a.askToDisplace(e, overlapping)
	}

	if err := a.store(f, slices.Concat(old, overlapping)); err != nil {
		return "", err
	}
	if f.Shared {
		a.warnOfSharing(t, e, f)
	}
	return f.ProjectPath(), nil
}

// warnOfSharing says what stands between a new shared asset and the game.
func (a *Assets) warnOfSharing(t task.Task, e *Entry, f standin.File) {
	if len(a.of[e]) > 0 && !a.of[e][0].Shared {
		t.Warnf("this language keeps its own replacement, %s, until you revert that", a.of[e][0].ProjectPath())
	}
	if a.project.MayHoldText(f.File) {
		t.Warn(remedy.Sync.Errorf("the lines of %s are offered for translation after the next sync", f.ProjectPath()))
	}
}

// around returns the other assets that bear on an entry's: those that replace an
// archive around it or a file in it, and the rest of those for its outermost PAK
// and for the other copies of that.
func (a *Assets) around(e *Entry) (overlapping, related []standin.File) {
	for other, files := range a.of {
		switch {
		case other == e:
		case standin.Holds(other.file, e.file) || standin.Holds(e.file, other.file):
			for _, f := range files {
				// A language's whole archive wins over the shared files in it, so both can stay.
				wholeIsShared, memberIsShared := f.Shared, a.tag == project.Shared
				if standin.Holds(e.file, other.file) {
					wholeIsShared, memberIsShared = memberIsShared, wholeIsShared
				}
				if wholeIsShared || !memberIsShared {
					overlapping = append(overlapping, f)
				}
			}
		case names.Fold(other.file.Named().Path) == names.Fold(e.file.Named().Path):
			related = append(related, files...)
		}
	}
	return overlapping, related
}

func (a *Assets) askToDisplace(e *Entry, overlapping []standin.File) *Question {
	var others []string
	for _, f := range overlapping {
		others = append(others, f.ProjectPath())
	}

	slices.Sort(others)
	const cause = "An archive is replaced either whole or file by file, so a replacement of %s cannot go with %s."
	return &Question{"displace", fmt.Sprintf(cause, e.Name, strings.Join(others, ", "))}
}

// store puts a staged file into the project, in place of some old assets.
func (a *Assets) store(f standin.File, old []standin.File) error {
	// A whole PAK is a file, and its members lie in a folder of the same name, so
	// the one must go before the other can come. All else goes only afterwards.
	var after []standin.File
	for _, other := range old {
		ours, theirs := names.Fold(f.ProjectPath()), names.Fold(other.ProjectPath())
		if !strings.HasPrefix(ours, theirs+"/") && !strings.HasPrefix(theirs, ours+"/") {
			after = append(after, other)
		} else if err := a.project.RemoveAsset(other); err != nil {
			return err
		}
	}

	if err := a.project.StoreAsset(f); err != nil {
		return err
	}

	var errs []error
	for _, other := range after {
		if !safefile.SameFile(other.Disk, a.project.Path(f.ProjectPath())) {
			errs = append(errs, a.project.RemoveAsset(other))
		}
	}
	return errors.Join(errs...)
}

// place returns where a build looks for an entry's replacement of an extension.
func (a *Assets) place(e *Entry, extension string) (string, error) {
	f := e.file
	if f == nil || game.IsArchive(f) {
		return "", task.Usagef("%s cannot be replaced whole; choose a file in it", e.Name)
	}

	if archive := f.OnDisk(); game.IsArchive(archive) && !slices.Contains(a.tree.game.Mounted, archive) {
		return "", fmt.Errorf("the project does not use %s, so a build cannot change it", archive.Path)
	}

	name := standin.PathOf(f)
	switch {
	case extension == listing.Extension:
		return name + extension, nil
	case extension != ".png" || !texture.Named(f):
		return name, nil
	case !f.InPAK() && f.Parent.Find(strings.TrimSuffix(f.Path, path.Ext(f.Path))+extension) != nil:
		return name + extension, nil // The game has a PNG of the shorter name.
	}
	return strings.TrimSuffix(name, path.Ext(name)) + extension, nil
}

// stage writes content below dir, where it can be tried as a build would find it.
func stage(dir, name string, content io.Reader) (*vfs.File, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s cannot be the name of a file here", name)
	}

	err := safefile.Write(filepath.Join(dir, name), func(f *os.File) error {
		_, err := io.Copy(f, content)
		return err
	})
	if err != nil {
		return nil, err
	}

	files, err := vfs.FilesIn(dir)
	if err == nil && (len(files) == 0 || names.Clutter(name)) {
		err = fmt.Errorf("a build would pass over a file called %s", name)
	}
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// try reads the staged file f as a build would, together with the related assets.
// Its messages call the file given, as the user knows it.
func (a *Assets) try(t task.Task, e *Entry, given string, f standin.File, related []standin.File) (*standin.Asset, error) {
	rename := strings.NewReplacer(f.ProjectPath()+":", given+":", f.Disk, given)
	observer := renaming{Observer: t.Observer, prefix: f.ProjectPath() + ":", rename: rename}
	assets, _ := a.reader.Read(task.Task{Context: t.Context, Observer: observer}, append([]standin.File{f}, related...))
	if err := t.Err(); err != nil {
		return nil, err
	}

	// A shared file is left out if the language replaces an archive around it.
	if len(assets) == 0 || assets[0].File != f.File {
		return a.try(t, e, given, f, nil)
	}

	asset := assets[0]
	switch {
	case asset.Err == nil && asset.Original != e.file:
		return nil, fmt.Errorf("a build would not take %s for %s", f.ProjectPath(), e.path)
	case asset.Err != nil:
		return nil, remedy.Of(asset.Err).For(errors.New(rename.Replace(fault.Plain(asset.Err))))
	}

	same := asset.Content == nil
	if !same {
		same, _ = binio.SameContent(e.file.File, asset.Content)
	}

	converted := standin.IsListing(f.File) || f.Extension() != e.file.Extension()
	if same {
		t.Warnf("%s is the same as the original, so it changes nothing", given)
	} else if !converted && names.Extension(given) != f.Extension() {
		t.Warnf("%s is not named as the same kind of file as %s; it goes into the game unconverted", given, e.Name)
	}
	return asset, nil
}

// renaming passes on the warnings about one asset, under another name.
type renaming struct {
	task.Observer
	prefix string
	rename *strings.Replacer
}

func (r renaming) Warn(warning error) {
	if strings.HasPrefix(warning.Error(), r.prefix) {
		r.Observer.Warn(errors.New(r.rename.Replace(fault.Plain(warning))))
	}
}
