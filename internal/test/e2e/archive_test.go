package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// contents holds the text of files by slash path.
type contents = map[string]string

// packedAs returns a new archive of files.
func packedAs(t *testing.T, name string, files contents, flags ...string) string {
	t.Helper()
	out := temp(t, name)
	run(t, append([]string{"pack", testkit.WriteTree(t, files), "-o", out}, flags...)...)
	return out
}

// wantContents extracts an archive, compares the files, and requires that an
// update with them gives the same bytes. It returns their folder.
func wantContents(t *testing.T, archive string, want contents, flags ...string) string {
	t.Helper()
	dir, again := temp(t, "out"), temp(t, "again")
	run(t, append([]string{"extract", archive, "-o", dir}, flags...)...)
	wantEqual(t, testkit.ReadTree(t, dir), want)
	out := run(t, append([]string{"update", archive, dir, "-o", again}, flags...)...)
	testkit.WantText(t, out.stdout, fmt.Sprintf("0 replaced, 0 added, 0 deleted, %d unchanged", len(want)))
	wantSameFile(t, archive, again)
	return dir
}

func manifestRows(t *testing.T, dir string, want int) (rows [][]string) {
	for line := range strings.Lines(string(testkit.ReadFile(t, dir, "MANIFEST.tsv"))) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	wantEqual(t, len(rows)-1, want)
	return rows[1:]
}

func TestCorpusArchivesComeBackByteForByte(t *testing.T) {
	t.Parallel()
	dir := testkit.Corpus(t, "archives")
	for _, row := range manifestRows(t, dir, 29) {
		t.Run(row[0], func(t *testing.T) {
			var flags []string
			if strings.Contains(row[0], "utf8") {
				flags = []string{"--name-encoding", "utf-8"}
				testkit.WantText(t, run(t, "ls", filepath.Join(dir, row[0])).stderr, "look like UTF-8", "--name-encoding")
			}
			wantContents(t, filepath.Join(dir, row[0]), testkit.ReadTree(t, filepath.Join(dir, row[4])), flags...)
		})
	}
}

func TestPackInEveryLayoutAndCompression(t *testing.T) {
	t.Parallel()
	files := contents{"empty.txt": "", "one-symbol.dat": "aaaaaaaa", "bare": "b", "a.ogg": "sound", "表ソ能.txt": strings.Repeat("text ", 99)}
	for layout, compressions := range map[string]string{"front": "", "front32": "", "tail": "", "inverted": "none"} {
		if compressions == "" {
			compressions = "none lzss huffman zlib zlib-mixed zstd zstd-mixed"
		}
		for compression := range strings.FieldsSeq(compressions) {
			t.Run(layout+"-"+compression, func(t *testing.T) {
				flags := []string{"--layout", layout, "--compression", compression}
				archive := packedAs(t, "a.pac", files, flags...)
				testkit.WantText(t, run(t, "info", archive).stdout, " "+layout+"\n", " "+compression+"\n")
				wantContents(t, archive, files)
				wantSameFile(t, packedAs(t, "b.pac", files, "--like", archive), archive)
				for _, few := range []contents{{}, {"a": "one short name"}} {
					wantContents(t, packedAs(t, "c.pac", few, flags...), few)
				}
			})
		}
	}

	wantContents(t, packedAs(t, "a.wad", files), files)
	wantContents(t, packedAs(t, "empty.wad", nil), contents{})
	wantEqual(t, string(testkit.ReadFile(t, packedAs(t, "a.pac", files, "--game", "baldr-force"))[:4]), "PACw")
}

func TestLaterFoldersWin(t *testing.T) {
	t.Parallel()
	first, second := testkit.WriteTree(t, contents{"a": "1", "d/B": "1"}), testkit.WriteTree(t, contents{"d/b": "2", "c": "2"})
	archive := temp(t, "a.wad")
	run(t, "pack", first, second, "-o", archive)
	wantContents(t, archive, contents{"a": "1", "c": "2", "d/b": "2"})
	run(t, "update", archive, second, first)
	wantContents(t, archive, contents{"a": "1", "c": "2", "d/b": "1"})
}

func TestUpdateReplacesAddsAndDeletes(t *testing.T) {
	t.Parallel()
	files := contents{"keep": "1", "change": "1", "x.tmp": "1", "y.tmp": "1"}
	for _, archive := range []string{packedAs(t, "a.wad", files), packedAs(t, "a.pac", files, "--game", "baldr-force")} {
		before := tempFile(t, "before", testkit.ReadFile(t, archive))
		mod := testkit.WriteTree(t, contents{"CHANGE": "longer", "new": "2"})
		testkit.WantText(t, fails(t, "update", archive, mod, "--delete", "*.none"), `"*.none"`)
		wantSameFile(t, archive, before)
		testkit.WantText(t, run(t, "update", archive, mod, "--delete", "*.tmp").stdout, "1 replaced, 1 added, 2 deleted")
		wantContents(t, archive, contents{"keep": "1", "change": "longer", "new": "2"})
		wantEqual(t, run(t, "diff", before, archive).stdout, "changed  change\nadded    new\nremoved  x.tmp\nremoved  y.tmp\n")
		fails(t, "diff", before, archive, "--exit-code")
		wantEqual(t, run(t, "cat", archive, "Change").stdout, "longer")
	}
}

func TestAddedPathIsListedOnceInEachDirectory(t *testing.T) {
	t.Parallel()
	archive := packedAs(t, "a.wad", nil)
	run(t, "update", archive, testkit.WriteTree(t, contents{"a/b/new.tga": ""}))
	want := testkit.Hex(`03000000
		00000000        01000000 01000000 61 01
		01000000 61     01000000 01000000 62 01
		03000000 612F62 01000000 07000000 6E65772E746761 00`)

	if data := testkit.ReadFile(t, archive); !bytes.HasSuffix(data, want) {
		t.Errorf("the directories are wrong in %q", data)
	}
}

func TestUpdateWarnsOfLikelySlips(t *testing.T) {
	t.Parallel()
	files := contents{"Dr1/data/a.lin": "1"}
	for path, want := range map[string]string{
		"data/a.lin":         `does not replace "Dr1/data/a.lin"`,
		"mod/Dr1/data/a.lin": `does not replace "Dr1/data/a.lin"`,
		"Dr1/.DS_Store":      "if .DS_Store is no part of the game",
	} {
		testkit.WantText(t, run(t, "update", packedAs(t, "a.wad", files), testkit.WriteTree(t, contents{path: "2"})).stderr, want)
	}
	wantEqual(t, run(t, "update", packedAs(t, "a.wad", files), testkit.WriteTree(t, contents{"Dr1/b.lin": "2"})).stderr, "")
}

func TestArchiveIsNotPutIntoItself(t *testing.T) {
	t.Parallel()
	dir := testkit.WriteTree(t, contents{"a": "1"})
	archive, out := filepath.Join(dir, "a.wad"), temp(t, "b.wad")
	run(t, "pack", dir, "-o", archive)
	run(t, "pack", dir, "-o", archive)
	run(t, "update", archive, dir, "-o", out)
	wantContents(t, out, contents{"a": "1"})
}

func TestGlobsSelectEntries(t *testing.T) {
	t.Parallel()
	archive := packedAs(t, "a.wad", contents{"Dr1/us/a.lin": "", "Dr1/us/cg/b.tga": "", "[x].lin": ""})
	for glob, want := range map[string]string{
		"*.LIN": "Dr1/us/a.lin [x].lin", "dr1/us/cg/": "Dr1/us/cg/b.tga", `Dr1\us\a.lin`: "Dr1/us/a.lin", "[x].lin": "[x].lin",
		"Dr1/*": "Dr1/us/a.lin Dr1/us/cg/b.tga", "**/cg": "Dr1/us/cg/b.tga", "Dr1/*/*.{lin,tga}": "Dr1/us/a.lin",
	} {
		got := strings.Fields(run(t, "ls", archive, glob).stdout)
		slices.Sort(got)
		wantEqual(t, strings.Join(got, " "), want)
	}
	testkit.WantText(t, fails(t, "ls", archive, "b.tga", "[a", "*.ogg"), `did you mean "Dr1/us/cg/b.tga"`, "bracket", `"*.ogg"`)
}

func TestExtractOverwritesOnlyByForce(t *testing.T) {
	t.Parallel()
	archive, old := packedAs(t, "a.wad", contents{"a": "new", "b": "new"}), contents{"a": "mine", "c": "mine"}
	dir := testkit.WriteTree(t, old)
	testkit.WantText(t, fails(t, "extract", archive, "-o", dir), "--force")
	wantEqual(t, testkit.ReadTree(t, dir), old)
	run(t, "extract", archive, "-o", dir, "--force")
	wantEqual(t, testkit.ReadTree(t, dir), contents{"a": "new", "b": "new", "c": "mine"})
}

func TestArchiveExitCodes(t *testing.T) {
	t.Parallel()
	archive, dir, other := packedAs(t, "a.wad", contents{"a": "1"}), t.TempDir(), tempFile(t, "a.txt", "plain text")
	out := filepath.Join(dir, "out")
	for code, commands := range [][][]string{
		{{"info", archive}, {"verify", archive}, {"diff", archive, archive, "--exit-code"}},
		{{"ls", out}, {"ls", other}, {"ls", dir}, {"cat", archive, "b"}, {"verify", other}, {"update", dir, archive}, {"pack", other, "-o", out + ".wad"}},
		{{"ls"}, {"ls", archive, "--nope"}, {"extract", archive}, {"update", archive}, {"pack", dir, "-o", out + ".zip"}, {"pack", dir, "-o", out + ".pac"},
			{"pack", dir, "-o", out + ".pac", "--like", archive}, {"pack", dir, "-o", out + ".wad", "--game", "baldr-force"},
			{"pack", dir, "-o", out + ".pac", "--layout", "tail", "--compression", "rar"}},
	} {
		for _, args := range commands {
			if out := exits(t, code, args...); code != 0 && out.stderr == "" {
				t.Errorf("%q fails in silence", args)
			}
		}
	}
	wantEqual(t, testkit.ReadTree(t, dir), contents{})
}

func TestTensOfThousandsOfEntries(t *testing.T) {
	t.Parallel()
	files := sample.Files{}
	for i := range 20_000 {
		files[fmt.Sprintf("%d.ogg", i)] = fmt.Append(nil, i)
	}

	mod := testkit.WriteTree(t, contents{"7.ogg": "longer"})
	for _, data := range [][]byte{sample.WAD(files), sample.PAC("baldr-sky-divex", files)} {
		archive, out := tempFile(t, "a", data), temp(t, "b")
		run(t, "update", archive, mod, "-o", out)
		wantEqual(t, run(t, "diff", archive, out).stdout, "changed  7.ogg\n")
		wantEqual(t, run(t, "cat", out, "19999.ogg").stdout, "19999")
	}
}

func TestClosedPipeEndsCatQuietly(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows gives another error")
	}

	r, w, err := os.Pipe()
	testkit.Must(t, err)
	defer w.Close()

	r.Close()
	var messages bytes.Buffer
	command := process(t, "cat", packedAs(t, "a.wad", contents{"a": "1"}), "a")
	command.Stdout, command.Stderr = w, &messages
	testkit.WantError(t, command.Run(), "exit status 1")
	wantEqual(t, messages.String(), "")
}
