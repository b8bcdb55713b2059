package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/patch"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

type files = map[string]string

var (
	original = files{"a.dat": "first original", "data/b.dat": "second original", "c.dat": "third original"}
	version1 = files{"a.dat": "first, patched", "data/b.dat": "second, patched", "c.dat": "third original", "new/deep/d.dat": "added"}
	version2 = files{"a.dat": "first, patched again", "data/b.dat": "second original", "c.dat": "third, patched", "e.dat": "added later"}
)

func quiet(t testing.TB) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func patchFile(t testing.TB, name string, from, to files) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "p.vnpatch")
	_, err := patch.Make(quiet(t), testkit.WriteTree(t, from), testkit.WriteTree(t, to), out, patch.MakeOptions{Name: name, Version: "1"})
	testkit.Must(t, err)
	return out
}

func tryInstall(t testing.TB, dir, file string) error {
	_, err := installWith(t, dir, file, "")
	return err
}

func installWith(t testing.TB, dir, file string, winner Winner) (Installed, error) {
	p, err := patch.Open(file)
	testkit.Must(t, err)
	defer p.Close()
	return Install(quiet(t), dir, p, Options{Winner: winner})
}

func tryUninstall(t testing.TB, dir string) error {
	_, err := Uninstall(quiet(t), dir, "")
	return err
}

// finishEarlierWork does what an install or uninstall does before its own work.
func finishEarlierWork(t testing.TB, dir string) error {
	return inSession(quiet(t), dir, func(*session) error { return nil })
}

func patchedGame(t testing.TB, file string) string {
	t.Helper()
	dir := testkit.WriteTree(t, original)
	testkit.Must(t, tryInstall(t, dir, file))
	return dir
}

func stateOf(t testing.TB, dir string) State {
	t.Helper()
	report, err := Status(quiet(t), dir)
	testkit.Must(t, err)
	return report.State
}

// gameFiles leaves out our own folder.
func gameFiles(t testing.TB, dir string) files {
	tree := testkit.ReadTree(t, dir)
	for name := range tree {
		if strings.HasPrefix(name, patch.StateDir) {
			delete(tree, name)
		}
	}
	return tree
}

func want[T any](t testing.TB, got, want T) {
	t.Helper()
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// wantExactly requires those files and no other, nor an empty folder.
func wantExactly(t testing.TB, dir string, expected files) {
	t.Helper()
	want(t, testkit.ReadTree(t, dir), expected)
	testkit.Must(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		entries, _ := os.ReadDir(path)
		if d.IsDir() && len(entries) == 0 {
			t.Fatalf("the folder %s is left", path)
		}
		return err
	}))
}
