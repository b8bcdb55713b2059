package pak

import (
	"bytes"
	"io"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const (
	a, no  = "\xFF\xFEA\x00\x00\x00", "\xFF\xFEN\x00o\x00\x00\x00"
	longer = "\xFF\xFEY\x00e\x00s\x00\x00\x00"
)

func zeros(n int) string { return strings.Repeat("\x00", n) }

// Each case is given as it is, and after member number replaced has become longer.
var handBuilt = map[string]struct {
	data     []byte
	variant  string
	files    []string
	replaced int
	edited   []byte
}{
	"aligned, with a LIN's header": {
		ft.Bytes(2, 16, 32, 0, "one", zeros(13), "two", zeros(13)), "aligned", []string{"0000.raw=one" + zeros(13), "0001.raw=two" + zeros(13)},
		1, ft.Bytes(2, 16, 32, 0, "one", zeros(13), longer, zeros(6))},
	"aligned, starting with a LIN's first byte": {
		ft.Bytes(2, 16, 32, 0, "plain text here.", "x"), "aligned", []string{"0000.raw=plain text here.", "0001.raw=x"},
		0, ft.Bytes(2, 16, 32, 0, longer, zeros(6), "x")},
	"aligned, but for the last": {
		ft.Bytes(1, 16, 0, 0, "ab"), "aligned", []string{"0000.raw=ab"},
		0, ft.Bytes(1, 16, 0, 0, longer)},
	"packed, with an empty member": {
		ft.Bytes(3, 16, 19, 19, "one", "x"), "packed", []string{"0000.raw=one", "0001.raw=", "0002.raw=x"},
		1, ft.Bytes(3, 16, 19, 29, "one", longer, "x")},
	"text with an end offset": {
		ft.Bytes(2, 16, 24, 32, a, zeros(2), no), "with end offset", []string{"0000.txt=" + a + zeros(2), "0001.txt=" + no},
		1, ft.Bytes(2, 16, 24, 36, a, zeros(2), longer, zeros(2))},
	"text with an end offset and its parent's padding": {
		ft.Bytes(2, 16, 24, 32, no, no, zeros(16)), "with end offset", []string{"0000.txt=" + no, "0001.txt=" + no + zeros(16)},
		0, ft.Bytes(2, 16, 28, 36, longer, zeros(2), no, zeros(16))},
	"packed text": {
		ft.Bytes(2, 12, 18, a, no), "packed", []string{"0000.txt=" + a, "0001.txt=" + no},
		0, ft.Bytes(2, 12, 22, longer, no)},
	"aligned text": {
		ft.Bytes(2, 16, 32, 0, a, zeros(10), no, zeros(8)), "aligned", []string{"0000.txt=" + a + zeros(10), "0001.txt=" + no + zeros(8)},
		0, ft.Bytes(2, 16, 32, 0, longer, zeros(6), no, zeros(8))},
	"prefix": {
		ft.Bytes("\xF0\x30\x60\x90", 2, 12, 15, "one", "two"), "packed", []string{"0000.raw=one", "0001.raw=two"},
		0, ft.Bytes("\xF0\x30\x60\x90", 2, 12, 22, longer, "two")},
}

func replacing(i int, content string) format.Edit {
	return format.Edit{Replace: map[int]*format.File{i: ft.File("", content)}}
}

func TestHandBuilt(t *testing.T) {
	for name, c := range handBuilt {
		t.Run(name, func(t *testing.T) {
			r := ft.Open(t, NewReader, c.data)
			if r.Info().Variant != c.variant {
				t.Errorf("read as %+v", r.Info())
			}
			ft.WantFiles(t, r, c.files...)
			ft.WantBytes(t, ft.Rewrite(t, r, format.Edit{}), c.data)
			ft.WantBytes(t, ft.Rewrite(t, r, replacing(c.replaced, longer)), c.edited)
		})
	}
}

func TestEndOffsetLeavesOutTheParentsPadding(t *testing.T) {
	r := ft.Open(t, NewReader, ft.Bytes(1, 12, 20, no, zeros(12)))
	ft.WantBytes(t, ft.Rewrite(t, r, replacing(0, longer+zeros(10))), ft.Bytes(1, 12, 24, longer, zeros(10)))
	ft.WantBytes(t, ft.Rewrite(t, r, replacing(0, zeros(20))), ft.Bytes(1, 12, 32, zeros(20)))
}

func TestRefused(t *testing.T) {
	for _, c := range []struct {
		data  []byte
		kind  error
		cause string
	}{
		{nil, format.ErrUnrecognized, "0 members"},
		{ft.Bytes(-1<<31, 0, 0), format.ErrUnrecognized, "2147483648 members"},
		{ft.Bytes(2, 8, 12, "abcd"), format.ErrUnrecognized, "the first at byte 8"},
		{ft.Bytes(3, 16, 20, 18, "abcdefgh"), format.ErrCorrupt, "member 2 should start at byte 18"},
		{ft.Bytes(2, 12, 99, "abcd"), format.ErrCorrupt, "member 1 should start at byte 99"},
		{ft.Bytes(1, 12, 20, a), format.ErrCorrupt, "should end at byte 20"},
		{ft.Bytes(1, 12, 20, "\x70\x00\x00\x00\x70\x1A\x00\x00"), format.ErrUnrecognized, "LIN"},
		{ft.Bytes(2, 16, 24, 0, "\x70\x00\x01\x00\x70\x1A\x00\x00", 0, 8), format.ErrUnrecognized, "LIN"},
		{ft.Bytes(2, 16, 20, 28, "\x70\x1A\x00\x00", 0, 8), format.ErrUnrecognized, "LIN"},
	} {
		ft.WantKind(t, ft.ArchiveLaws(t, NewReader, c.data), c.kind, c.cause)
	}
}

func TestRefusedEdits(t *testing.T) {
	r := ft.Open(t, NewReader, ft.PAK(16, false, "a", "b"))
	for _, edit := range []format.Edit{{Add: []*format.File{ft.File("n", "")}}, {Delete: map[int]bool{1: true}}} {
		ft.WantKind(t, r.Rewrite(io.Discard, edit), format.ErrUnsupported, "by number")
	}
	huge := format.Edit{Replace: map[int]*format.File{0: {Size: 4 << 30}}}
	ft.WantKind(t, r.Rewrite(io.Discard, huge), format.ErrUnsupported, "4 GiB")
}

func TestGuessedExtensions(t *testing.T) {
	for _, c := range []struct {
		want   string
		member []byte
	}{
		{".glyphs", []byte("tFpS")},
		{".lin", ft.Bytes(1, 12, 20, "\x70\x00\x00\x00\x70\x1A")},
		{".tga", testkit.Hex("00 00 02 0000000000 00000000 0100 0100 20 08 ffffffff")},
		{".raw", testkit.Hex("00 00 02 0000000000 00000000 0000 0100 20 08")},
		{".pak", ft.PAK(16, false, "a", "b")},
		{".pak", ft.PAK(16, false, make([]string, 0x70)...)}, // starts with 70 00, as code does
	} {
		if name := ft.Open(t, NewReader, ft.PAK(16, false, string(c.member), "x")).Files()[0].Name; name != "0000"+c.want {
			t.Errorf("%.20x is named %s, want %s", c.member, name, c.want)
		}
	}
}

// failingAt fails the reads that start at one offset.
type failingAt struct {
	io.ReaderAt
	offset int64
}

func (f failingAt) ReadAt(p []byte, offset int64) (int, error) {
	if offset == f.offset {
		return 0, io.ErrNoProgress
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestFailedReadDoesNotRenameAMember(t *testing.T) {
	data := ft.PAK(16, false, "first", string(ft.PAK(1, false, "inner")))
	_, err := NewReader(failingAt{bytes.NewReader(data), 32 + 4}, int64(len(data)))
	ft.WantKind(t, err, io.ErrNoProgress)
}

func TestRandomReplacementsGiveWhatBuildingAnewDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	content := func() string { return strings.Repeat("m", random.IntN(3)*random.IntN(20)) }
	for round := range 900 {
		alignment := []int{1, 4, 16}[round%3]
		members, edit := []string{"odd", content()}, format.Edit{Replace: map[int]*format.File{}}
		for range random.IntN(6) {
			members = append(members, content())
		}

		r := ft.Open(t, NewReader, ft.PAK(alignment, alignment == 4, members...))
		for i := range members {
			if random.IntN(2) == 0 {
				members[i] = content()
				edit.Replace[i] = ft.File("", members[i])
			}
		}
		ft.WantBytes(t, ft.Rewrite(t, r, edit), ft.PAK(alignment, alignment == 4, members...))
	}
}

func TestStrings(t *testing.T) {
	for data, want := range map[string]String{
		"\xFF\xFE\x00\x00":           {"", "\x00\x00"},
		"\xFF\xFEA\x00\x00\x01":      {"A\x00\x00\x01", ""},
		"\xFF\xFEA\x00\x00\x00b\x00": {"A\x00", "\x00\x00b\x00"},
		"\xFF\xFEA\x00b":             {"A\x00", "b"},
	} {
		if got, err := ParseString([]byte(data)); err != nil || *got != want {
			t.Errorf("%x read as %q, %v", data, got, err)
		}
		ft.WantBytes(t, ft.Marshal(t, &want), []byte(data))
	}

	ft.WantKind(t, ft.ScriptLaws(t, ParseString, []byte("A\x00")), format.ErrUnrecognized)
	for _, s := range []String{{Text: "A"}, {Text: "\x00\x00"}, {Rest: "b\x00"}} {
		_, err := s.MarshalBinary()
		ft.WantKind(t, err, format.ErrUnsupported)
	}
}

func TestCorpus(t *testing.T) {
	seen := map[string]int{}
	var visit func(data []byte)
	visit = func(data []byte) {
		r := ft.Open(t, NewReader, data)
		seen[r.Info().Variant]++
		ft.WantBytes(t, ft.Rewrite(t, r, format.Edit{}), data)
		grown := ft.Open(t, NewReader, ft.Rewrite(t, r, replacing(0, ft.Content(t, r.Files()[0])+zeros(16))))
		for i, f := range r.Files() {
			content, extension := []byte(ft.Content(t, f)), path.Ext(f.Name)
			seen[extension]++
			if extension == ".pak" {
				visit(content)
			} else if extension == ".txt" {
				testkit.Must(t, ft.ScriptLaws(t, ParseString, content))
			}

			if i > 0 {
				ft.WantBytes(t, []byte(ft.Content(t, grown.Files()[i])), content)
			}
		}
	}

	for _, file := range testkit.CorpusFiles(t, ".", ".pak") {
		visit(testkit.ReadFile(t, file))
	}

	t.Log(seen)
	for _, kind := range []string{"aligned", "packed", "with end offset", ".pak", ".txt", ".tga", ".glyphs", ".sfl"} {
		if seen[kind] == 0 {
			t.Errorf("no %s among %v", kind, seen)
		}
	}

	for _, file := range testkit.CorpusFiles(t, ".", ".lin") {
		ft.WantKind(t, ft.ArchiveLaws(t, NewReader, testkit.ReadFile(t, file)), format.ErrUnrecognized, "LIN")
	}
}

func FuzzNewReader(f *testing.F) {
	for _, c := range handBuilt {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ArchiveLaws(t, NewReader, data) })
}

func FuzzParseString(f *testing.F) {
	f.Add([]byte(no))
	f.Fuzz(func(t *testing.T, data []byte) { ft.ScriptLaws(t, ParseString, data) })
}
