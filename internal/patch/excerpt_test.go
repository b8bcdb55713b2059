package patch

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// wantTheSamePatchFromAnExcerpt changes an archive's last entry, and adds one.
func wantTheSamePatchFromAnExcerpt(t *testing.T, name string, original []byte) {
	t.Helper()
	game := folder(t, files{name: original})
	root, err := vfs.Open(filepath.Join(game, name), vfs.Options{})
	testkit.Must(t, err)
	defer root.Close()
	archive, err := root.Enter()
	testkit.Must(t, err)

	var changes vfs.Changes
	changes.ReplaceBytes(archive.Files[len(archive.Files)-1], []byte("changed"))
	changes.Add(archive, binio.MemoryFile("new.txt", []byte("added")))

	var whole, excerpt bytes.Buffer
	testkit.Must(t, changes.Write(&whole, root.File, nil))
	testkit.Must(t, changes.WriteExcerpt(&excerpt, archive, nil))
	if excerpt.Len() >= whole.Len() {
		t.Errorf("%s: the excerpt has %d bytes, and the whole %d", name, excerpt.Len(), whole.Len())
	}

	patchOf := func(modified []byte, excerpts ...string) []byte {
		out := filepath.Join(t.TempDir(), "p"+Extension)
		_, err := Make(quiet(t), game, folder(t, files{name: modified}), out, MakeOptions{Name: "Test", Excerpts: excerpts})
		testkit.Must(t, err)
		return testkit.ReadFile(t, out)
	}
	if !bytes.Equal(patchOf(excerpt.Bytes(), name), patchOf(whole.Bytes())) {
		t.Errorf("%s: the excerpt gives another patch", name)
	}
}

func TestExcerptsOfCorpusArchives(t *testing.T) {
	for _, path := range append(testkit.CorpusFiles(t, "archives", ".pac"), testkit.CorpusFiles(t, "archives", ".wad")...) {
		if filepath.Base(filepath.Dir(path)) == "archives" {
			wantTheSamePatchFromAnExcerpt(t, filepath.Base(path), testkit.ReadFile(t, path))
		}
	}
}

func TestAnExcerptTellsNamesakesApart(t *testing.T) {
	var twins bytes.Buffer
	entries := []*format.File{binio.MemoryFile("a", noise(1, 99)), binio.MemoryFile("b", noise(2, 99)), binio.MemoryFile("a", noise(3, 99))}
	testkit.Must(t, vfs.Shape{}.Write(&twins, entries, nil))
	wantTheSamePatchFromAnExcerpt(t, "twins.wad", twins.Bytes())
}
