package pac

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func record(name string, offset, size, stored int) []byte {
	return ft.Bytes(name, make([]byte, 64-len(name)), offset, size, stored)
}

func single(c int, name string, size int, stored []byte) []byte {
	return ft.Bytes("PACw", 1, c, record(name, 88, size, len(stored)), stored)
}

// tailIndex codes records with a full tree, in which each byte is its own code.
func tailIndex(records ...any) []byte {
	var tree func(prefix string) string
	tree = func(prefix string) string {
		if len(prefix) == 8 {
			return "0" + prefix
		}
		return "1" + tree(prefix+"0") + tree(prefix+"1")
	}

	bits := []byte(tree(""))
	for _, b := range ft.Bytes(records...) {
		bits = fmt.Appendf(bits, "%08b", b)
	}

	coded := bytes.Repeat([]byte{0xFF}, (len(bits)+7)/8)
	for i, bit := range bits {
		coded[i/8] ^= (bit - '0') << (7 - i%8)
	}
	return ft.Bytes(coded, len(coded))
}

func deflated(text string) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	io.WriteString(w, text)
	w.Close()
	return out.Bytes()
}

// evenText is as long as its zlib stream.
func evenText() string {
	text := ""
	for len(deflated(text)) != len(text) && len(text) < 99 {
		text += "a"
	}
	return text
}

func pack(w io.Writer, h Header, files ...*format.File) error {
	writer := NewWriter(w, h)
	for _, f := range files {
		writer.Add(f)
	}
	return writer.Close()
}

var (
	hi, even = deflated("hi"), evenText()
	inverted = ft.Bytes("PAC", 27, "\x9E\x00", 0, 4, "\x9D\x00", 4, 1, "\x9E\x9D\x9Cd\x87")
	typeless = ft.Bytes("PAC\x00", 2, hi, "-PNG", tailIndex(record("a", 8, 2, len(hi)), record("b.png", 9+len(hi), 3, 3)))
	holed    = ft.Bytes("PAC\x00", 2, 0, record("a\x00junk", 168, 1, 1), record("b", 165, 4, 4), "-wxyz-")
)

var handBuilt = map[string]struct {
	data   []byte
	layout Layout
	files  []string
}{
	"one short name":        {single(0, "a", 2, []byte("hi")), Front, []string{"a=hi"}},
	"holes and shared data": {holed, Front, []string{"a=z", "b=wxyz"}},
	"inverted":              {inverted, Inverted, []string{"a=abcd", "b=x"}},
	"no type word":          {typeless, Tail, []string{"a=hi", "b.png=PNG"}},
	"lzss":                  {single(1, "a", 8, testkit.Hex("03 41 42 EE F3")), Front, []string{"a=ABABABAB"}},
	"huffman, equal sizes":  {single(2, "a", 5, testkit.Hex("90 64 22 19 30")), Front, []string{"a=AABAC"}},
	"huffman, one symbol":   {single(2, "a", 3, testkit.Hex("20 80")), Front, []string{"a=AAA"}},
	"zlib, equal sizes":     {single(3, "a", len(even), deflated(even)), Front, []string{"a=" + even}},
	"zlib, stored anyway":   {single(3, "a", 5, []byte("hello")), Front, []string{"a=hello"}},
	"zlib, one stored byte": {single(3, "a", 1, []byte("x")), Front, []string{"a=x"}},
	"zlib, stored digits":   {single(3, "a", 3, []byte("800")), Front, []string{"a=800"}},
	"mixed, equal sizes":    {single(4, "a", len(even), deflated(even)), Front, []string{"a=" + even}},
	"mixed, stored by name": {single(4, "a.OGG", len(even), deflated(even)), Front, []string{"a.OGG=" + string(deflated(even))}},
	"mixed, stored anyway":  {single(7, "a", 2, []byte("hi")), Front, []string{"a=hi"}},
	"stored is larger":      {single(4, "a", 2, hi), Front, []string{"a=hi"}},
	"type 5":                {single(5, "a", 2, hi), Front, []string{"a=hi"}},
}

func TestHandBuilt(t *testing.T) {
	for name, c := range handBuilt {
		t.Run(name, func(t *testing.T) {
			r := ft.Open(t, NewReader, c.data)
			ft.WantFiles(t, r, c.files...)
			ft.WantBytes(t, ft.Rewrite(t, r, format.Edit{}), c.data)
			edit := format.Edit{Add: []*format.File{ft.File("n", "new")}}
			if r.Header().Compression == disputed {
				ft.WantKind(t, r.Rewrite(io.Discard, edit), format.ErrUnsupported, "type 5")
				return
			}

			r = ft.Open(t, NewReader, ft.Rewrite(t, r, edit))
			ft.WantFiles(t, r, append(c.files, "n=new")...)
			if r.Header().Layout != c.layout {
				t.Errorf("read as %s", r.Header().Layout)
			}
		})
	}
}

func TestDeletingLeavesAReadableArchive(t *testing.T) {
	emptied := ft.Rewrite(t, ft.Open(t, NewReader, holed), format.Edit{Delete: map[int]bool{0: true, 1: true}})
	ft.WantFiles(t, ft.Open(t, NewReader, emptied))
	err := ft.Open(t, NewReader, typeless).Rewrite(io.Discard, format.Edit{Delete: map[int]bool{0: true}})
	ft.WantKind(t, err, format.ErrUnsupported, "no type")
}

func TestRefusedArchives(t *testing.T) {
	ft.WantKind(t, ft.ArchiveLaws(t, NewReader, single(99, "a", 2, hi)), format.ErrUnsupported, "type 99")
	ft.WantKind(t, ft.ArchiveLaws(t, NewReader, ft.Bytes("PAC\x00", -1<<31, 0)), format.ErrCorrupt, "2147483648 entries")
	ft.WantKind(t, ft.ArchiveLaws(t, NewReader, ft.Bytes("PACK", 12, 640, "other")), format.ErrUnrecognized)
}

func TestDamagedEntries(t *testing.T) {
	for _, data := range [][]byte{
		single(0, "a", 3, []byte("hi")), single(1, "a", 9, []byte("\xFFab")), single(2, "a", 9, []byte("\xFF")),
		single(3, "a", 1, hi), single(3, "a", 3, hi), single(3, "a", 2, hi[:len(hi)-1]),
		single(3, "a", 2, ft.Bytes(hi[:len(hi)-4], 0)), single(6, "a", 2, hi),
		single(3, "a", len(even), ft.Bytes(deflated(even)[:len(even)-4], 0)),
	} {
		content, err := ft.Open(t, NewReader, data).Files()[0].Open()
		if err == nil {
			_, err = io.ReadAll(content)
		}
		ft.WantKind(t, err, format.ErrCorrupt)
	}
}

func TestWriterLimits(t *testing.T) {
	for layout, longest := range map[Layout]int{Front: 63, Tail: 63, Front32: 31} {
		var out bytes.Buffer
		h, name := Header{Layout: layout}, strings.Repeat("n", longest)
		err := pack(&out, h, ft.File(name+"1", ""), ft.File(name+"2", ""), ft.File("a\x00", ""))
		ft.WantKind(t, err, format.ErrUnsupported, name+"1", name+"2", "cannot be stored")
		err = pack(&out, h, &format.File{Name: "a", Size: 2 << 30}, &format.File{Name: "b", Size: 2 << 30})
		ft.WantKind(t, err, format.ErrUnsupported, "4 GiB")
		testkit.Must(t, pack(&out, h, ft.File(name, "x"))) // the refusals wrote nothing
		ft.WantFiles(t, ft.Open(t, NewReader, out.Bytes()), name+"=x")
	}
	for _, h := range []Header{{}, {Layout: Tail, Compression: disputed}, {Layout: Inverted, Compression: Zlib}} {
		ft.WantKind(t, pack(io.Discard, h), format.ErrUnsupported)
	}
}

func TestNoneAndManyEntries(t *testing.T) {
	for _, layout := range []Layout{Front, Front32, Tail, Inverted} {
		for _, n := range []int{0, 30_000} {
			files, want := make([]*format.File, n), make([]string, n)
			for i := range n {
				files[i], want[i] = ft.File(fmt.Sprint(i), fmt.Sprint(-i)), fmt.Sprint(i, "=", -i)
			}
			var out bytes.Buffer
			testkit.Must(t, pack(&out, Header{Layout: layout}, files...))
			ft.WantFiles(t, ft.Open(t, NewReader, out.Bytes()), want...)
		}
	}
}

// Noise followed by a growing run passes through the size where a stream would
// be as long as its content.
func TestCompressedSizesDifferAndZlibIsStandard(t *testing.T) {
	noise := make([]byte, 40)
	rand.NewChaCha8([32]byte{}).Read(noise)
	for _, c := range []Compression{LZSS, Huffman, Zlib, ZlibMixed, Zstd, ZstdMixed} {
		var files []*format.File
		var want []string
		for n := range 200 {
			text := string(noise) + strings.Repeat("a", n)
			files, want = append(files, ft.File("f", text)), append(want, "f="+text)
		}

		var out bytes.Buffer
		testkit.Must(t, pack(&out, Header{Layout: Tail, Compression: c}, files...))
		r := ft.Open(t, NewReader, out.Bytes())
		ft.WantFiles(t, r, want...)
		for i, f := range r.Files() {
			if f.Size == f.StoredSize {
				t.Errorf("%s: entry %d has equal sizes", c, i)
			}
			if c == Zlib || c == ZlibMixed {
				standard, err := zlib.NewReader(bytes.NewReader(out.Bytes()[f.Offset:][:f.StoredSize]))
				testkit.Must(t, err)
				text, err := io.ReadAll(standard)
				testkit.Must(t, err)
				ft.WantBytes(t, text, []byte(want[i][2:]))
			}
		}
	}
}

func TestFrontIndexInAFile(t *testing.T) {
	h, entry := Header{Layout: Front, Compression: LZSS}, ft.File("a", strings.Repeat("ab", 99))
	var want bytes.Buffer
	testkit.Must(t, pack(&want, h, entry))
	for _, flag := range []int{0, os.O_APPEND} {
		file, err := os.OpenFile(filepath.Join(t.TempDir(), "a.pac"), os.O_CREATE|os.O_WRONLY|flag, 0o666)
		testkit.Must(t, err)
		defer file.Close()

		err = pack(file, h, entry)
		if flag == os.O_APPEND {
			testkit.WantError(t, err, "append")
			continue
		}
		testkit.Must(t, err)
		ft.WantBytes(t, testkit.ReadFile(t, file.Name()), want.Bytes())
	}
}

func FuzzNewReader(f *testing.F) {
	for _, c := range handBuilt {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ArchiveLaws(t, NewReader, data) })
}
