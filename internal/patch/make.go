package patch

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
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
	// Known holds the hashes of originals that need not be read for one.
	Known map[string]Hash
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
	t         task.Task
	known     map[string]Hash
	game      *vfs.Container
	originals func() *originals // indexed on first use
	scratch   string            // the folder for temporary files
	spool     *spool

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

	game, closeGame, err := openFolder(from, vfs.Options{Skip: out, Substitute: substitute, Game: true})
	if err != nil {
		return Made{}, err
	}
	defer closeGame()

	modified, closeModified, err := openFolder(to, vfs.Options{Skip: out, Game: true})
	if err != nil {
		return Made{}, err
	}
	defer closeModified()

	m := &maker{t: t, known: o.Known, game: game, manifest: manifest, needs: map[string]*vfs.File{}}
	m.originals = sync.OnceValue(func() *originals { return indexOriginals(t, game) })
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

		m.spool = &spool{file: deltas, encoders: compressor{}}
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

	if len(m.carried) > 0 {
		t.Warnf("the patch carries much of %s; any original data in there is passed on with it: %s", task.Count(len(m.carried), "file"), task.FirstFew(m.carried))
	}
	required, optional := m.manifest.Requires()
	return Made{len(m.manifest.Files), m.entries, size, required, optional}, nil
}

func openFolder(path string, options vfs.Options) (*vfs.Container, func(), error) {
	root, err := vfs.Open(path, options)
	if err != nil {
		return nil, nil, err
	}
	if !root.Folder {
		root.Close()
		return nil, nil, task.Usagef("%s is a file, and a game's folder is needed", path)
	}
	c, err := root.Enter()
	return c, root.Close, err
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
		default:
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

	// A file that is patched already has its original's hash in the manifest.
	for _, f := range m.manifest.Files {
		delete(m.needs, f.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(m.needs)) {
		hash, err := m.originalHash(m.needs[path])
		if err != nil {
			return err
		}
		m.manifest.Needs = append(m.manifest.Needs, Need{Path: path, Hash: hash})
	}
	return nil
}

func (m *maker) originalHash(f *vfs.File) (Hash, error) {
	if hash, ok := m.known[f.Path]; ok && hash.Size == f.Size {
		return hash, nil
	}
	return m.hash(f)
}

func (m *maker) hash(f *vfs.File) (Hash, error) {
	m.t.Begin("hashing "+f.Path, f.Size)
	sum, err := digest.File(m.t, f.Disk)
	return Hash{f.Size, sum}, err
}

// write writes the zip, reads it as a player would, and returns its size.
func (m *maker) write(f *os.File) (int64, error) {
	z := zip.NewWriter(f)
	create := func(name string, method uint16) (io.Writer, error) {
		// The date is fixed, so that the same files give the same patch.
		return z.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
	}

	w, err := create(manifestMember, zip.Deflate)
	if err != nil {
		return 0, err
	}

	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(m.manifest); err != nil {
		return 0, err
	}

	w, err = create(deltasMember, zip.Store)
	if err != nil {
		return 0, err
	}

	deltas := binio.NewSection(m.spool.file, 0, m.spool.size)
	if err := errors.Join(binio.Copy(w, deltas, m.spool.size, nil), z.Close()); err != nil {
		return 0, err
	}

	size, err := f.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = read(f, size)
	}
	return size, err
}
