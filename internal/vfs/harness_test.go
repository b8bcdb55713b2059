package vfs

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

type files = map[string]string

func wadOf(t *testing.T, entries files) string {
	var out bytes.Buffer
	w := wad.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w.Add(binio.MemoryFile(name, []byte(entries[name])))
	}
	testkit.Must(t, w.Close())
	return out.String()
}

// nestedWAD holds deep in a PAK that lies in another PAK.
func nestedWAD(t *testing.T, deep string) string {
	return wadOf(t, files{"Dir/Note.txt": "note", "Dir/set.pak": testkit.PAK("one", testkit.PAK("two", deep))})
}

// game returns a folder with a nested archive and a loose file.
func game(t *testing.T) string {
	return testkit.WriteTree(t, files{"data.wad": nestedWAD(t, "end"), "readme.txt": "loose"})
}

func open(t *testing.T, path string, options Options) *File {
	t.Helper()
	root, err := Open(path, options)
	testkit.Must(t, err)
	t.Cleanup(root.Close)
	return root.File
}

func lookup(t *testing.T, top *File, path string) *File {
	t.Helper()
	f, err := top.Lookup(path)
	testkit.Must(t, err)
	return f
}

func content(t *testing.T, f *File) string {
	t.Helper()
	data, err := f.Bytes()
	testkit.Must(t, err)
	return string(data)
}

// walked returns the content of each file below top, by nested path.
func walked(t *testing.T, top *File) (files, error) {
	t.Helper()
	listing := Walk(top)
	found := files{}
	for _, f := range listing.Files {
		found[f.PathFrom(top)] = content(t, f)
	}
	return found, listing.Damage
}

func quiet(t *testing.T) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}
