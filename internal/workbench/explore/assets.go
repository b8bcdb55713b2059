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
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Assets are the files of a project that replace entries of a tree, in one language.
type Assets struct {
	tree    *Tree
	project *project.Project
	tag     string
	of      map[*Entry][]*vfs.File
}

// Assets reads which entries are replaced now.
func (tr *Tree) Assets(p *project.Project, tag string) (*Assets, error) {
	if tr.game == nil {
		return nil, task.Usagef("this needs a project")
	}

	a := &Assets{tree: tr, project: p, tag: tag, of: map[*Entry][]*vfs.File{}}
	files, err := vfs.FilesIn(p.Path(project.AssetsDir(tag)))
	for _, f := range inside(p.Dir, files) {
		if e := tr.byFile[build.AssetTarget(tr.game, f)]; e != nil {
			a.of[e] = append(a.of[e], f)
		}
	}
	return a, err
}

func (a *Assets) name(f *vfs.File) string { return project.AssetsDir(a.tag) + "/" + f.Path }

// Names returns, by the path of each replaced entry, its asset's path in the project.
func (a *Assets) Names() map[string]string {
	all := map[string]string{}
	for e, files := range a.of {
		all[e.path] = a.name(files[0])
	}
	return all
}

// Replacement returns the asset that stands in for an entry.
func (a *Assets) Replacement(e *Entry) (*vfs.File, error) {
	if len(a.of[e]) == 0 {
		return nil, fmt.Errorf("the replacement of %s: %w", e.Name, fs.ErrNotExist)
	}
	return a.of[e][0], nil
}

// Revert deletes the asset that Replacement returns.
func (a *Assets) Revert(e *Entry) error {
	f, err := a.Replacement(e)
	if err != nil {
		return err
	}
	return a.project.RemoveAsset(a.tag, f.Path)
}

// Replace stores content, from a file called given, as an entry's asset, and
// returns the asset's name. What a build could not read changes nothing.
func (a *Assets) Replace(t task.Task, e *Entry, given string, content io.Reader, overwrite bool) (string, error) {
	if len(a.of[e]) > 0 && !overwrite {
		return "", fmt.Errorf("%s is already replaced by %s", e.Name, a.name(a.of[e][0]))
	}

	name, err := a.place(e, names.Extension(given))
	if err != nil {
		return "", err
	}

	trial, err := os.MkdirTemp("", safefile.TempPrefix)
	if err != nil {
		return "", err
	}
	defer safefile.RemoveAll(trial)

	f, err := stage(trial, name, content)
	if err != nil {
		return "", err
	}
	if err := a.try(t, e, given, f); err != nil {
		return "", remedy.Of(err).For(errors.New(strings.ReplaceAll(err.Error(), f.Disk, given)))
	}
	if err := a.project.StoreAsset(a.tag, name, func(out *os.File) error { return f.CopyTo(out, nil) }); err != nil {
		return "", err
	}

	for _, old := range a.of[e] {
		if !safefile.SameFile(old.Disk, a.project.Path(a.name(f))) {
			err = errors.Join(err, a.project.RemoveAsset(a.tag, old.Path))
		}
	}
	return a.name(f), err
}

// place returns where a build looks for an entry's replacement of an extension.
func (a *Assets) place(e *Entry, extension string) (string, error) {
	f := e.file
	if f == nil || game.IsArchive(f) {
		return "", task.Usagef("%s cannot be replaced whole; choose a file in it", e.Name)
	}

	name := e.path
	if archive := f.OnDisk(); game.IsArchive(archive) {
		if !slices.Contains(a.tree.game.Mounted, archive) {
			return "", fmt.Errorf("the project does not use %s, so a build cannot change it", archive.Path)
		}
		name = archive.Base() + "/" + f.PathFrom(archive)
	}

	switch {
	case extension == listing.Extension && e.Kind != Script && e.Kind != Table:
		return "", fmt.Errorf("%s is no script, so a listing cannot replace it", e.Name)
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
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("a build would pass over a file called %s", name)
	}
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// try reports why a build could not use f for the entry, and warns if it would do no good.
func (a *Assets) try(t task.Task, e *Entry, given string, f *vfs.File) error {
	content, err := build.TryAsset(t, a.project, a.tree.game, given, f)
	if err != nil {
		return err
	}
	if build.AssetTarget(a.tree.game, f) != e.file {
		return fmt.Errorf("a build would not take %s for %s", a.name(f), e.path)
	}

	same := content == nil
	if !same {
		same, _ = binio.SameContent(e.file.File, content)
	}
	if same {
		t.Warnf("%s is the same as the original, so it changes nothing", given)
		return nil
	}

	if s, _ := a.tree.script(t, e); s != nil {
		data, err := binio.ReadFile(content)
		if err == nil {
			_, err = s.With(data)
		}
		if err != nil {
			return fmt.Errorf("%s cannot stand in for the script %s: %w", given, e.Name, err)
		}
		return nil
	}

	if texture.Named(f) {
		if _, err := texture.Decode(f); err != nil {
			return fmt.Errorf("%w; give a PNG or a TGA", err)
		}
	}
	if names.Extension(given) != f.Extension() {
		t.Warnf("%s is not named as the same kind of file as %s; it goes into the game unconverted", given, e.Name)
	}
	return nil
}
