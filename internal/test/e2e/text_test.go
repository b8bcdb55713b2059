package e2e

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestRealModKeepsUntouchedEntries(t *testing.T) {
	t.Parallel()
	mod := testkit.Corpus(t, "divex-mod", "Update3.pac")
	rows := export(t, mod)
	wantSameFile(t, mod, imported(t, mod, rows))

	i := slices.IndexFunc(rows, func(r catalog.Row) bool { return strings.HasPrefix(r.ID, "HellConfig.dat#") })
	rows[i].Target = "A much longer name for this stage"
	out := imported(t, mod, rows)
	wantEqual(t, run(t, "diff", mod, out).stdout, "changed  HellConfig.dat\n")
	wantEqual(t, export(t, out)[i].Source, rows[i].Target)

	before, after := storedBytes(t, mod), storedBytes(t, out)
	delete(before, "HellConfig.dat")
	delete(after, "HellConfig.dat")
	wantEqual(t, len(after), 50)
	wantEqual(t, after, before)
}

func storedBytes(t *testing.T, archive string) map[string]string {
	data, stored := testkit.ReadFile(t, archive), map[string]string{}
	for _, e := range decode[[]struct {
		Path       string
		Offset     int
		StoredSize int `json:"stored_size"`
	}](t, run(t, "ls", archive, "--json").stdout) {
		stored[e.Path] = string(data[e.Offset:][:e.StoredSize])
	}
	return stored
}

func TestRealGamesTakeLongerTranslations(t *testing.T) {
	t.Parallel()
	for name, id := range map[string]string{"divex": "baldr-sky-divex", "heart": "baldr-heart"} {
		t.Run(name, func(t *testing.T) {
			archive := temp(t, "Script.pac")
			run(t, "pack", testkit.Corpus(t, name), "-o", archive, "--game", id)
			testkit.WantText(t, run(t, "verify", archive).stdout, "ok", "0 unrecognised")
			rows := export(t, archive)
			wantEqual(t, rows, export(t, archive, "--game", id))
			dialogue := 0
			for i, row := range rows {
				if row.Kind == "dialogue" {
					dialogue++
				}
				if strings.HasSuffix(strings.ToLower(row.Source), ".bin") || strings.HasSuffix(row.Source, ".spm") {
					t.Errorf("%s offers a file name", row.ID)
				}

				if row.Kind != "name" {
					rows[i].Target = "Longer, as " + row.ID[strings.Index(row.ID, "#"):] + " " + row.Source
				}
			}

			if dialogue < 140 {
				t.Errorf("only %d lines of dialogue", dialogue)
			}

			again := map[string]string{}
			for _, row := range export(t, imported(t, archive, rows)) {
				again[row.ID] = row.Source
			}

			for _, row := range rows {
				if row.Target != "" && again[row.ID] != row.Target {
					t.Errorf("%s came back as %q", row.ID, again[row.ID])
				}
			}

			if out, err := exec.Command(testkit.Program(t, "msgfmt"), "-c", "-o", temp(t, "x.mo"), catalogOf(t, "x.po", rows)).CombinedOutput(); err != nil || len(out) > 0 {
				t.Errorf("msgfmt: %v\n%s", err, out)
			}
		})
	}
}

func TestForceTextStaysInItsSlot(t *testing.T) {
	t.Parallel()
	original := sample.ForceScript(
		forcebin.Call(0x20, forcebin.PushString("BG001.png")),
		forcebin.Call(0x21, forcebin.PushString("Go north")),
		sample.ForceText("0123456789", 2),
		sample.ForceText("OK", 19))
	path := tempFile(t, "a.bin", original)
	rows := export(t, path)
	wantEqual(t, summary(rows), []string{"unsure||Go north", "dialogue|Ayane|0123456789", "dialogue||OK"})

	out := imported(t, path, translated(t, rows, map[string]string{"0123456789": "表"}))
	wantEqual(t, string(testkit.ReadFile(t, out)), strings.Replace(string(original), "0123456789", "\x95\x5c\x00\x00\x00\x00\x00\x00\x00\x00", 1))

	tooLong := catalogOf(t, "c.po", translated(t, rows, map[string]string{"0123456789": "あいうえおかき", "OK": "OK!"}))
	out = temp(t, "out.bin")
	testkit.WantText(t, fails(t, "text", "import", path, tooLong, "-o", out), "c.po:", "4 bytes too long", "1 byte too long")
	wantAbsent(t, out)
}

func TestImportReportsEveryFaultAndWritesNothing(t *testing.T) {
	t.Parallel()
	game := folder(t, sample.NeXAS())
	rows := export(t, game)
	rows[0].Target, rows[1].Target = "café", "〜"
	rows[2].Target, rows[2].Source = "x", "another source"
	rows = append(rows, catalog.Row{ID: "gone.bin#1", Source: "a", Target: "b"})
	out := temp(t, "out")
	testkit.WantText(t, fails(t, "text", "import", game, catalogOf(t, "c.json", rows), "-o", out),
		`c.json:2: Items.dat#r0c1: "é" (U+00E9) is not in Shift-JIS`, "U+301C", "U+FF5E", "another source", "gone.bin#1")
	wantAbsent(t, out)
}

func TestImportIntoFolder(t *testing.T) {
	t.Parallel()
	files := sample.NeXAS()
	files["readme.txt"] = []byte("kept")
	game := folder(t, files)
	rows := translated(t, export(t, game), map[string]string{"港で待つ": "Wait\nhere", "階段をのぼる": "Unsure", "ミナ": "Mina"})
	rows[slices.IndexFunc(rows, func(r catalog.Row) bool { return r.Target == "Unsure" })].State = catalog.Fuzzy
	out := imported(t, game, rows)
	wantSameFile(t, filepath.Join(game, "readme.txt"), filepath.Join(out, "readme.txt"))
	wantSameFile(t, filepath.Join(game, "Config.pac"), filepath.Join(out, "Config.pac"))
	testkit.WantText(t, strings.Join(summary(export(t, out)), "\n"), "choice||Wait@nhere", "choice||階段をのぼる", "dialogue|Mina|「うん」")
	wantEqual(t, testkit.ReadTree(t, imported(t, out, rows)), testkit.ReadTree(t, out))
}

func TestOnlyTheWinningFileIsOffered(t *testing.T) {
	t.Parallel()
	saying := func(text string) []byte {
		return sample.PAC("baldr-sky-divex", sample.Files{"a.bin": new(sample.Unit).Say("", text).Bytes()})
	}
	game := folder(t, sample.Files{"Script.pac": saying("base"), "Update.pac": saying("one"), "Update2.pac": saying("two")})
	wantEqual(t, summary(export(t, game)), []string{"dialogue||two"})
}

func TestExportKeepsEarlierWork(t *testing.T) {
	t.Parallel()
	game := folder(t, sample.Force())
	rows := export(t, game)
	rows[0].Target = "Hours of work"
	path := catalogOf(t, "text.po", rows)
	testkit.WantText(t, run(t, "text", "export", game, "-o", path).stderr, "text.old1.po")
	testkit.WantText(t, string(testkit.ReadFile(t, filepath.Dir(path), "text.old1.po")), "Hours of work")
}

func TestWhatIsNoScriptIsRefused(t *testing.T) {
	t.Parallel()
	noise := strings.Repeat("\x91\x07noise", 50)
	out := temp(t, "x.po")
	testkit.WantText(t, fails(t, "text", "export", tempFile(t, "x.bin", noise), "-o", out), "not a known script")
	whole := new(sample.Unit).Say("Ann", "Hi").Bytes()
	mixed := folder(t, sample.Files{"a.bin": whole, "noise.bin": []byte(noise), "cut.bin": whole[:len(whole)-20]})
	testkit.WantText(t, fails(t, "text", "export", mixed, "-o", out), "noise.bin", "cut.bin", "cut short", "--keep-going")
	wantAbsent(t, out)
	testkit.WantText(t, fails(t, "verify", mixed), "noise.bin", "cut.bin")
	wantEqual(t, len(export(t, mixed, "--keep-going")), 2)
	fails(t, "verify", testkit.Corpus(t, "damaged"))
}

func TestDemo(t *testing.T) {
	t.Parallel()
	dir := temp(t, "demo")
	testkit.WantText(t, run(t, "demo", dir).stdout, "Changed by a mod.", "The hangar doors slide slowly open.", "clé en laiton", "with the same hashes")
	testkit.WantText(t, string(testkit.ReadFile(t, dir, "projects/force/text/en/launch.bin.po")), "Language: en")
	testkit.WantText(t, fails(t, "demo", dir), "not empty")
}

func TestImportJoinsSplitAccents(t *testing.T) {
	t.Parallel()
	game := folder(t, sample.Force())
	rows := translated(t, export(t, game), map[string]string{"@v900003「ただいま戻りました」": "@v900003「た\u3099めて\u3099す」"})
	rows[0].Source = "@v900003「たた\u3099いま戻りました」"
	wantEqual(t, export(t, imported(t, game, rows))[0].Source, "@v900003「だめです」")
}
