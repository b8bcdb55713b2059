package wad

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var (
	header  = ft.Bytes("AGAR", 1, 1, 0)
	example = ft.Bytes(header, 1, record("a/b.txt", 2, 0), 2, dir("", "a/"), dir("a", "b.txt"), "hi")
	early   = ft.Bytes(2, record("a", 2, 0), record("b/c", 1, 2), "hi!")
	first   = ft.Bytes(36, 2, str("a"), 2, 0, str("b/c"), 1, 2, "hi!")
)

func str(s string) []byte { return ft.Bytes(len(s), s) }

func record(name string, size, offset int64) []byte { return ft.Bytes(str(name), size, offset) }

// dir takes a child that ends in a slash for a directory.
func dir(path string, children ...string) []byte {
	out := ft.Bytes(str(path), len(children))
	for _, c := range children {
		name, isDir := strings.CutSuffix(c, "/")
		out = ft.Bytes(out, str(name), map[bool]string{false: "\x00", true: "\x01"}[isDir])
	}
	return out
}

func add(name, content string) format.Edit {
	return format.Edit{Add: []*format.File{ft.File(name, content)}}
}

func TestHandBuilt(t *testing.T) {
	for name, c := range map[string]struct {
		data    []byte
		variant string
		files   []string
	}{
		"example":      {example, "AGAR 1.1", []string{"a/b.txt=hi"}},
		"extra header": {ft.Bytes("AGAR", 1, 0, str("xyz"), 1, record("a", 2, 0), 0, "hi"), "AGAR 1.0", []string{"a=hi"}},
		"holes, unordered and shared": {ft.Bytes(header, 4, record("a", 2, 6), record("b", 3, 1), record("c", 2, 6), record("d", 0, 999), 0, "-one--hi-"),
			"AGAR 1.1", []string{"a=hi", "b=one", "c=hi", "d="}},
		"early":     {early, "early Hotline Miami 2", []string{"a=hi", "b/c=!"}},
		"hotline 1": {first, "Hotline Miami 1", []string{"a=hi", "b/c=!"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := ft.Open(t, NewReader, c.data)
			ft.WantFiles(t, r, c.files...)
			ft.WantBytes(t, ft.Rewrite(t, r, format.Edit{}), c.data)
			edit := add("z/new", "N")
			edit.Replace = map[int]*format.File{0: ft.File("", "longer")}
			r = ft.Open(t, NewReader, ft.Rewrite(t, r, edit))
			c.files[0] = r.Files()[0].Name + "=longer"
			ft.WantFiles(t, r, append(c.files, "z/new=N")...)
			if r.Info().Variant != c.variant {
				t.Errorf("read as %+v", r.Info())
			}
		})
	}
}

func TestWriterMakesTheExample(t *testing.T) {
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Add(ft.File("a/b.txt", "hi"))
	testkit.Must(t, w.Close())
	ft.WantBytes(t, out.Bytes(), example)
	if out.Len() != 86 {
		t.Errorf("%d bytes", out.Len())
	}
}

func TestDirectoryTable(t *testing.T) {
	bare := ft.Bytes(header, 1, record("a/b.txt", 2, 0), 0, "hi")
	added := ft.Bytes(header, 2, record("a/b.txt", 2, 0), record("a/b/new.tga", 1, 2), 3, dir("", "a/"))
	for name, c := range map[string]struct {
		before []byte
		edit   format.Edit
		after  []byte
	}{
		"add":             {example, add("a/b/new.tga", "N"), ft.Bytes(added, dir("a", "b.txt", "b/"), dir("a/b", "new.tga"), "hiN")},
		"add to no table": {bare, add("a/b/new.tga", "N"), ft.Bytes(added, dir("a", "b/", "b.txt"), dir("a/b", "new.tga"), "hiN")},
		"delete nothing":  {bare, format.Edit{Delete: map[int]bool{0: false}}, bare},
		"delete keeps a folder that was empty": {
			ft.Bytes(header, 1, record("a/b", 2, 0), 3, dir("", "a/", "e/"), dir("a", "b"), dir("e"), "hi"),
			format.Edit{Delete: map[int]bool{0: true}}, ft.Bytes(header, 0, 2, dir("", "e/"), dir("e"))},
	} {
		t.Run(name, func(t *testing.T) { ft.WantBytes(t, ft.Rewrite(t, ft.Open(t, NewReader, c.before), c.edit), c.after) })
	}
}

func TestRandomEditsOfOverlappingEntries(t *testing.T) {
	const area = "0123456789abcdef"
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		data, edit := ft.Bytes(header, 5), format.Edit{Replace: map[int]*format.File{}, Delete: map[int]bool{}}
		var want []string
		for i := range 5 {
			size, offset := random.Int64N(6), random.Int64N(12)
			data = ft.Bytes(data, record("f", size, offset))
			switch random.IntN(3) {
			case 0:
				edit.Delete[i] = true
			case 1:
				text := "UVWXYZ"[i:]
				edit.Replace[i], want = ft.File("", text), append(want, "f="+text)
			default:
				want = append(want, "f="+area[offset:][:size])
			}
		}
		edited := ft.Rewrite(t, ft.Open(t, NewReader, ft.Bytes(data, 0, area)), edit)
		ft.WantFiles(t, ft.Open(t, NewReader, edited), want...)
	}
}

func TestOver4GiB(t *testing.T) {
	tables := func(small int64) []byte {
		return ft.Bytes(header, 3, record("small", small, 0), record("big", 5<<30, small), record("far", 2, 5<<30+small), 0)
	}

	r, err := NewReader(ft.Sparse(tables(1)), int64(len(tables(1)))+5<<30+3)
	testkit.Must(t, err)
	if r.Files()[1].Size != 5<<30 || r.Files()[2].Offset <= 5<<30 || ft.Content(t, r.Files()[2]) != "\x00\x00" {
		t.Errorf("read %+v and %+v", r.Files()[1], r.Files()[2])
	}

	var head ft.Head
	ft.WantKind(t, r.Rewrite(&head, format.Edit{Replace: map[int]*format.File{0: ft.File("", "abc")}}), io.ErrShortWrite)
	ft.WantBytes(t, head, ft.Bytes(tables(3), "abc"))
}

func TestManyEntries(t *testing.T) {
	data, want := ft.Bytes(header, 30_000), []string{}
	for i := range int64(30_000) {
		name := fmt.Sprintf("d%d/%d", i%40, i)
		data, want = append(data, record(name, 1, i%2)...), append(want, name+"="+"xy"[i%2:][:1])
	}
	edited := ft.Rewrite(t, ft.Open(t, NewReader, ft.Bytes(data, 0, "xy")), add("n", "N"))
	ft.WantFiles(t, ft.Open(t, NewReader, edited), append(want, "n=N")...)
}

func TestDamage(t *testing.T) {
	ft.WantKind(t, ft.ArchiveLaws(t, NewReader, ft.Bytes(header, -1<<31)), format.ErrCorrupt, "2147483648 files")
	ft.WantKind(t, ft.ArchiveLaws(t, NewReader, ft.Bytes(header, 1, record("a", -1, 0), 0)), format.ErrCorrupt, "index is damaged")
	r, err := NewReader(bytes.NewReader(early), int64(len(early)-1))
	ft.WantKind(t, err, format.ErrCorrupt, "b/c", "cut short")
	ft.WantBytes(t, []byte(ft.Content(t, r.Files()[0])), []byte("hi"))
	_, err = r.Files()[1].Open()
	ft.WantKind(t, err, format.ErrCorrupt)
	ft.WantKind(t, r.Rewrite(io.Discard, format.Edit{}), format.ErrCorrupt)
}

func TestRefusesWhatCouldNotBeReadBack(t *testing.T) {
	for _, edit := range []format.Edit{
		add("", ""), add("a\tb", ""), add(strings.Repeat("a/", 65), ""),
		{Delete: map[int]bool{0: true, 1: true}},
		{Add: []*format.File{{Name: "big", Size: 4 << 30}}},
	} {
		ft.WantKind(t, ft.Open(t, NewReader, first).Rewrite(io.Discard, edit), format.ErrUnsupported)
	}
}

func FuzzNewReader(f *testing.F) {
	for _, seed := range [][]byte{example, early, first} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ArchiveLaws(t, NewReader, data) })
}
