package e2e

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/vnkit/vnkit/internal/cli"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A rawEntry is an entry as a PAC stores it.
type rawEntry struct {
	name, stored string
	size         int
}

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.LittleEndian.AppendUint32(out, uint32(n))
	}
	return out
}

// rawPAC builds a PAC with its index in front, without vnkit's writer.
func rawPAC(t *testing.T, compression int, entries ...rawEntry) string {
	out, data := appendNumbers([]byte("PAC\x00"), len(entries), compression), ""
	for _, e := range entries {
		out = append(append(out, e.name...), make([]byte, 64-len(e.name))...)
		out = appendNumbers(out, 12+76*len(entries)+len(data), e.size, len(e.stored))
		data += e.stored
	}
	return tempFile(t, "raw.pac", append(out, data...))
}

// selfNamed returns a WAD and a PAC in which each entry holds its own name.
func selfNamed(t *testing.T, names ...string) (wad, pac string) {
	var entries []rawEntry
	for _, name := range names {
		entries = append(entries, rawEntry{name, name, len(name)})
	}
	return selfNamedWAD(t, names...), rawPAC(t, 0, entries...)
}

func selfNamedWAD(t *testing.T, names ...string) string {
	out, data := appendNumbers([]byte("AGAR"), 1, 1, 0, len(names)), ""
	for _, name := range names {
		out = appendNumbers(append(appendNumbers(out, len(name)), name...), len(name), 0, len(data), 0)
		data += name
	}
	return tempFile(t, "raw.wad", append(appendNumbers(out, 0), data...))
}

// rescue requires a plain extraction to write nothing, and returns the files
// and the messages of one with --keep-going.
func rescue(t *testing.T, archive string) (contents, string) {
	t.Helper()
	dir := temp(t, "out")
	testkit.WantText(t, fails(t, "extract", archive, "-o", dir), "--keep-going")
	wantAbsent(t, dir)
	messages := fails(t, "extract", archive, "-o", dir, "--keep-going")
	return testkit.ReadTree(t, dir), messages
}

func TestDefectiveArchivesAreRescued(t *testing.T) {
	t.Parallel()
	dir := testkit.Corpus(t, "archives", "defective")
	for _, row := range manifestRows(t, dir, 3) {
		archive, lost := filepath.Join(dir, row[0]), "日本語.txt"
		if strings.Contains(row[3], "tiny.txt") {
			lost = "tiny.txt"
		}

		want := testkit.ReadTree(t, filepath.Join(dir, row[2]))
		delete(want, lost)
		got, messages := rescue(t, archive)
		wantEqual(t, got, want)
		testkit.WantText(t, messages, lost)
		testkit.WantText(t, fails(t, "verify", archive), lost, "FAILED")
		run(t, "verify", packedAs(t, "mended.pac", got, "--like", archive))
	}
}

func TestCutArchives(t *testing.T) {
	t.Parallel()
	files := contents{"a": "intact"}
	for _, name := range strings.Fields("b c d e f g h i") {
		files[name+".dat"] = "0123456789"
	}

	for _, whole := range []string{packedAs(t, "a.wad", files), packedAs(t, "a.pac", files, "--layout", "front", "--compression", "none")} {
		data, out := testkit.ReadFile(t, whole), temp(t, "out")
		cut := tempFile(t, "cut", data[:len(data)-75])
		got, messages := rescue(t, cut)
		wantEqual(t, got, contents{"a": "intact"})
		testkit.WantText(t, messages, "cut short", "b.dat", "g.dat", "i.dat")
		fails(t, "update", cut, t.TempDir(), "-o", out)
		fails(t, "extract", tempFile(t, "cut", data[:40]), "-o", out)
		wantAbsent(t, out)
	}
	tail := testkit.ReadFile(t, packedAs(t, "a.pac", files, "--layout", "tail", "--compression", "zlib"))
	testkit.WantText(t, fails(t, "ls", tempFile(t, "cut", tail[:len(tail)-9])), "cut short")
}

func TestHugeCountIsRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	for _, data := range []string{"PAC\x00\x00\x00\x00\x80\x00\x00\x00\x00", "AGAR\x01\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		testkit.WantText(t, fails(t, "ls", tempFile(t, "a", data)), "2147483648")
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 16<<20 {
			t.Errorf("%q took %d bytes", data, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func zlibOf(text string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestSizesDoNotDecideWhatIsCompressed(t *testing.T) {
	t.Parallel()
	even := strings.Repeat("a", 200)
	for tail := 0; len(zlibOf(even)) != len(even); tail++ {
		even = strings.Repeat("ab", tail/2) + "cdefgh"[:tail%2]
		if tail > 999 {
			t.Fatal("no text is as long as its zlib stream")
		}
	}

	equal, grown := rawEntry{"even.dat", zlibOf(even), len(even)}, rawEntry{"grown.dat", zlibOf("x"), 1}
	wantContents(t, rawPAC(t, 3, equal, grown), contents{"even.dat": even, "grown.dat": "x"})
	wantContents(t, rawPAC(t, 4, equal, grown, rawEntry{"plain.dat", "stored", 6}), contents{"even.dat": even, "grown.dat": "x", "plain.dat": "stored"})
	encoder, err := zstd.NewWriter(nil)
	testkit.Must(t, err)
	entries := []rawEntry{{"a.dat", string(encoder.EncodeAll([]byte("text"), nil)), 4}, {"b.ogg", "stored", 6}}
	wantContents(t, rawPAC(t, 7, entries...), contents{"a.dat": "text", "b.ogg": "stored"})
	testkit.WantText(t, fails(t, "extract", rawPAC(t, 99, entries...), "-o", temp(t, "out")), "type 99")
}

func TestDiffGoesOnPastDamage(t *testing.T) {
	t.Parallel()
	before := rawPAC(t, 3, rawEntry{"bad", zlibOf("x")[:5], 1}, rawEntry{"gone", zlibOf("x"), 1})
	out := exits(t, 1, "diff", before, testkit.WriteTree(t, contents{"bad": "x"}))
	wantEqual(t, out.stdout, "removed  gone\n")
	testkit.WantText(t, out.stderr, "vnkit: "+before+"/bad: the zlib data")
}

func TestUnsafeNamesAreKeptAndTakenBack(t *testing.T) {
	t.Parallel()
	wad, pac := selfNamed(t, "../x", "/x", `C:\x`, "CON", "same.txt", "SAME.txt", "dot.")
	for archive, want := range map[string]contents{
		wad: {".%2E/x": "../x", "C%3A/x": `C:\x`},
		pac: {"..%2Fx": "../x", "C%3A%5Cx": `C:\x`},
	} {
		maps.Copy(want, contents{"%2Fx": "/x", "%43ON": "CON", "same.txt": "same.txt", "SAME%~2.txt": "SAME.txt", "dot%2E": "dot."})
		testkit.WantText(t, run(t, "ls", archive).stderr, "warning", `"../x"`)
		dir := wantContents(t, archive, want)
		wantEqual(t, len(testkit.ReadTree(t, filepath.Dir(dir))), len(want))

		repacked := temp(t, filepath.Base(archive))
		run(t, "pack", dir, "-o", repacked, "--like", archive)
		wantContents(t, repacked, want)

		want["SAME%~2.txt"] = "edited"
		run(t, "update", archive, testkit.WriteTree(t, want))
		wantContents(t, archive, want)
	}
}

func TestNameTooLongForTheDiskIsSkippedOnRequest(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows gives another error")
	}
	got, messages := rescue(t, selfNamedWAD(t, "a", strings.Repeat("n", 300)))
	wantEqual(t, got, contents{"a": "a"})
	testkit.WantText(t, messages, "too long")
}

func TestLinksInTheOutputAreNotFollowed(t *testing.T) {
	t.Parallel()
	outside, dir := testkit.WriteTree(t, contents{"x": "mine"}), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(dir, "d")); err != nil {
		t.Skip(err)
	}

	testkit.Must(t, os.Symlink(filepath.Join(outside, "x"), filepath.Join(dir, "x")))
	archive := selfNamedWAD(t, "d/x", "d/y", "x")
	testkit.WantText(t, fails(t, "extract", archive, "-o", dir, "--force"), "link")
	run(t, "extract", archive, "x", "-o", dir, "--force")
	wantEqual(t, string(testkit.ReadFile(t, dir, "x")), "x")
	wantEqual(t, testkit.ReadTree(t, outside), contents{"x": "mine"})
}

func TestPACNamesAreCheckedInOneRun(t *testing.T) {
	t.Parallel()
	longest := strings.Repeat("表", 31) + "a"
	files := contents{longest: "63 bytes"}
	archive := packedAs(t, "a.pac", files, "--game", "baldr-sky-divex")
	bad, out := testkit.WriteTree(t, contents{longest + "b": "", "sub/a": "", "sub/b": "", "other/c": "", "é.txt": "", "한.txt": ""}), temp(t, "b.pac")
	for _, args := range [][]string{{"pack", bad, "-o", out, "--like", archive}, {"update", archive, bad}} {
		messages := fails(t, args...)
		testkit.WantText(t, messages, "64 bytes", "sub: a PAC has no folders", "other: a PAC has no folders", "é.txt", "한.txt")
		wantEqual(t, strings.Count(messages, "\n"), 5)
	}
	wantAbsent(t, out)
	wantContents(t, archive, files)
}

func TestBeyondFourGiB(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("files there are not sparse unless marked so")
	}
	dir, out := testkit.WriteTree(t, contents{"a.ogg": "", "b.ogg": ""}), temp(t, "a.pac")
	for _, name := range []string{"a.ogg", "b.ogg"} {
		testkit.Must(t, os.Truncate(filepath.Join(dir, name), 2<<30))
	}
	for _, compression := range []string{"none", "zlib-mixed"} {
		testkit.WantText(t, fails(t, "pack", dir, "-o", out, "--layout", "tail", "--compression", compression), "4 GiB")
	}
	wantEqual(t, testkit.ReadTree(t, filepath.Dir(out)), contents{})

	// One entry of 3 bytes, at 2^32 in the data.
	tables := appendNumbers(append(appendNumbers([]byte("AGAR"), 1, 1, 0, 1, 1), 'a'), 3, 0, 0, 1, 0)
	archive := tempFile(t, "a.wad", tables)
	f, err := os.OpenFile(archive, os.O_WRONLY, 0)
	testkit.Must(t, err)
	defer f.Close()
	_, err = f.WriteAt([]byte("far"), int64(len(tables))+1<<32)
	testkit.Must(t, err)
	wantEqual(t, run(t, "cat", archive, "a").stdout, "far")
}

func TestNamesNeverDriveTheTerminal(t *testing.T) {
	t.Parallel()
	const driving = "\x1b\a\r\u009b\u202e"
	wad, pac := selfNamed(t, "\x1b[2Ja\a\r", "\u009b2J\u202e")
	dir, cut := testkit.WriteTree(t, contents{"\u009b2J\u202e": ""}), testkit.ReadFile(t, wad)
	printed := fails(t, "verify", tempFile(t, "cut.wad", cut[:len(cut)-9])) + fails(t, "cat", wad, driving)
	for _, archive := range []string{wad, pac} {
		for _, args := range [][]string{{"ls", "-l"}, {"ls", "--json"}, {"extract", "-o", temp(t, "out")}, {"diff", dir}, {"diff", dir, "--json"}} {
			out := run(t, append(args, archive)...)
			printed += out.stdout + out.stderr
		}
	}

	testkit.WantText(t, printed, "%1B[2Ja%07%0D", `\u009b2J\u202e`)
	if strings.ContainsAny(printed, driving) {
		t.Errorf("printed %q", printed)
	}
}

func TestInterruptedCommandsLeaveNothing(t *testing.T) {
	t.Parallel()
	archive, mod := packedAs(t, "a.wad", contents{"a": "1"}), testkit.WriteTree(t, contents{"b": "2"})
	dir := filepath.Dir(archive)
	before := testkit.ReadTree(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, args := range [][]string{{"extract", archive, "-o", dir}, {"pack", mod, "-o", archive}, {"update", archive, mod}} {
		var messages bytes.Buffer
		wantEqual(t, cli.Run(ctx, args, io.Discard, &messages), 1)
		testkit.WantText(t, messages.String(), "interrupted")
		wantEqual(t, testkit.ReadTree(t, dir), before)
	}
}
