package patch

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/test/workload"
)

var zlibTail = pac.Header{Layout: pac.Tail, Compression: pac.Zlib}

func TestOneLineInALargeWAD(t *testing.T) {
	entries := files{}
	for _, f := range append(workload.Files(5000, 20<<20), workload.Scripts(200)...) {
		entries[f.Name], _ = binio.ReadFile(f)
	}

	name := workload.Scripts(1)[0].Name
	to := files{"a.wad": sample.WAD(with(entries, files{name: edited(entries[name])}))}
	r := roundTrip(t, files{"a.wad": sample.WAD(entries)}, to, 2000)
	wantFiles(t, r.built, to)
	if r.made.Files != 1 || r.made.Entries != 1 || r.warnings != "" {
		t.Errorf("made %+v, with warnings %q", r.made, r.warnings)
	}
}

func TestCorpusArchives(t *testing.T) {
	for _, path := range append(testkit.CorpusFiles(t, "archives", ".pac"), testkit.CorpusFiles(t, "archives", ".wad")...) {
		if filepath.Base(filepath.Dir(path)) == "defective" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			name, old := filepath.Base(path), testkit.ReadFile(t, path)
			entries := openArchive(t, old).Files()
			changed := rewritten(t, old, format.Edit{
				Replace: map[int]*format.File{0: binio.MemoryFile("", edited(entriesOf(t, old)[entries[0].Name]))},
				Delete:  map[int]bool{len(entries) - 1: true},
				Add:     []*format.File{binio.MemoryFile("new.txt", []byte("ours"))},
			})

			r := roundTrip(t, files{name: old}, files{name: changed}, 2000)
			wantFiles(t, r.built, files{name: changed})
			if r.made.Entries != 3 || r.warnings != "" {
				t.Errorf("made %+v, with warnings %q", r.made, r.warnings)
			}

			// As a new archive beside the old, it comes from another packer.
			copied := "copy" + filepath.Ext(name)
			r = roundTrip(t, files{name: old}, files{name: old, copied: changed}, 3000)
			wantFiles(t, entriesOf(t, r.built[copied]), entriesOf(t, changed))
		})
	}
}

// editInnermost changes the largest member of a PAK, or of the PAK that it is.
func editInnermost(t *testing.T, data []byte) []byte {
	members := openArchive(t, data).Files()
	largest := slices.MaxFunc(members, func(a, b *format.File) int { return int(a.Size - b.Size) })
	content, err := binio.ReadFile(largest)
	testkit.Must(t, err)
	if filepath.Ext(largest.Name) == ".pak" {
		content = editInnermost(t, content)
	} else {
		content = edited(content)
	}
	return rewritten(t, data, format.Edit{Replace: map[int]*format.File{slices.Index(members, largest): binio.MemoryFile("", content)}})
}

func TestCorpusPAKs(t *testing.T) {
	from, to := files{}, files{}
	for _, game := range []string{"dr1", "dr2", "dr2-psp"} {
		for _, path := range testkit.CorpusFiles(t, game, ".pak") {
			name := game + "/" + filepath.Base(path)
			from[name] = testkit.ReadFile(t, path)
			to[name] = editInnermost(t, from[name])
		}
	}

	want := files{"a.wad": sample.WAD(to)}
	r := roundTrip(t, files{"a.wad": sample.WAD(from)}, want, int64(400*len(to)))
	wantFiles(t, r.built, want)
	nested := func(e entry) bool { return e.Edit != nil && e.Edit.Replace[0].Edit != nil }
	if !slices.ContainsFunc(r.Files[0].Recipe.Edit.Replace, nested) {
		t.Error("no recipe goes into a PAK within a PAK")
	}
}

func TestPAKWithAnotherMemberCount(t *testing.T) {
	a, b := noise(1, 20000), noise(2, 20000)
	to := files{"a.pak": sample.PAK(a, []byte("more"), b)}
	wantFiles(t, roundTrip(t, files{"a.pak": sample.PAK(a, b)}, to, 1500).built, to)
}

func TestRepackedArchives(t *testing.T) {
	old := files{"a": noise(1, 9000), "b": bytes.Repeat(noise(2, 300), 4000), "\x82\xa0": noise(3, 9000)}
	changed := with(old, files{"a": edited(old["a"])})
	from := files{"a.pac": packPAC(t, zlibTail, false, old, "a", "b", "\x82\xa0")}
	for _, header := range []pac.Header{zlibTail, {Layout: pac.Front, Compression: pac.Zstd}} {
		to := packPAC(t, header, true, changed, "\x82\xa0", "b", "a")
		r := roundTrip(t, from, files{"a.pac": to}, 1500)
		wantFiles(t, entriesOf(t, r.built["a.pac"]), changed)
		if got := openArchive(t, r.built["a.pac"]).Info(); got != openArchive(t, to).Info() {
			t.Errorf("built an archive of %v", got)
		}
	}

	r := roundTrip(t, from, files{"a.pac": packPAC(t, zlibTail, true, old, "b", "a", "\x82\xa0"), "new": nil}, 1000)
	testkit.WantText(t, r.warnings, "holds the same entries")
	wantFiles(t, r.built, files{"new": nil})
}

func TestNewContentRefersToTheWinningOriginal(t *testing.T) {
	lost, won, art := noise(1, 50000), noise(2, 50000), noise(3, 50000)
	pack := func(content files) []byte {
		return packPAC(t, zlibTail, false, content, slices.Sorted(maps.Keys(content))...)
	}

	from := files{
		"Script.pac": pack(files{"a.bin": lost}), "Update2.pac": pack(files{"A.bin": won}), "Visual.pac": pack(files{"art": art}),
		"Update.pac": pack(files{"0": nil}),
	}

	to := files{"Update3.pac": pack(files{"a.bin": edited(won), "renamed": art}), "Update.pac": pack(files{"0": nil, "a.bin": edited(won)})}
	r := roundTrip(t, from, with(from, to), 2000)
	wantFiles(t, r.built, to)
	if len(r.Needs) != 2 || r.Needs[0].Path != "Update2.pac" || r.Needs[1].Path != "Visual.pac" {
		t.Errorf("needs %v", r.Needs)
	}
}

func TestLongContentThatShifts(t *testing.T) {
	old := noise(1, 36<<20)
	to := files{"film": slices.Concat([]byte("shift"), old[:12<<20], old[22<<20:], old[:1<<20])}
	wantFiles(t, roundTrip(t, files{"film": old}, to, 100_000).built, to)
}

func TestRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 40 {
		from, to := files{"kept": nil}, files{"kept": []byte("x")}
		for i := range byte(12) {
			name, data := string('a'+rune(i)), noise(i, random.IntN(1<<random.IntN(12)))
			if random.IntN(4) > 0 {
				from[name] = data
			}
			if choice := random.IntN(5); choice > 0 {
				to[name] = [][]byte{data, edited(data), data[:len(data)/2], nil}[choice-1]
			}
		}
		r := roundTrip(t, files{"a.wad": sample.WAD(from)}, files{"a.wad": sample.WAD(to)}, 30000)
		wantFiles(t, entriesOf(t, r.built["a.wad"]), to)
	}
}

func TestReferenceZstdAppliesDeltas(t *testing.T) {
	program := testkit.Program(t, "zstd")
	for _, size := range []int{500, 100_000, 2 << 20} {
		old := noise(1, size)
		r := roundTrip(t, files{"a": old}, files{"a": edited(old)}, 1500)
		frame, err := readSpan(r.deltas, r.Files[0].Recipe.Pieces[0].Delta)
		testkit.Must(t, err)
		dir := folder(t, files{"old": old, "delta": frame})
		got, err := exec.Command(program, "-dc", "--patch-from="+filepath.Join(dir, "old"), filepath.Join(dir, "delta")).Output()
		testkit.Must(t, err)
		wantFiles(t, files{"a": got}, files{"a": edited(old)})
	}
}

func TestReferenceZstdReadsStoredFrames(t *testing.T) {
	program := testkit.Program(t, "zstd")
	for _, size := range []int{1, 255, 256, 70_000, 128 << 10, 128<<10 + 1, 1 << 20} {
		frame, err := storedFrame(noise(1, size))
		testkit.Must(t, err)

		command := exec.Command(program, "-dc")
		command.Stdin = bytes.NewReader(frame)
		theirs, err := command.Output()
		testkit.Must(t, err)

		ours, err := decode(piece{Size: int64(size), Delta: span{0, int64(len(frame))}}, nil, bytes.NewReader(frame))
		testkit.Must(t, err)
		wantFiles(t, files{"theirs": theirs, "ours": ours}, files{"theirs": noise(1, size), "ours": noise(1, size)})
	}
}

func TestWarningsAndDeterminism(t *testing.T) {
	from, to := files{"art": noise(1, 90000), "gone": nil}, files{"art": noise(2, 90000)}
	first, second := roundTrip(t, from, to, 92000), roundTrip(t, from, to, 92000)
	testkit.WantText(t, first.warnings, "leave in place: gone", "carries much of 1 file", "art (87 KiB)")
	if !bytes.Equal(testkit.ReadFile(t, first.path), testkit.ReadFile(t, second.path)) {
		t.Error("two runs made different patches")
	}
}

func TestMakeRefuses(t *testing.T) {
	game, dir := folder(t, files{"a": []byte("patched")}), t.TempDir()
	attempt := func(to files, o MakeOptions) error {
		_, err := Make(quiet(t), game, folder(t, to), filepath.Join(dir, "p"), o)
		return err
	}

	pristine := map[string]string{"a": filepath.Join(folder(t, files{"0": []byte("old")}), "0")}
	testkit.WantError(t, attempt(files{"a": []byte("old")}, MakeOptions{Name: "n", Pristine: pristine}), "changes nothing")
	testkit.WantError(t, attempt(files{"b~1": nil}, MakeOptions{Name: "n"}), "short name")
	testkit.WantError(t, attempt(files{"b": nil}, MakeOptions{}), "needs a name")
	testkit.WantError(t, attempt(files{"b.wad": sample.WAD(files{"a": noise(1, 900)})[:500]}, MakeOptions{Name: "n"}), "b.wad", "cut short")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
