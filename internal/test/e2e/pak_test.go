package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// wadOfPAKs has a text PAK within a PAK.
func wadOfPAKs(t *testing.T, word string) string {
	inner := sample.TextPAK("Key", word)
	return tempFile(t, "a.wad", sample.WAD(sample.Files{"a/x.pak": sample.PAK(new(sample.Scene).Say(1, "Hi\n").Bytes(), inner), "z": []byte("z")}))
}

func TestNestedPathsInInfoVerifyAndDiff(t *testing.T) {
	t.Parallel()
	before, after := wadOfPAKs(t, "Door"), wadOfPAKs(t, "A much larger door")
	testkit.WantText(t, run(t, "info", before+"/a/x.pak").stdout, "pak", "aligned")
	testkit.WantText(t, run(t, "info", before+"/a/x.pak/0001").stdout, "with end offset")
	testkit.WantText(t, run(t, "info", before+"/a/x.pak/0000.lin").stdout, "with text")
	testkit.WantText(t, fails(t, "info", before+"/a/x.pak/0002"), `no entry "0002"`)

	testkit.WantText(t, run(t, "verify", before).stdout, "ok, 3 archives")
	testkit.WantText(t, run(t, "verify", before+"/a/x.pak/0001.pak").stdout, "ok, 1 archive")

	wantEqual(t, run(t, "diff", before, after).stdout, "changed  a/x.pak\n")
	wantEqual(t, run(t, "diff", "-R", before, after).stdout, "changed  a/x.pak/0001.pak/0001.txt\n")
	wantEqual(t, run(t, "diff", before+"/a/x.pak/0001", after+"/a/x.pak/0001").stdout, "changed  0001.txt\n")
}

func TestNestedMembersAreExtractedAndPutBack(t *testing.T) {
	t.Parallel()
	before, after := wadOfPAKs(t, "Door"), wadOfPAKs(t, "A much larger door")
	for _, choice := range [][]string{{"a/x.pak/0001/0001"}, {"-R", "**/0001.txt"}} {
		dir, out := temp(t, "files"), temp(t, "out.wad")
		run(t, append([]string{"extract", after, "-o", dir}, choice...)...)
		wantEqual(t, testkit.ReadTree(t, dir), map[string]string{"a/x.pak/0001.pak/0001.txt": run(t, "cat", after, "a/x.pak/0001/0001").stdout})
		run(t, "update", before, dir, "-o", out)
		wantEqual(t, run(t, "diff", "-R", out, after).stdout, "")
	}

	dir := temp(t, "files")
	run(t, "extract", before+"/a/x.pak/0001", "-o", dir)
	wantEqual(t, string(testkit.ReadFile(t, dir, "0000.txt")), "\xFF\xFEK\x00e\x00y\x00\x00\x00\x00\x00")
}

func TestDamagedPAKInAWAD(t *testing.T) {
	t.Parallel()
	whole := sample.TextPAK("Key", "Door")
	wad := tempFile(t, "a.wad", sample.WAD(sample.Files{"x.pak": whole[:len(whole)-6], "z": []byte("z")}))
	testkit.WantText(t, fails(t, "verify", wad), "a.wad/x.pak", "cut short")
	testkit.WantText(t, fails(t, "ls", "-R", wad), "a.wad/x.pak", "cut short")
	wantEqual(t, run(t, "ls", wad).stdout, "x.pak\nz\n")
}

func TestEachLostEntryIsNamedOnce(t *testing.T) {
	t.Parallel()
	files, member := sample.Files{}, sample.PAK([]byte("content"))
	for i := range 9 {
		files[fmt.Sprintf("f%d.pak", i)] = member
	}

	whole := sample.WAD(files)
	cut := tempFile(t, "a.wad", whole[:len(whole)-8*len(member)])
	for _, report := range []string{
		fails(t, "extract", cut, "-o", temp(t, "out"), "--keep-going"),
		fails(t, "extract", cut, "-o", temp(t, "out"), "--keep-going", "-R"),
		fails(t, "verify", cut),
	} {
		for i := range 9 {
			wantEqual(t, strings.Count(report, fmt.Sprintf("f%d.pak", i)), min(i, 1))
		}
	}
}

func TestNestedInputIsChangedWhereItLies(t *testing.T) {
	t.Parallel()
	want := sourcesAt(t, wadOfPAKs(t, "Porte"), "--game=dr1")
	const inner = "/a/x.pak/0001"
	for _, out := range []string{"", "/a/x.pak", "/A/X.pak/0001.pak"} {
		wad := wadOfPAKs(t, "Door")
		rows := translated(t, export(t, wad+inner), map[string]string{"Door": "Porte"})
		run(t, "text", "import", wad+inner, catalogOf(t, "fr.po", rows), "-o", wad+out)
		wantEqual(t, sourcesAt(t, wad, "--game=dr1"), want)

		wad, dir := wadOfPAKs(t, "Door"), temp(t, "files")
		run(t, "extract", wadOfPAKs(t, "Porte")+inner, "-o", dir)
		run(t, "update", wad+inner, dir, "-o", wad+out)
		wantEqual(t, sourcesAt(t, wad, "--game=dr1"), want)
		wantEqual(t, entriesOf(t, wad), []string{"a/x.pak", "z"})
	}
}

func TestOutputNeverTakesThePlaceOfAnotherKindOfFile(t *testing.T) {
	t.Parallel()
	wad, other, listing := wadOfPAKs(t, "Door"), wadOfPAKs(t, "Door"), temp(t, "a.lin.vnasm")
	script := wad + "/a/x.pak/0000"
	rows := catalogOf(t, "fr.po", translated(t, export(t, script, "--game=dr1"), map[string]string{"Hi\n": "Salut"}))
	run(t, "disasm", script, "--game=dr1", "-o", listing)
	for _, args := range [][]string{{"text", "import", "--game=dr1", script, rows}, {"update", wad + "/a/x.pak", t.TempDir()}, {"asm", listing}} {
		testkit.WantText(t, exits(t, 2, append(args, "-o", other)...).stderr, "no .wad file")
		testkit.WantText(t, exits(t, 2, append(args, "-o", temp(t, "fr.xlsx"))...).stderr, "no .xlsx file")
	}

	testkit.WantText(t, fails(t, "text", "import", "--game=dr1", script, rows, "-o", wad+"/z"), "a.wad is a file")
	testkit.WantText(t, fails(t, "update", wad, t.TempDir(), "-o", temp(t, "new")+"/"), "names a folder")
	testkit.WantText(t, exits(t, 2, "text", "import", filepath.Dir(wad), rows, "-o", wad).stderr, "is a folder")
	testkit.WantText(t, exits(t, 2, "pack", filepath.Dir(wad), "-o", wad).stderr, "would be lost")
	wantSameFile(t, wad, other)
	run(t, "update", wad+"/a/x.pak/0001", t.TempDir(), "-o", temp(t, "new.pak"))
	run(t, "update", tempFile(t, "a.wad.orig", testkit.ReadFile(t, wad)), t.TempDir(), "-o", other)
	wantSameFile(t, wad, other)
}

func TestUpdateRefusesAFileThatDoesNotFitItsEntry(t *testing.T) {
	t.Parallel()
	whole := sample.PAK(sample.Texture())
	wad := tempFile(t, "a.wad", sample.WAD(sample.Files{"cg/a.pak": sample.PAK(whole), "a.lin": new(sample.Scene).Say(0, "Hi").Bytes()}))
	for name, content := range (sample.Files{"cg/a.pak/0000.png": blackPNG(t, 2, 2), "cg/a.pak/0000.pak": whole[:len(whole)/2], "a.lin": nil}) {
		dir := folder(t, sample.Files{name: content})
		testkit.WantText(t, exits(t, 1, "update", wad, dir, "-o", temp(t, "b.wad")).stderr, filepath.Base(name), "--force")
		run(t, "update", wad, dir, "-o", temp(t, "b.wad"), "--force")
	}
}
