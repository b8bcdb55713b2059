package build

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/names"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/vfs"
)

const cacheName = "builds"

// built is a file that an earlier build wrote.
type built struct {
	digest.Stamp
	Recipe string `json:"recipe"`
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

	builds := map[string]map[string]built{}
	b.project.ReadCache(cacheName, &builds)
	earlier, now := builds[dir], map[string]built{}
	maps.DeleteFunc(earlier, func(path string, was built) bool { return digest.StampOf(filepath.Join(dir, path)) != was.Stamp })
	var due []*output
	remakable := true // whether all that is replaced is an earlier build's
	for _, o := range outputs {
		recipe, err := b.recipe(o)
		if err != nil {
			return err
		}

		was, known := earlier[o.path]
		foreign := !known && digest.StampOf(filepath.Join(dir, o.path)) != digest.Stamp{}
		b.Files, now[o.path] = append(b.Files, o.path), built{Recipe: recipe, Displaced: foreign || was.Displaced}
		if was.Recipe == recipe {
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
		now[path] = file
	}

	builds[dir] = now
	maps.DeleteFunc(builds, func(dir string, _ map[string]built) bool { return digest.StampOf(dir) == digest.Stamp{} })
	if err := b.project.WriteCache(cacheName, builds); err != nil {
		b.t.Warnf("the next build cannot reuse this one: %v", err)
	}
	return nil
}

// removeStale removes the files of an earlier build that now lacks. Those that
// must stay are added to now, to be told of again.
func (b *builder) removeStale(dir string, earlier, now map[string]built) {
	for _, name := range slices.Sorted(maps.Keys(earlier)) {
		switch _, kept := now[name]; {
		case kept:
		case earlier[name].Displaced:
			now[name] = earlier[name]
			b.t.Warnf("%s is from an earlier build, which wrote over another file there; put that back, or delete it", filepath.Join(dir, name))
		case os.Remove(filepath.Join(dir, name)) == nil:
			b.Notes = append(b.Notes, "removed "+name+", which an earlier build left and this one does not have")
			for folder := filepath.Dir(name); folder != "." && removeEmptyFolder(filepath.Join(dir, folder)); {
				folder = filepath.Dir(folder)
			}
		}
	}
}

func removeEmptyFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir() && os.Remove(path) == nil
}

// warnOfLeftovers tells of archives that would go into the game with the build.
func (b *builder) warnOfLeftovers(dir string, now map[string]built) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		extension := names.Extension(entry.Name())
		if _, ours := now[entry.Name()]; !ours && (extension == ".pac" || extension == ".wad") && !b.looksOriginal(dir, entry.Name()) {
			b.t.Warnf("%s is no part of this build; if an earlier one left it, delete it", filepath.Join(dir, entry.Name()))
		}
	}
}

// looksOriginal goes by size, which is enough to know a copy of the game.
func (b *builder) looksOriginal(dir, name string) bool {
	own := b.game.Find(name)
	return own != nil && slices.Contains(b.game.Mounted, own) && own.Size == digest.StampOf(filepath.Join(dir, name)).Size
}

// Hashing larger files would double the time of a build, and sync has other signs of those.
const quicklyHashed = 64 << 20

// remember lets later commands know an output that is copied into the game.
func (b *builder) remember(dir string, outputs []*output) {
	for _, o := range outputs {
		if o.size < quicklyHashed {
			if hash, err := digest.File(b.t.Quiet(), filepath.Join(dir, o.path)); err == nil {
				b.project.RememberBuilt(hash)
			}
		}
	}
}

func (b *builder) wasBuilt(f *vfs.File) bool {
	if f.Size >= quicklyHashed {
		return false
	}
	hash, err := digest.File(b.t.Quiet(), f.Disk)
	return err == nil && slices.Contains(b.project.BuiltHashes(), hash)
}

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

// recipe hashes all that an output is made from.
func (b *builder) recipe(o *output) (string, error) {
	parts := fmt.Appendln(nil, b.Best, b.project.Lock.Files, b.game.Profile.PAC)
	for _, e := range o.edits {
		hash, err := digest.Stream(b.t.Quiet(), e.content.Open)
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
