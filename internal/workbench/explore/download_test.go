package explore

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (f *fixture) zipped(path, name string) []byte {
	f.Helper()
	z, err := f.assets().Zip(f.task, f.entry(path))
	testkit.Must(f, err)
	defer z.Close()

	var out bytes.Buffer
	testkit.Must(f, z.Write(&out))
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	testkit.Must(f, err)
	content, err := fs.ReadFile(archive, name)
	testkit.Must(f, err)
	return content
}

func TestDownloadsHoldTheReplacement(t *testing.T) {
	f := newFixture(t, sample.DanganronpaWithPictures())
	f.put(library, new(sample.Scene).Say(0, "A mod\n").Bytes())
	testkit.WantText(t, f.download(library, "listing"), "A mod")

	picture := blankTGA(t, 3, 2)
	f.put(plates+"/0000.tga", picture)
	testkit.WantText(t, f.download(plates+"/0000.tga", "png"), "IHDR\x00\x00\x00\x03\x00\x00\x00\x02")
	if !bytes.Contains(f.zipped(data+"cg", "name_plates.pak"), picture) {
		t.Error("the folder's PAK lacks the new picture")
	}

	f.put(items, sample.TextPAK("A", "B", "C"))
	testkit.WantText(t, string(f.zipped(items, "0002.txt")), "C\x00")
}

func openArchive(t *testing.T, name string, content []byte) (task.Task, *Tree) {
	job := task.Task{Context: t.Context()}.Quiet()
	tree, err := Open(job, testkit.WriteFile(t, filepath.Join(t.TempDir(), name), content), nil, game.ScriptOptions{})
	testkit.Must(t, err)
	t.Cleanup(tree.Close)
	return job, tree
}

func TestALostEntryIsMarkedAndNamed(t *testing.T) {
	wad := sample.WAD(sample.Files{"a.txt": []byte("whole"), "b.txt": []byte("cut short")})
	job, tree := openArchive(t, "a.wad", wad[:len(wad)-3])
	if tree.byPath["a.txt"].Damage != "" || tree.byPath["b.txt"].Damage == "" {
		t.Errorf("the tree has %+v and %+v", tree.byPath["a.txt"], tree.byPath["b.txt"])
	}
	testkit.WantError(t, tree.Verify(job, tree.Entries[0].Zip().Files...), "b.txt")
}

func TestAnEntryThatDoesNotDecodeIsMarkedOnceItIsRead(t *testing.T) {
	pac := sample.PAC("baldr-heart", sample.Files{"a.txt": []byte(strings.Repeat("many words ", 99))})
	_, whole := openArchive(t, "a.pac", pac)
	file := whole.byPath["a.txt"].file
	clear(pac[file.Offset:][:file.StoredSize])

	job, tree := openArchive(t, "a.pac", pac)
	testkit.WantError(t, tree.Verify(job, tree.byPath["a.txt"].file), "a.txt")
	testkit.WantText(t, tree.Damaged()["a.txt"], "a.txt")
}

func TestAPreviewReadsNoOtherScript(t *testing.T) {
	files := sample.Files{}
	for i := range 500 {
		files[fmt.Sprintf("%03d.bin", i)] = new(sample.Unit).Call(0x46, 1, "Lamp01.png").Say("", "Hello").Bytes()
	}
	f := newFixture(t, sample.Game{"Script.pac": sample.PAC(divex, files)})

	var read atomic.Int64
	for _, e := range f.entry("Script.pac").children[1:] {
		open := e.file.Open
		e.file.Open = func() (io.ReadCloser, error) {
			read.Add(1)
			return open()
		}
	}

	// Outside a project the game is not known, and a few scripts must tell it.
	for _, most := range []int64{0, sampled} {
		e := f.entry("Script.pac/000.bin")
		preview, err := f.tree.Preview(f.task, e, e.file, 0, Usual)
		testkit.Must(t, err)
		testkit.WantText(t, strings.Join(preview.Lines, "\n"), "Hello")
		if read.Load() > most {
			t.Errorf("%d other scripts were read; want at most %d", read.Load(), most)
		}
		f.tree.options.Game = nil
	}
}
