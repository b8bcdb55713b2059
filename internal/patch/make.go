package patch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// MakeOptions label a patch, and say how its folders are read.
type MakeOptions struct {
	Name, Version, Game string
	Presentation
	// Optional lists files of the game that only some players have.
	Optional []string
	// Pristine is vfs.Options.Substitute for the original game.
	Pristine map[string]string
	// Hidden lists files of the original's folder that players need not have,
	// such as spare copies and builds that are being tried.
	Hidden []string
	// Partial says that the modified folder holds only the changed files.
	Partial bool
	// Excerpts lists archives of the modified folder that hold only their changed and new entries.
	Excerpts []string
	// Only, unless it is nil, lists all the files that count in either folder.
	Only []string
	// Quick stores what has changed as it is, and leaves it to the installer to find a fault.
	// Such a patch is larger and holds some of the game, so it is not for players.
	Quick bool
}

// Made counts what a new patch changes, and gives its size.
type Made struct {
	Files   int   `json:"files"`
	Entries int   `json:"entries"`
	Size    int64 `json:"size"`
	// Requires holds the files of the game that players must have, and Optional
	// those that the patch uses if they are there.
	Requires []string `json:"requires,omitempty"`
	Optional []string `json:"optional,omitempty"`
}

// A maker gathers the manifest and the deltas of one patch.
type maker struct {
	t        task.Task
	optional map[string]bool // by folded path
	excerpts []string
	game     *vfs.Container
	bases    func() *bases // indexed on first use
	scratch  string        // the folder for temporary files
	spool    *spool

	manifest Manifest
	entries  int                  // how many entries of archives change
	needs    map[string]*vfs.File // the originals that recipes read, by path
	carried  []string             // what the patch holds much of
}

// Make writes to out the patch that turns the game folder from into to.
func Make(t task.Task, from, to, out string, o MakeOptions) (Made, error) {
	manifest := Manifest{Format: formatVersion, Name: o.Name, Version: o.Version, Game: o.Game, Presentation: o.Presentation}
	var v validator
	v.labels(&manifest)
	if len(v.errs) > 0 {
		return Made{}, errors.Join(v.errs...)
	}

	substitute := map[string]string{}
	maps.Copy(substitute, o.Pristine)
	for _, path := range o.Hidden {
		substitute[path] = ""
	}

	game, closeGame, err := openFolder(from, vfs.Options{Skip: out, Substitute: substitute, Game: true}, o.Only)
	if err != nil {
		return Made{}, err
	}
	defer closeGame()

	modified, closeModified, err := openFolder(to, vfs.Options{Skip: out, Game: true}, o.Only)
	if err != nil {
		return Made{}, err
	}
	defer closeModified()

	m := &maker{t: t, optional: map[string]bool{}, excerpts: o.Excerpts, game: game, manifest: manifest, needs: map[string]*vfs.File{}}
	for _, path := range o.Optional {
		m.optional[names.Fold(path)] = true
	}
	m.bases = sync.OnceValue(func() *bases { return indexBases(t, game, m.optional) })

	changed, err := m.compare(modified, o.Partial)
	if err != nil {
		return Made{}, err
	}

	var size int64
	err = safefile.Write(out, func(f *os.File) error {
		scratch, discardScratch, err := safefile.Scratch(filepath.Dir(f.Name()))
		if err != nil {
			return err
		}
		defer discardScratch()

		m.scratch = scratch
		deltas, discard, err := m.tempFile()
		if err != nil {
			return err
		}
		defer discard()

		m.spool = &spool{file: deltas, encoders: compressor{}, quick: o.Quick}
		if err := m.addAll(changed); err != nil {
			return err
		}
		if len(m.manifest.Files) == 0 {
			return fmt.Errorf("%s changes nothing in %s, so there is no patch to make", to, from)
		}

		size, err = m.write(f)
		return err
	})
	if err != nil {
		return Made{}, err
	}

	if len(m.carried) > 0 && !o.Quick {
		t.Warnf("the patch carries much of %s; any original data in there is passed on with it: %s", task.Count(len(m.carried), "file"), task.FirstFew(m.carried))
	}
	required, optional := m.manifest.Requires()
	return Made{len(m.manifest.Files), m.entries, size, required, optional}, nil
}

func openFolder(path string, options vfs.Options, only []string) (*vfs.Container, func(), error) {
	root, err := vfs.Open(path, options)
	if err != nil {
		return nil, nil, err
	}
	if !root.Folder {
		root.Close()
		return nil, nil, task.Usagef("%s is a file, and a game's folder is needed", path)
	}

	c, err := root.Enter()
	if err != nil || only == nil {
		return c, root.Close, err
	}

	few := &vfs.Container{Self: c.Self}
	for _, path := range only {
		if f := c.Find(path); f != nil {
			few.Files = append(few.Files, f)
		}
	}
	return few, root.Close, nil
}

func (m *maker) tempFile() (f *os.File, discard func(), err error) {
	f, err = os.CreateTemp(m.scratch, safefile.TempPrefix)
	return f, func() {
		f.Close()
		os.Remove(f.Name())
	}, err
}

// path returns the name of the file as the original game spells it.
func (p pair) path() string { return cmp.Or(p.old, p.new).Path }

// compare returns the files on disk that are new or whose bytes differ.
func (m *maker) compare(modified *vfs.Container, partial bool) ([]pair, error) {
	var both, added []pair
	for _, f := range modified.Files {
		old := m.game.Find(f.Path)
		switch {
		case isOwnName(f.Base()):
		case old == nil:
			added = append(added, pair{new: f})
		case old.Disk != f.Disk:
			both = append(both, pair{old, f})
		}
	}

	var absent []string
	for _, f := range m.game.Files {
		if !partial && modified.Find(f.Path) == nil && !isOwnName(f.Base()) {
			absent = append(absent, f.Path)
		}
	}

	if len(absent) > 0 {
		m.t.Warnf("%s lacks %s of the game, which the patch will leave in place: %s", modified.Self.Where(), task.Count(len(absent), "file"), task.FirstFew(absent))
	}

	m.t.Begin("comparing", vfs.TotalSize(modified.Files))
	changed, err := differing(m.t, both)
	changed = append(changed, added...)

	var paths []string
	for _, pair := range changed {
		paths = append(paths, pair.path())
	}

	var v validator
	v.paths(paths)
	return changed, errors.Join(append(v.errs, err)...)
}

func (m *maker) addAll(changed []pair) error {
	for _, pair := range changed {
		if err := m.add(pair); err != nil {
			return err
		}
	}

	// A file that is patched is in the manifest already.
	for _, f := range m.manifest.Files {
		delete(m.needs, f.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(m.needs)) {
		m.manifest.Needs = append(m.manifest.Needs, Need{path, Hash{Size: m.needs[path].Size}, m.optional[names.Fold(path)]})
	}
	return nil
}

// patch returns the patch as far as it is made.
func (m *maker) patch() *Patch {
	return &Patch{Manifest: m.manifest, deltas: io.NewSectionReader(m.spool.file, 0, m.spool.size)}
}

// write writes the zip, reads it as a player would, and returns its size.
func (m *maker) write(f *os.File) (int64, error) {
	if err := m.patch().write(f, !m.spool.quick); err != nil {
		return 0, err
	}

	size, err := f.Seek(0, io.SeekCurrent)
	if err == nil && !m.spool.quick {
		_, err = read(f, size)
	}
	return size, err
}
