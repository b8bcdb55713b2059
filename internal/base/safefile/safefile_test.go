package safefile

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

type files = map[string]string

var errFill = errors.New("the disk is full")

func halfWrite(f *os.File) error {
	f.WriteString("half")
	return errFill
}

// wantOnly requires dir to hold these files, and no folder without one.
func wantOnly(t *testing.T, dir string, want files) {
	t.Helper()
	if got := testkit.ReadTree(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	entries, err := os.ReadDir(dir)
	testkit.Must(t, err)
	for _, entry := range entries {
		if entry.IsDir() && len(testkit.ReadTree(t, filepath.Join(dir, entry.Name()))) == 0 {
			t.Errorf("the folder %s is left behind", entry.Name())
		}
	}
}

func staged(t *testing.T, dir string, content files) *Tree {
	t.Helper()
	tree, err := NewTree(dir)
	testkit.Must(t, err)
	for name, data := range content {
		testkit.Must(t, tree.WriteBytes(name, []byte(data)))
	}
	return tree
}

func TestFailedWriteChangesNothing(t *testing.T) {
	old := files{"a": "old"}
	dir := testkit.WriteTree(t, old)
	for _, name := range []string{"a", "b", "new/deep/c"} {
		testkit.WantError(t, Write(filepath.Join(dir, name), halfWrite), errFill.Error())
		wantOnly(t, dir, old)
	}
	testkit.WantError(t, WriteBytes(dir, nil), "not a regular file")
}

func TestWriteKeepsLinkAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and permission bits")
	}

	dir := testkit.WriteTree(t, files{"a": "old"})
	file, link := filepath.Join(dir, "a"), filepath.Join(dir, "link")
	testkit.Must(t, errors.Join(os.Chmod(file, 0o600), os.Symlink("a", link), WriteBytes(link, []byte("new"))))
	wantOnly(t, dir, files{"a": "new", "link": "new"})
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestCommitMergesAndLeavesOutFailedFiles(t *testing.T) {
	dir := testkit.WriteTree(t, files{"a": "old", "d/kept": "old", "failed": "old"})
	tree := staged(t, dir, files{"a": "new", "d/b": "new", "e/c": "new"})
	testkit.WantError(t, tree.Write("failed", halfWrite), errFill.Error())
	testkit.WantError(t, tree.WriteBytes("../x", nil), "outside")
	testkit.Must(t, tree.Commit())
	tree.Discard()
	wantOnly(t, dir, files{"a": "new", "d/kept": "old", "d/b": "new", "e/c": "new", "failed": "old"})
}

func TestDiscardRemovesTheFoldersItMade(t *testing.T) {
	dir := t.TempDir()
	staged(t, filepath.Join(dir, "new", "deep"), files{"a": "new"}).Discard()
	wantOnly(t, dir, files{})
}

func TestCommitNamesEveryObstacle(t *testing.T) {
	old := files{"a": "old", "file": "old", "folder/x": "old"}
	dir := testkit.WriteTree(t, old)
	tree := staged(t, dir, files{"a": "new", "file/x": "new", "folder": "new"})
	testkit.WantError(t, tree.Commit(), "a folder must go there", "a file must go there")
	tree.Discard()
	wantOnly(t, dir, old)
}

func TestCommitThatFailsMidwayIsUndone(t *testing.T) {
	old := files{"a": "old", "z": "old"}
	dir := testkit.WriteTree(t, old)
	tree := staged(t, dir, files{"a": "new", "b": "new", "c/d": "new", "z": "new"})
	// The last move fails, since the place for its backup is taken.
	testkit.WriteFile(t, filepath.Join(tree.backup(3), "x"), "")
	testkit.WantError(t, tree.Commit())
	tree.Discard()
	wantOnly(t, dir, old)
}

func TestWithin(t *testing.T) {
	dir := testkit.WriteTree(t, files{"game/a": "", "game2/a": ""})
	for path, want := range map[string]bool{"game": true, "game/new/x": true, "game2/a": false, ".": false} {
		if Within(filepath.Join(dir, path), filepath.Join(dir, "game")) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

// failingDisk has no links, and renames only while allow agrees.
func failingDisk(t *testing.T, allow func() bool) {
	realLink, realRename := link, rename
	t.Cleanup(func() { link, rename = realLink, realRename })
	link = func(string, string) error { return errors.ErrUnsupported }
	rename = func(from, to string) error {
		if !allow() {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: errFill}
		}
		return realRename(from, to)
	}
}

func TestFailedRollbackKeepsTheOldFileAndSaysWhere(t *testing.T) {
	dir := testkit.WriteTree(t, files{"a": "old a", "b": "old b"})
	tree, renames := staged(t, dir, files{"a": "new", "b": "new"}), 0
	failingDisk(t, func() bool { renames++; return renames == 1 })
	testkit.WantError(t, tree.Commit(), "cannot write "+filepath.Join(dir, "b"), "could not be put back", tree.backup(0))
	tree.Discard()
	if a, b := testkit.ReadFile(t, tree.backup(0)), testkit.ReadFile(t, dir, "b"); string(a) != "old a" || string(b) != "old b" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestNoFileIsEverAwayOnADiskWithoutLinks(t *testing.T) {
	dir := testkit.WriteTree(t, files{"a": "old", "b": "old"})
	tree := staged(t, dir, files{"a": "new", "b": "new"})
	failingDisk(t, func() bool { return len(testkit.ReadFile(t, dir, "a")) > 0 && len(testkit.ReadFile(t, dir, "b")) > 0 })
	testkit.Must(t, tree.Commit())
	tree.Discard()
	wantOnly(t, dir, files{"a": "new", "b": "new"})
}
