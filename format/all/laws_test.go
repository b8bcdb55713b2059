package all_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/forcebin"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/format/nexasdat"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/format/wad"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A fixture is a file made by our own code. A new format adds a line to
// archives, numbered or scripts, and is then held to every law here.
type fixture struct {
	format string
	make   func(testing.TB) []byte
}

var archives = []fixture{
	{"wad", packed(wad.NewWriter)},
	{"pac", packedPAC(pac.Front, pac.None)},
	{"pac", packedPAC(pac.Front, pac.LZSS)},
	{"pac", packedPAC(pac.Front32, pac.Huffman)},
	{"pac", packedPAC(pac.Front32, pac.Zstd)},
	{"pac", packedPAC(pac.Tail, pac.Zlib)},
	{"pac", packedPAC(pac.Tail, pac.ZlibMixed)},
	{"pac", packedPAC(pac.Tail, pac.ZstdMixed)},
	{"pac", packedPAC(pac.Inverted, pac.None)},
}

// Numbered archives have no names, and pad their members, which can only be
// replaced. The first alone records its own length.
var numbered = []fixture{
	{"pak", spelledPAK(4, true)},
	{"pak", spelledPAK(16, false)},
	{"pak", spelledPAK(1, false)},
}

var code = testkit.Hex("7000 0100 7002 0000 701a 0000")

var unit = nexasbin.Unit{Code: []nexasbin.Instruction{{Op: 0}, {Op: 5, Operand: 1}}, Constants: []string{"Hello", ""}}

var scripts = []fixture{
	{"forcebin", marshalled(&forcebin.Script{Table: []int32{-1, 0}, Code: forcebin.Call(0x53, forcebin.PushString("Hello"), forcebin.PushInt(2))})},
	{"nexasbin", marshalled(&nexasbin.Script{Layout: nexasbin.Standard, Main: unit, Functions: []nexasbin.Function{{ID: 3, Unit: unit}}})},
	{"nexasbin", marshalled(&nexasbin.Script{Layout: nexasbin.Standard, Version: "VER-1.00", Sized: true, Main: unit})},
	{"nexasbin", marshalled(&nexasbin.Script{Layout: nexasbin.Global, Main: unit})},
	{"nexasbin", marshalled(&nexasbin.Script{Layout: nexasbin.Early, Main: unit})},
	{"lin", marshalled(&lin.Script{Code: code})},
	{"lin", marshalled(&lin.Script{Code: code, HasTable: true, Strings: []lin.String{{Text: "H\x00i\x00"}, {}}})},
	{"nexasdat", marshalled(&nexasdat.Table{Columns: []nexasdat.Type{nexasdat.String, nexasdat.Int32}, Rows: [][]nexasdat.Cell{{{Text: "a"}, {Number: 7}}}})},
}

var (
	sampleNames = []string{"one.txt", "empty", "tone.ogg", "ONE.txt", "../x", "CON", "\x95\x5c\x83\x5c\x94\x5c.txt"}
	sampleTexts = []string{strings.Repeat("again and ", 9), "", "OggS", "aaaaaaaa", "x", "con", "table"}
)

type writer interface {
	Add(*format.File)
	Close() error
}

func packed[W writer](newWriter func(io.Writer) W) func(testing.TB) []byte {
	return func(t testing.TB) []byte {
		var out bytes.Buffer
		w := newWriter(&out)
		for i, name := range sampleNames {
			w.Add(ft.File(name, sampleTexts[i]))
		}
		testkit.Must(t, w.Close())
		return out.Bytes()
	}
}

func packedPAC(layout pac.Layout, c pac.Compression) func(testing.TB) []byte {
	return packed(func(w io.Writer) *pac.Writer { return pac.NewWriter(w, pac.Header{Layout: layout, Compression: c}) })
}

func spelledPAK(alignment int, withEnd bool) func(testing.TB) []byte {
	return func(testing.TB) []byte { return ft.PAK(alignment, withEnd, sampleTexts...) }
}

func marshalled(s format.Script) func(testing.TB) []byte {
	return func(t testing.TB) []byte { return ft.Marshal(t, s) }
}

func each(t *testing.T, fixtures []fixture, test func(t *testing.T, name string, data []byte)) {
	for _, f := range fixtures {
		t.Run(f.format, func(t *testing.T) { test(t, f.format, f.make(t)) })
	}
}

func TestArchivesAreRecognisedAndLossless(t *testing.T) {
	each(t, slices.Concat(archives, numbered), func(t *testing.T, name string, data []byte) {
		a := ft.Open(t, all.OpenArchive, data)
		if a.Info().Format != name || len(a.Files()) != len(sampleTexts) {
			t.Fatalf("read as %+v with %d entries", a.Info(), len(a.Files()))
		}

		paths, padding := []string{"one.txt", "ONE%~2.txt", "%43ON"}, ""
		if name == "pak" {
			paths, padding = []string{"0000.raw", "0002.ogg"}, "\x00"
		}

		for i, f := range a.Files() {
			ft.WantBytes(t, []byte(strings.TrimRight(ft.Content(t, f), padding)), []byte(sampleTexts[i]))
		}

		ft.WantBytes(t, ft.Rewrite(t, a, format.Edit{}), data)
		testkit.Must(t, fstest.TestFS(a, paths...))
		_, err := all.ParseScript(data)
		ft.WantKind(t, err, format.ErrUnrecognized)
	})
}

func TestScriptsAreRecognisedAndLossless(t *testing.T) {
	each(t, scripts, func(t *testing.T, name string, data []byte) {
		s, err := all.ParseScript(data)
		testkit.Must(t, err)
		if s.Info().Format != name {
			t.Errorf("read as %+v", s.Info())
		}
		ft.WantBytes(t, ft.Marshal(t, s), data)
		ft.WantKind(t, ft.ArchiveLaws(t, all.OpenArchive, data), format.ErrUnrecognized)
	})
}

func TestCutAtEveryLength(t *testing.T) {
	each(t, slices.Concat(archives, numbered[:1]), func(t *testing.T, _ string, data []byte) {
		for n := range data {
			if ft.ArchiveLaws(t, all.OpenArchive, data[:n]) == nil {
				t.Errorf("%d bytes of %d pass as whole", n, len(data))
			}
		}
	})
	// A script cut between two functions or rows is a valid, shorter one.
	each(t, scripts, func(t *testing.T, _ string, data []byte) {
		for n := range data {
			ft.ScriptLaws(t, all.ParseScript, data[:n])
		}
	})
}

func TestEveryByteChanged(t *testing.T) {
	each(t, slices.Concat(archives, numbered, scripts), func(t *testing.T, _ string, data []byte) {
		for i := range data {
			data[i] ^= 1 << (i % 7)
			ft.ArchiveLaws(t, all.OpenArchive, data)
			ft.ScriptLaws(t, all.ParseScript, data)
			data[i] ^= 1 << (i % 7)
		}
	})
}

func TestRandomBytesAreUnrecognised(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for n := range 500 {
		data := make([]byte, n)
		random.Read(data)
		ft.WantKind(t, ft.ArchiveLaws(t, all.OpenArchive, data), format.ErrUnrecognized)
		ft.WantKind(t, ft.ScriptLaws(t, all.ParseScript, data), format.ErrUnrecognized)
	}
}

// randomEdit also returns the entries that should result and, by new index,
// those that it leaves alone.
func randomEdit(t *testing.T, random *rand.Rand, files []*format.File) (edit format.Edit, want []string, kept map[int]*format.File) {
	content := func() string { return strings.Repeat(fmt.Sprint(random.Int()), random.IntN(4)) }
	edit, kept = format.Edit{Replace: map[int]*format.File{}, Delete: map[int]bool{}}, map[int]*format.File{}
	for i, f := range files {
		switch text := content(); random.IntN(4) {
		case 0:
			edit.Delete[i] = true
		case 1:
			edit.Replace[i], want = ft.File("ignored", text), append(want, f.Name+"="+text)
		default:
			kept[len(want)] = f
			want = append(want, f.Name+"="+ft.Content(t, f))
		}
	}

	for range random.IntN(3) {
		name, text := fmt.Sprint(random.IntN(99), []string{".png", ".bin"}[random.IntN(2)]), content()
		edit.Add, want = append(edit.Add, ft.File(name, text)), append(want, name+"="+text)
	}
	return edit, want, kept
}

func TestRandomEditsLeaveOtherEntries(t *testing.T) {
	each(t, archives, func(t *testing.T, _ string, data []byte) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 150 {
			before := ft.Open(t, all.OpenArchive, data)
			edit, want, kept := randomEdit(t, random, before.Files())
			edited := ft.Rewrite(t, before, edit)
			after := ft.Open(t, all.OpenArchive, edited)
			ft.WantFiles(t, after, want...)
			if len(want) == 0 {
				continue // with no record, the size of records is lost
			}

			if after.Info() != before.Info() {
				t.Fatalf("%+v became %+v", before.Info(), after.Info())
			}

			for i, old := range kept {
				f := after.Files()[i]
				ft.WantBytes(t, edited[f.Offset:][:f.StoredSize], data[old.Offset:][:old.StoredSize])
			}
			data = edited
		}
	})
}

func TestFailuresStopARewrite(t *testing.T) {
	each(t, slices.Concat(archives, numbered), func(t *testing.T, name string, data []byte) {
		a, stop := ft.Open(t, all.OpenArchive, data), errors.New("stop")
		add := func(size int64) format.Edit {
			f := &format.File{Name: "n", Size: size, Open: ft.File("", "12345").Open}
			if name == "pak" {
				return format.Edit{Replace: map[int]*format.File{0: f}}
			}
			return format.Edit{Add: []*format.File{f}}
		}

		for part, edit := range map[string]format.Edit{
			"cannot be deleted":  {Delete: map[int]bool{99: true}},
			"cannot be replaced": {Delete: map[int]bool{0: true}, Replace: map[int]*format.File{0: ft.File("", "")}},
			"stop":               {WriteOptions: format.WriteOptions{Progress: func(int64) error { return stop }}},
			"grew":               add(4),
			"shorter":            add(6),
			"negative":           add(-1),
		} {
			testkit.WantError(t, a.Rewrite(io.Discard, edit), part)
		}
	})
}

// flaky fails one read, as a network drive may.
type flaky struct {
	io.ReaderAt
	countdown int
}

func (f *flaky) ReadAt(p []byte, offset int64) (int, error) {
	f.countdown--
	if f.countdown == 0 && len(p) > 0 {
		return 0, io.ErrNoProgress
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestFailedReadsAreNotTakenForDamage(t *testing.T) {
	each(t, slices.Concat(archives, numbered), func(t *testing.T, _ string, data []byte) {
		for n := range 30 {
			a, err := all.OpenArchive(&flaky{bytes.NewReader(data), n}, int64(len(data)))
			for i := 0; err == nil && i < len(a.Files()); i++ {
				err = binio.CopyFile(io.Discard, a.Files()[i], nil)
			}
			if err != nil {
				ft.WantKind(t, err, io.ErrNoProgress)
			}
		}
	})
}
