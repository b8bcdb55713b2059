package archives

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

var entries = map[string]string{"art/set.pak": testkit.PAK("one", "two"), "text/a.txt": "first", "text/b.txt": "second"}

// sample returns the path of a new WAD that holds entries.
func sample(t *testing.T) string {
	out, err := os.Create(filepath.Join(t.TempDir(), "a.wad"))
	testkit.Must(t, err)
	defer out.Close()

	w := wad.NewWriter(out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w.Add(binio.MemoryFile(name, []byte(entries[name])))
	}
	testkit.Must(t, w.Close())
	return out.Name()
}

func open(t *testing.T, path string) *vfs.File {
	root, err := vfs.Open(path, vfs.Options{})
	testkit.Must(t, err)
	t.Cleanup(root.Close)
	return root.File
}

func quiet(t *testing.T) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func TestSelectTakesPathsFoldersAndGlobs(t *testing.T) {
	top := open(t, sample(t))
	for pattern, want := range map[string][]string{
		"TEXT":          {"text/a.txt", "text/b.txt"},
		"b.*":           {"text/b.txt"},
		"art/set.pak/1": {"art/set.pak/0001.raw"},
	} {
		selection, err := Select(top, []string{pattern, pattern}, false)
		testkit.Must(t, err)

		var got []string
		for _, f := range selection.Files {
			got = append(got, f.PathFrom(top))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s selects %q, want %q", pattern, got, want)
		}
	}

	_, err := Select(top, []string{"a.txt"}, false)
	testkit.WantError(t, err, `did you mean "text/a.txt"?`)
}

func TestADamagedArchiveIsExtractedOnlyOnRequest(t *testing.T) {
	path, out := sample(t), t.TempDir()
	whole := testkit.ReadFile(t, path)
	testkit.WriteFile(t, path, whole[:len(whole)-1])
	selection, err := Select(open(t, path), []string{"text"}, false)
	testkit.Must(t, err)

	_, err = selection.Extract(quiet(t), out, ExtractOptions{})
	if !errors.Is(err, ErrRescuable) || len(testkit.ReadTree(t, out)) > 0 {
		t.Errorf("extracted %q: %v", testkit.ReadTree(t, out), err)
	}

	written, err := selection.Extract(quiet(t), out, ExtractOptions{KeepGoing: true})
	testkit.WantError(t, err, "text/b.txt")
	if got := testkit.ReadTree(t, out); written != 1 || !maps.Equal(got, map[string]string{"text/a.txt": "first"}) {
		t.Errorf("rescued %d: %q", written, got)
	}
}

func TestDiffShowsWhatUpdateDid(t *testing.T) {
	path := sample(t)
	dir := testkit.WriteTree(t, map[string]string{"art/set.pak/0001.raw": "three", "text/a.txt": "first", "text/c.txt": "third"})
	updated, err := Update(quiet(t), open(t, path), []string{dir}, UpdateOptions{Delete: []string{"text/b.txt"}})
	testkit.Must(t, err)
	if updated != (Updated{Replaced: 1, Added: 1, Deleted: 1, Unchanged: 1}) {
		t.Errorf("counted %+v", updated)
	}

	got, err := Diff(quiet(t), open(t, sample(t)), open(t, path), true)
	testkit.Must(t, err)
	want := []Difference{{"changed", "art/set.pak/0001.raw"}, {"removed", "text/b.txt"}, {"added", "text/c.txt"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUpdateReportsEveryRefusalAndChangesNothing(t *testing.T) {
	path := sample(t)
	before := testkit.ReadFile(t, path)
	dir := testkit.WriteTree(t, map[string]string{"art/set.pak/0002.raw": "", "art/other.PAK/0000.raw": "", "text/a.txt": "new"})

	_, err := Update(quiet(t), open(t, path), []string{dir}, UpdateOptions{})
	testkit.WantError(t, err, "none can be added", "no such PAK")
	if !slices.Equal(testkit.ReadFile(t, path), before) {
		t.Error("the archive changed")
	}
}
