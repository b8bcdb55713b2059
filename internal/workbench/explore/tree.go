// Package explore shows a game or an archive as one tree, previews its files,
// and replaces them through a project's assets.
package explore

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/install"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/vfs"
)

// An Entry is a file, an archive or a folder of the tree.
type Entry struct {
	Name   string `json:"name"`
	Depth  int    `json:"depth"`
	Kind   Kind   `json:"kind"`
	Size   int64  `json:"size"`
	Damage string `json:"damage,omitempty"`
	// OverriddenBy is the path of the copy that the game takes in place of this one.
	OverriddenBy string `json:"overridden_by,omitempty"`
	// StillPlayed says that some players get this copy, though it is overridden.
	StillPlayed bool `json:"still_played,omitempty"`
	// Overrides says that this is the copy that counts, among several.
	Overrides bool `json:"overrides,omitempty"`

	path     string
	file     *vfs.File // nil for a folder
	children []*Entry
}

// A Tree is all that lies in a game's folder or an archive, as it was when opened.
type Tree struct {
	// Version differs each time that a tree is opened.
	Version string `json:"version"`
	// Entries starts with the top, and has each entry right before all that it holds.
	Entries []*Entry `json:"entries"`

	top       *vfs.File
	game      *game.Folder // nil outside a project
	close     func()
	byPath    map[string]*Entry
	byFile    map[*vfs.File]*Entry
	witnesses map[string]digest.Witness

	options game.ScriptOptions
	// damaged holds, by path, the errors of the entries that failed when they were read.
	damaged sync.Map
}

// Open reads an archive, or a folder as it was before any patch.
func Open(t task.Task, path string, nameEncoding *charset.Charset, options game.ScriptOptions) (*Tree, error) {
	originals, err := install.Pristine(t, path)
	if err != nil {
		return nil, err
	}

	root, err := vfs.Open(path, vfs.Options{Names: nameEncoding, Substitute: originals, Game: true})
	if err != nil {
		return nil, err
	}
	return (&Tree{top: root.File, close: root.Close, options: options}).read()
}

// OpenProject reads a project's game.
func OpenProject(t task.Task, p *project.Project) (*Tree, error) {
	folder, err := p.PristineFolder(t)
	if err != nil {
		return nil, err
	}
	options := game.ScriptOptions{Game: p.Profile, Encoding: p.Config.Encoding.Charset}
	return (&Tree{top: folder.Self, game: folder, close: folder.Close, options: options}).read(p.ConfigFile())
}

// Close closes the archives. Whatever is still reading from them fails.
func (tr *Tree) Close() { tr.close() }

// read builds the tree. A change to one of the settings files also outdates it.
func (tr *Tree) read(settings ...string) (*Tree, error) {
	tr.Version = rand.Text()
	tr.byPath = map[string]*Entry{}
	tr.byFile = map[*vfs.File]*Entry{}

	tr.witnesses = map[string]digest.Witness{}
	for _, disk := range append(settings, tr.top.OnDisk().Disk) {
		tr.witnesses[disk] = digest.KeyOf(disk)
	}

	top := &Entry{Name: tr.top.Base(), Kind: kindOf(tr.top), Size: tr.top.Size, file: tr.top}
	tr.byPath[""] = top
	if tr.top.Folder {
		*top = Entry{Name: top.Name, Kind: Folder}
	}

	tr.enter(top, tr.top)
	if len(tr.byPath) > limits.Entries {
		tr.Close()
		return nil, fmt.Errorf("%s holds more than the limit of %d entries; open one of its archives", tr.top.Where(), limits.Entries)
	}

	tr.list(top, 0)
	tr.markCopies()
	return tr, nil
}

// enter adds what the folder or archive f holds below its entry.
func (tr *Tree) enter(e *Entry, f *vfs.File) {
	c, err := f.Enter()
	if c == nil && errors.Is(err, format.ErrUnrecognized) && (f.InPAK() || !f.NamedAsArchive()) {
		return // Its name was only a guess.
	}
	if err != nil {
		e.Damage = fault.Plain(err)
	}

	if !f.Folder {
		e.Kind = Archive
	}
	if c == nil {
		return
	}

	files := c.Files
	if f.Folder {
		files = inside(f.Disk, files)
	}

	for _, inner := range files {
		if len(tr.byPath) > limits.Entries {
			return
		}

		child := tr.add(tr.folder(e, names.Parent(inner.Path)), inner.Base(), kindOf(inner))
		child.file = inner
		child.Size = inner.Size
		tr.byFile[inner] = child

		// An archive's damage may have cost it this entry.
		if err != nil {
			if lost := openable(inner); lost != nil {
				child.Damage = fault.Plain(lost)
			}
		}

		if inner.Disk != "" {
			for _, disk := range []string{inner.Disk, filepath.Dir(inner.Disk)} {
				tr.witnesses[disk] = digest.KeyOf(disk)
			}
		}

		if inner.NamedAsArchive() {
			tr.enter(child, inner)
		}
	}
}

// openable returns why f cannot be opened, if it cannot.
func openable(f *vfs.File) error {
	content, err := f.Open()
	if err != nil {
		return f.Blame(err)
	}
	return content.Close()
}

// markCopies says which copy counts, where a project's game has a path several times.
func (tr *Tree) markCopies() {
	if tr.game == nil {
		return
	}

	copies := map[string]int{}
	var files []*vfs.File
	for _, holder := range append(tr.game.Archives(), tr.top) {
		if c, _ := holder.Enter(); c != nil {
			files = append(files, c.Files...)
		}
	}
	for _, f := range files {
		copies[names.Fold(f.Path)]++
	}

	for _, f := range files {
		if copies[names.Fold(f.Path)] == 1 || tr.byFile[f] == nil {
			continue
		}
		if winner := tr.byFile[tr.game.Winner(f.Path)]; winner != nil && winner.file.Parent != f.Parent {
			winner.Overrides = true
			tr.byFile[f].overrideBy(winner.path, tr.options.Game.Engine.Archives.HiddenCopiesPlayed)
		}
	}
}

// overrideBy marks the entry and all that it holds, since a PAK is overridden whole.
func (e *Entry) overrideBy(winner string, stillPlayed bool) {
	e.StillPlayed = stillPlayed
	e.OverriddenBy = winner
	for _, child := range e.children {
		child.overrideBy(winner+"/"+child.Name, stillPlayed)
	}
}

// Damaged returns, by path, the errors of the entries that failed when they were read.
func (tr *Tree) Damaged() map[string]string {
	all := map[string]string{}
	for path, reason := range tr.damaged.Range {
		all[path.(string)] = reason.(string)
	}
	return all
}

// inside leaves out the links that lead out of dir.
func inside(dir string, files []*vfs.File) []*vfs.File {
	dir, dirErr := filepath.EvalSymlinks(dir)
	return slices.DeleteFunc(slices.Clone(files), func(f *vfs.File) bool {
		target, err := filepath.EvalSymlinks(f.Disk)
		below, _ := filepath.Rel(dir, target)
		return dirErr != nil || err != nil || !filepath.IsLocal(below)
	})
}

func (tr *Tree) folder(in *Entry, dir string) *Entry {
	if dir == "" {
		return in
	}
	if known := tr.byPath[path.Join(in.path, dir)]; known != nil {
		return known
	}
	return tr.add(tr.folder(in, names.Parent(dir)), path.Base(dir), Folder)
}

func (tr *Tree) add(parent *Entry, name string, kind Kind) *Entry {
	e := &Entry{Name: name, Kind: kind, path: path.Join(parent.path, name)}
	parent.children = append(parent.children, e)
	tr.byPath[e.path] = e
	return e
}

// list puts folders first, and adds up their sizes.
func (tr *Tree) list(e *Entry, depth int) {
	e.Depth = depth
	tr.Entries = append(tr.Entries, e)

	// The members of a PAK have only numbers, and keep their order.
	rank := map[Kind]int{Folder: -1}
	if e.file == nil || len(e.children) > 0 && !e.children[0].inPAK() {
		slices.SortStableFunc(e.children, func(a, b *Entry) int {
			return cmp.Or(rank[a.Kind]-rank[b.Kind], names.Compare(a.Name, b.Name))
		})
	}

	for _, child := range e.children {
		tr.list(child, depth+1)
		if e.Kind == Folder {
			e.Size += child.Size
		}
	}
}

func (e *Entry) inPAK() bool { return e.file != nil && e.file.InPAK() }

// Find returns the entry at a slash path. The top's is empty.
func (tr *Tree) Find(path string) (*Entry, error) {
	if e := tr.byPath[path]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("%q: %w", path, fs.ErrNotExist)
}

// Changed reports whether anything has been written since the tree was opened.
func (tr *Tree) Changed() bool {
	for disk, witness := range tr.witnesses {
		if digest.KeyOf(disk) != witness {
			return true
		}
	}
	return false
}

// ChangedAt is Changed for the one file on disk that holds a path.
func (tr *Tree) ChangedAt(path string) bool {
	e := tr.byPath[path]
	for e != nil && e.file == nil && strings.Contains(e.path, "/") {
		e = tr.byPath[names.Parent(e.path)]
	}

	if e == nil || e.file == nil {
		return tr.Changed()
	}
	disk := e.file.OnDisk().Disk
	return digest.KeyOf(disk) != tr.witnesses[disk]
}
