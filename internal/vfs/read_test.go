package vfs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestAPathGoesOnIntoArchives(t *testing.T) {
	archive := filepath.Join(game(t), "data.wad")
	f := open(t, filepath.Join(archive, "Dir/set.pak/0001.pak/0001.raw"), Options{})

	wantEqual(t, content(t, f), "end")
	wantEqual(t, f.Where(), archive+"/Dir/set.pak/0001.pak/0001.raw")
	wantEqual(t, f.EnginePath(), "Dir/set.pak/0001/0001")
	wantEqual(t, f.OnDisk().Disk, archive)
}

func TestLookupTakesPathsAsPeopleTypeThem(t *testing.T) {
	top := open(t, game(t), Options{})
	for path, want := range (files{
		"DATA.WAD/dir/NOTE.txt":             "note",
		`.\data.wad\Dir\Note.txt`:           "note",
		"/data.wad/Dir/set.pak/0/":          "one",
		"data.wad/Dir/set.pak/1/0000.guess": "two",
	}) {
		wantEqual(t, content(t, lookup(t, top, path)), want)
	}
}

func TestAMissingEntryNamesTheInnermostArchive(t *testing.T) {
	_, err := open(t, game(t), Options{}).Lookup("data.wad/Dir/set.pak/0002")
	testkit.WantError(t, err, `set.pak has no entry "0002"`)
	wantEqual(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestNamesThatDifferInCaseStayApart(t *testing.T) {
	dir := testkit.WriteTree(t, files{"a.wad": wadOf(t, files{"A.txt": "first", "a.txt": "second"})})
	top := open(t, dir, Options{})

	wantEqual(t, content(t, lookup(t, top, "a.wad/a.txt")), "first")
	wantEqual(t, content(t, lookup(t, top, "a.wad/a%~2.txt")), "second")
}

func TestAnExtractedPAKHasThePathsOfThePAK(t *testing.T) {
	const path = "7/set.PAK/1.pak/02.tga"
	top := open(t, testkit.WriteTree(t, files{path: ""}), Options{})
	wantEqual(t, lookup(t, top, path).EnginePath(), "7/set.PAK/0001/0002")
}

func TestWalkListsEveryLevel(t *testing.T) {
	top := open(t, game(t), Options{})
	found, damage := walked(t, top)
	testkit.Must(t, damage)

	wantEqual(t, len(Walk(top).Archives), 3)
	wantEqual(t, found, files{
		"data.wad/Dir/Note.txt":                  "note",
		"data.wad/Dir/set.pak/0000.raw":          "one",
		"data.wad/Dir/set.pak/0001.pak/0000.raw": "two",
		"data.wad/Dir/set.pak/0001.pak/0001.raw": "end",
		"readme.txt":                             "loose",
	})
}

func TestWalkEntersOnlyWhatIsNamedAsAnArchiveThere(t *testing.T) {
	inner := wadOf(t, files{"x": "x"})
	dir := testkit.WriteTree(t, files{"a.wad": wadOf(t, files{"b.wad": inner}), "c.dat": inner, "d.pak": "just text"})

	found, damage := walked(t, open(t, dir, Options{}))
	testkit.Must(t, damage)
	wantEqual(t, found, files{"a.wad/b.wad": inner, "c.dat": inner, "d.pak": "just text"})
}

func TestDamageLeavesTheIntactEntries(t *testing.T) {
	whole := wadOf(t, files{"a": "intact", "b": "cut short"})
	top := open(t, testkit.WriteTree(t, files{"cut.wad": whole[:len(whole)-1]}), Options{})

	listing := Walk(top)
	testkit.WantError(t, listing.Damage, "cut.wad", `entry 1 "b"`)
	wantEqual(t, errors.Is(listing.Damage, format.ErrCorrupt), true)
	wantEqual(t, content(t, listing.Files[0]), "intact")
}

func TestContentDecidesWhereTheNameMisleads(t *testing.T) {
	top := open(t, testkit.WriteTree(t, files{"wad.pak": nestedWAD(t, ""), "text.pak": "just text", "text.wad": "just text"}), Options{})
	wantEqual(t, content(t, lookup(t, top, "wad.pak/Dir/Note.txt")), "note")

	for name, reason := range (files{"text.pak": "not a PAK", "text.wad": "not a known archive"}) {
		_, err := lookup(t, top, name).Enter()
		testkit.WantError(t, err, name, reason)
	}
}

func TestAFolderLeavesOutAndSubstitutes(t *testing.T) {
	dir := testkit.WriteTree(t, files{"kept": "kept", "patched": "new", "hidden": "", "out/a": "", ".vnkit-patches/b": "old"})
	backup := filepath.Join(dir, ".vnkit-patches", "b")
	options := Options{Skip: filepath.Join(dir, "out"), Substitute: files{"patched": backup, "deleted": backup, "hidden": ""}}

	found, damage := walked(t, open(t, dir, options))
	testkit.Must(t, damage)
	wantEqual(t, found, files{"kept": "kept", "patched": "old", "deleted": "old"})
}
