package build

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/vfs"
)

const cacheName = "builds"

// A builtFile is a file that an earlier build wrote.
type builtFile struct {
	digest.Stamp
	Recipe string `json:"recipe"`
	// Witness decides whether the file is reused, and Stamp whether it is still ours.
	Witness digest.Witness `json:"witness"`
	// Displaced says that it took the place of a file that no build had left,
	// as in a copy of the game, which would be broken without it.
	Displaced bool `json:"displaced,omitempty"`
}

// write puts the outputs in dir. It leaves those that are there already, and
// removes those of an earlier build that this one does not have.
func (b *builder) write(dir string, outputs []*output) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}

	builds := map[string]map[string]builtFile{}
	b.project.ReadCache(cacheName, &builds)
	earlier, now := builds[dir], map[string]builtFile{}

	// A file that has changed since it was built is no longer ours to reuse or remove.
	maps.DeleteFunc(earlier, func(path string, was builtFile) bool {
		return digest.StampOf(filepath.Join(dir, path)) != was.Stamp
	})

	var due []*output
	remakable := true // whether all that is replaced is an earlier build's
	for _, o := range outputs {
		recipe, err := b.recipe(o)
		if err != nil {
			return err
		}

		was, known := earlier[o.path]
		foreign := !known && exists(filepath.Join(dir, o.path))
		now[o.path] = builtFile{Recipe: recipe, Displaced: foreign || was.Displaced}

		witness, _ := digest.WitnessOf(filepath.Join(dir, o.path))
		if was.Recipe == recipe && was.Witness == witness {
			b.Reused = append(b.Reused, o.path)
		} else {
			due = append(due, o)
		}

		if foreign {
			b.Notes = append(b.Notes, "replaced the "+o.path+" that was in the folder")
			remakable = false
		}
	}

	if err := b.writeAll(dir, due, remakable); err != nil {
		return err
	}

	b.removeStale(dir, earlier, now)
	b.warnOfLeftovers(dir, now)
	b.remember(dir, due)

	for path, file := range now {
		file.Stamp = digest.StampOf(filepath.Join(dir, path))
		file.Witness, _ = digest.WitnessOf(filepath.Join(dir, path))
		now[path] = file
	}
	builds[dir] = now
	maps.DeleteFunc(builds, func(dir string, _ map[string]builtFile) bool { return !exists(dir) })
	if err := b.project.WriteCache(cacheName, builds); err != nil {
		b.t.Warnf("the next build cannot reuse this one: %v", err)
	}
	return nil
}

func exists(path string) bool { return digest.StampOf(path) != digest.Stamp{} }

// removeStale removes the files of an earlier build that now lacks. Those that
// must stay are added to now, to be told of again.
func (b *builder) removeStale(dir string, earlier, now map[string]builtFile) {
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		switch _, kept := now[name]; {
		case kept:
		case earlier[name].Displaced:
			now[name] = earlier[name]
			b.t.Warnf("%s is from an earlier build, which wrote over another file there; put that back, or delete it", filepath.Join(dir, name))
		case os.Remove(filepath.Join(dir, name)) == nil:
			b.Notes = append(b.Notes, "removed "+name+", which an earlier build left and this one does not have")
			removeEmptyFolders(dir, filepath.Dir(name))
		}
	}
}

// removeEmptyFolders removes a folder below dir and then its parents, as long as
// they are empty. It leaves a link alone.
func removeEmptyFolders(dir, folder string) {
	for ; folder != "."; folder = filepath.Dir(folder) {
		info, err := os.Lstat(filepath.Join(dir, folder))
		if err != nil || !info.IsDir() || os.Remove(filepath.Join(dir, folder)) != nil {
			return
		}
	}
}

// warnOfLeftovers tells of archives that would go into the game with the build.
func (b *builder) warnOfLeftovers(dir string, now map[string]builtFile) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if _, ours := now[entry.Name()]; !ours && vfs.NamesOuterArchive(entry.Name()) && !b.looksOriginal(dir, entry.Name()) {
			b.t.Warnf("%s is no part of this build; if an earlier one left it, delete it", filepath.Join(dir, entry.Name()))
		}
	}
}

// looksOriginal goes by size, which is enough to know a copy of the game.
func (b *builder) looksOriginal(dir, name string) bool {
	own := b.game.Find(name)
	return own != nil && slices.Contains(b.game.Mounted, own) && own.Size == digest.StampOf(filepath.Join(dir, name)).Size
}

// remember lets later commands know an output that is copied into the game.
func (b *builder) remember(dir string, outputs []*output) {
	for _, o := range outputs {
		if o.size < project.QuicklyHashed {
			if hash, err := digest.File(b.t.Quiet(), filepath.Join(dir, o.path)); err == nil {
				b.project.RememberBuilt(hash)
			}
		}
	}
}

// writeAll puts the outputs in place only once all of them are written.
func (b *builder) writeAll(dir string, outputs []*output, remakable bool) error {
	tree, err := safefile.NewTree(dir)
	if err != nil {
		return err
	}
	defer tree.Discard()

	tree.Remakable = remakable
	for _, o := range outputs {
		b.t.Begin("writing "+filepath.Base(o.path), o.size)
		if err := tree.Write(o.path, func(f *os.File) error { return o.write(f) }); err != nil {
			return err
		}
	}
	return tree.Commit()
}

func (e edit) contentHash(t task.Task) (string, error) {
	if e.hash != "" {
		return e.hash, nil
	}
	return digest.Stream(t.Quiet(), e.content.Open)
}

// recipe hashes all that an output is made from.
func (b *builder) recipe(o *output) (string, error) {
	parts := fmt.Appendln(nil, b.Best, b.project.Lock.Files, b.unverified, b.game.Profile.PAC)
	for _, e := range o.edits {
		hash, err := e.contentHash(b.t)
		if err != nil {
			return "", err
		}

		b.memo.Keep(b.compressionKey(hash)) // even if this output is not written
		if e.file != nil {
			parts = fmt.Appendf(parts, "%q %s\n", e.file.PathFrom(b.game.Self), hash)
		} else {
			parts = fmt.Appendf(parts, "%q %q %s\n", e.in.Self.Path, e.path, hash)
		}
	}
	return digest.Bytes(parts), nil
}
