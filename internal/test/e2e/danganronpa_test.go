package e2e

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestRealPAKsSurviveExtractAndUpdate(t *testing.T) {
	t.Parallel()
	for _, path := range testkit.CorpusFiles(t, ".", ".pak") {
		dir, out := temp(t, "files"), temp(t, "out.pak")
		run(t, "extract", "-R", path, "-o", dir)
		testkit.WantText(t, run(t, "update", path, dir, "-o", out).stdout, "0 replaced, 0 added")
		wantSameFile(t, path, out)
	}
}

func TestRealScriptsTakeAnAddedLineBreak(t *testing.T) {
	t.Parallel()
	for name, frame := range map[string]byte{"dr1": 0x3B, "dr2-psp": 0x4C} {
		wad := temp(t, "data.wad")
		run(t, "pack", testkit.Corpus(t, name), "-o", wad)
		rows := export(t, wad)
		wantSameFile(t, wad, imported(t, wad, rows))
		for i, row := range rows {
			if !strings.HasPrefix(row.Source, "\n") {
				rows[i].Target = "Déjà\n" + row.Source
			}
		}

		out := imported(t, wad, rows)
		run(t, "verify", out)
		for i, row := range export(t, out) {
			if was := rows[i]; row.ID != was.ID || row.Speaker != was.Speaker || row.Kind != was.Kind || was.Target != "" && row.Source != was.Target {
				t.Fatalf("%+v came back as %+v", was, row)
			}
		}

		spoken := rows[slices.IndexFunc(rows, func(r catalog.Row) bool { return r.Speaker == "Monokuma" })]
		script, _, _ := strings.Cut(spoken.ID, "#")
		lines := slices.DeleteFunc(slices.Clone(rows), func(r catalog.Row) bool { return r.Target == "" || !strings.HasPrefix(r.ID, script+"#") })
		frames := func(archive string) int {
			s, err := lin.Parse([]byte(run(t, "cat", archive, script).stdout))
			testkit.Must(t, err)
			return bytes.Count(s.Code, []byte{0x70, frame})
		}
		wantEqual(t, frames(out), frames(wad)+len(lines))
	}
}

func TestTextOfAWAD(t *testing.T) {
	t.Parallel()
	wad := filepath.Join(folder(t, sample.Danganronpa()), "dr1_data_us.wad")
	rows := export(t, wad)
	wantEqual(t, summary(rows), []string{
		"text||Brass Key", "text||Pocket Watch",
		"dialogue|Narrator|The library is colder than it was\nthis morning.\n",
		"dialogue|???|Someone has moved the <CLT 3>brass key<CLT>.\n",
		"dialogue|Headmaster|<CLT 4>I should look behind the clock.\n<CLT>",
		"choice||Look\n", "choice||Leave\n",
		"dialogue||Press %CTRL_MAP% to open the map.\n",
	})
	wantEqual(t, rows[1].ID, "Dr1/data/us/script/04_ItemName.pak/0002#0")
	wantEqual(t, rows[7].ID, "Dr1/data/us/script/script_pak_e02.pak/0000#0")

	extracted := temp(t, "files")
	run(t, "extract", "-R", wad, "-o", extracted)
	wantEqual(t, export(t, extracted), rows)

	rows[0].Target = "Clé de laiton"
	out := imported(t, wad, rows)
	wantEqual(t, run(t, "cat", out, "Dr1/data/us/script/04_ItemName.pak").stdout, string(sample.TextPAK("Clé de laiton", "", "Pocket Watch")))
	wantEqual(t, run(t, "diff", "-R", wad, out).stdout, "changed  Dr1/data/us/script/04_ItemName.pak/0000.txt\n")
}

func TestWaitFramesFollowLineBreaks(t *testing.T) {
	t.Parallel()
	scene := func(a, b, c string) []byte { return new(sample.Scene).Say(1, a).Say(2, b).Choose(c).Bytes() }
	path := tempFile(t, "a.lin", scene("One\ntwo\n", "<CLT 4>Three\n<CLT>", "Four"))
	rows := export(t, path)
	rows[0].Target, rows[1].Target, rows[2].Target = "Un", "<CLT 4>Trois\r\net<CLT>", "Qua\ntre!"
	wantEqual(t, testkit.ReadFile(t, imported(t, path, rows)), scene("Un\n", "<CLT 4>Trois\net\n<CLT>", "Qua\ntre!"))
}

func TestUndecodableCodeKeepsItsStrings(t *testing.T) {
	t.Parallel()
	original := new(sample.Scene).Op(0xEE, 1, 2).Say(1, "Old\n").Bytes()
	path := tempFile(t, "a.lin", original)
	rows := export(t, path)
	wantEqual(t, summary(rows), []string{"dialogue||Old\n"})
	out := imported(t, path, translated(t, rows, map[string]string{"Old\n": "New\nlines\n"}))
	wantEqual(t, summary(export(t, out)), []string{"dialogue||New\nlines\n"})
	wantEqual(t, testkit.ReadFile(t, out)[16:32], original[16:32])
}

func TestScriptWithNoText(t *testing.T) {
	t.Parallel()
	path, po := tempFile(t, "a.lin", new(sample.Scene).Bytes()), temp(t, "a.po")
	testkit.WantText(t, run(t, "text", "export", path, "-o", po).stderr, "no text")
	testkit.WantText(t, run(t, "info", path).stdout, "no text")
	wantSameFile(t, path, imported(t, path, nil))
}

func TestNestedPaths(t *testing.T) {
	t.Parallel()
	nested := func(leaf string) []byte {
		return sample.WAD(sample.Files{"a/x.pak": sample.PAK([]byte("first"), sample.PAK([]byte(leaf), []byte("last"))), "z": []byte("z")})
	}
	wad := tempFile(t, "a.wad", nested("old"))
	wantEqual(t, run(t, "ls", "-R", wad).stdout, "a/x.pak/0000.raw\na/x.pak/0001.pak/0000.raw\na/x.pak/0001.pak/0001.raw\nz\n")
	wantEqual(t, run(t, "ls", wad+"/a/x.pak/0001").stdout, "0000.raw\n0001.raw\n")
	wantEqual(t, strings.Trim(run(t, "cat", wad, "a/x.pak/0001/0000").stdout, "\x00"), "old")
	wantEqual(t, run(t, "cat", wad+"/z").stdout, "z")
	testkit.WantText(t, exits(t, 2, "cat", wad).stderr, "add the PATH")

	const longer = "new, and longer than sixteen bytes"
	run(t, "update", wad, folder(t, sample.Files{"a/x.pak/0001.pak/0000.raw": []byte(longer)}))
	wantEqual(t, testkit.ReadFile(t, wad), nested(longer))
	run(t, "update", wad+"/a/x.pak/0001", folder(t, sample.Files{"0000": []byte("old")}))
	wantEqual(t, testkit.ReadFile(t, wad), nested("old"))

	testkit.WantText(t, fails(t, "update", wad, folder(t, sample.Files{"a/x.pak/0002.raw": nil})), "none can be added")
	testkit.WantText(t, fails(t, "update", wad, "--delete", "a/x.pak/0000"), "none can be added or deleted")
	wantEqual(t, testkit.ReadFile(t, wad), nested("old"))
}

func TestBadPAKs(t *testing.T) {
	t.Parallel()
	descending := testkit.Hex("02000000 0c000000 08000000 00000000")
	testkit.WantText(t, fails(t, "ls", tempFile(t, "a.pak", descending)), "member 1 should start at byte 8")
	testkit.WantText(t, fails(t, "ls", tempFile(t, "a.pak", testkit.Hex("00000080 00000000 00000000"))), "2147483648 members")
	deep := tempFile(t, "a.pak", append(bytes.Repeat(testkit.Hex("01000000 08000000"), 10_000), "end"...))
	out := temp(t, "out")
	testkit.WantText(t, fails(t, "extract", "-R", deep, "-o", out), "limit of 16")
	wantAbsent(t, out)
}

func TestGrep(t *testing.T) {
	t.Parallel()
	dr, nexas := folder(t, sample.Danganronpa()), folder(t, sample.NeXAS())
	wantEqual(t, run(t, "grep", "-i", "WAS THIS|the brass key", dr).stdout,
		"Dr1/data/us/script/e01_001_000.lin#0\tNarrator\tThe library is colder than it was\\nthis morning.\\n\n"+
			"Dr1/data/us/script/e01_001_000.lin#1\t???\tSomeone has moved the <CLT 3>brass key<CLT>.\\n\n")
	testkit.WantText(t, run(t, "grep", "灯台の明かり", dr, nexas, "--json").stdout, `"speaker": "ミナ"`, "Script.pac/harbour.bin")
	testkit.WantText(t, fails(t, "grep", "-F", "(", dr), "no line matches")
	exits(t, 2, "grep", "(", dr)
}
