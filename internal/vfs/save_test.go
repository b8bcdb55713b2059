package vfs

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// lengthen replaces one file with longer content, so that all after it moves.
func lengthen(t *testing.T, top *File, path string) *Changes {
	var changes Changes
	changes.ReplaceBytes(lookup(t, top, path), []byte("the end"))
	return &changes
}

func TestAChangeRebuildsEveryLevelAroundIt(t *testing.T) {
	dir, out := game(t), filepath.Join(t.TempDir(), "out")
	before := testkit.ReadTree(t, dir)
	top := open(t, dir, Options{})
	changes := lengthen(t, top, "data.wad/Dir/set.pak/1/1")

	wantEqual(t, changes.Touches(lookup(t, top, "data.wad/Dir/set.pak")), true)
	wantEqual(t, changes.Touches(lookup(t, top, "data.wad/Dir/Note.txt")), false)

	testkit.Must(t, changes.Save(quiet(t), top, out))
	wantEqual(t, testkit.ReadTree(t, out), files{"data.wad": nestedWAD(t, "the end"), "readme.txt": "loose"})
	wantEqual(t, testkit.ReadTree(t, dir), before)
}

func TestSavingOverAnOuterArchiveKeepsTheRestOfIt(t *testing.T) {
	for _, out := range []string{"data.wad", "data.wad/Dir/set.pak", "data.wad/Dir/set.pak/1"} {
		dir := game(t)
		top := open(t, dir+"/data.wad/Dir/set.pak/1", Options{})

		testkit.Must(t, lengthen(t, top, "1").Save(quiet(t), top, filepath.Join(dir, out)))
		wantEqual(t, testkit.ReadTree(t, dir), files{"data.wad": nestedWAD(t, "the end"), "readme.txt": "loose"})
	}
}

func TestEntriesAreAddedAndDeleted(t *testing.T) {
	path := filepath.Join(game(t), "data.wad")
	top := open(t, path, Options{})
	set := lookup(t, top, "Dir/set.pak")

	var changes Changes
	changes.Delete(set)
	changes.Add(set.Parent, binio.MemoryFile("new.txt", []byte("new")))
	testkit.Must(t, changes.Save(quiet(t), top, path))

	found, damage := walked(t, open(t, path, Options{}))
	testkit.Must(t, damage)
	wantEqual(t, found, files{"Dir/Note.txt": "note", "new.txt": "new"})
}

func TestAResultCannotPassForAnotherKindOfFile(t *testing.T) {
	top := open(t, game(t)+"/data.wad/Dir/set.pak", Options{})
	out := t.TempDir()
	for _, name := range []string{"other.wad", "notes.po"} {
		err := lengthen(t, top, "0").Save(quiet(t), top, filepath.Join(out, name))
		testkit.WantError(t, err, "a new set.pak")
	}
	wantEqual(t, len(testkit.ReadTree(t, out)), 0)
}
