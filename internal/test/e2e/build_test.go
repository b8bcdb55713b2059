package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func entriesOf(t testing.TB, elem ...string) []string {
	t.Helper()
	return strings.Fields(run(t, "ls", filepath.Join(elem...)).stdout)
}

func TestBuildWritesOnlyWhatChanges(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, sample.NeXAS()), temp(t, "out")
	again := func() build.Result { return decode[build.Result](t, tm.run("build", "-o", out, "--json").stdout) }
	tm.translate(map[string]string{"港で待つ": "Attendre", "油の缶": "Bidon"})
	wantEqual(t, again().Files, []string{"Config.pac", "Script.pac"})
	wantEqual(t, run(t, "diff", filepath.Join(tm.game, "Script.pac"), filepath.Join(out, "Script.pac"), "--json").stdout,
		"[\n  {\n    \"change\": \"changed\",\n    \"path\": \"harbour.bin\"\n  }\n]\n")

	tm.translate(map[string]string{"港で待つ": "Patienter"})
	wantEqual(t, again().Reused, []string{"Config.pac"})
	wantEqual(t, testkit.ReadTree(t, out), testkit.ReadTree(t, tm.build()))
	testkit.WriteFile(t, filepath.Join(out, "Script.pac"), "spoilt")
	wantEqual(t, again().Reused, []string{"Config.pac"})

	tm.edit("text/fr/Items.dat.po", `msgctxt "Items.dat#r1c1"`, "#, fuzzy\n"+`msgctxt "Items.dat#r1c1"`)
	wantEqual(t, again().Fuzzy, 1)
	wantEqual(t, fileNames(t, out), []string{"Script.pac"})
}

func TestBuildStopsAtAnErrorOfCheck(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, sample.NeXAS()), temp(t, "out")
	testkit.WantText(t, tm.translate(map[string]string{"@v00020001「見に行こう。@nまだ間に合う」": "Allons voir."}).stdout, "error", "@v00020001")
	testkit.WantText(t, tm.fails("build", "-o", out), "text/fr/harbour.bin.po:", "@v00020001", "nothing was built")
	wantAbsent(t, out)
	testkit.WantText(t, exits(t, 2, tm.in("build", "-o", tm.game)...).stderr, "the game's folder")
}

func TestBuildWrapsAndTheWaitsFollow(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Danganronpa())
	tm.translate(map[string]string{"Press %CTRL_MAP% to open the map.\n": "%CTRL_MAP%" + strings.Repeat(" la carte", 8)})
	script := filepath.Join(tm.build(), "dr1_data_us.wad/Dr1/data/us/script/script_pak_e02.pak/0000")
	wantEqual(t, strings.Count(sourcesAt(t, script)[0], "\n"), 2)
	wantEqual(t, strings.Count(run(t, "disasm", script).stdout, "    wait_frame"), 2)
}

func TestOverrideTakesTheNextFreeUpdate(t *testing.T) {
	t.Parallel()
	for have, want := range map[string]string{"Voice.pac": "Update.pac", "Update.pac": "Update2.pac", "update2.pac": "Update3.pac", "Update7.pac": "Update7.pac"} {
		game := sample.NeXAS()
		game[have] = skyPAC(sample.Files{"kept.ogg": {1}})
		tm := newTeam(t, game)
		tm.translate(map[string]string{"港で待つ": "Attendre"})
		out := tm.build("--override")
		wantEqual(t, fileNames(t, out), []string{want})
		wantEqual(t, len(entriesOf(t, out, want)), map[bool]int{false: 1, true: 2}[have == want])
		testkit.WantText(t, run(t, "info", filepath.Join(out, want)).stdout, "zlib-mixed")
	}
}

func TestOverrideThatIsBeingTriedIsNoOriginal(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.translate(map[string]string{"one": "un"})
	first := tm.build("--override")
	testkit.WriteFile(t, filepath.Join(tm.game, "Update.pac"), testkit.ReadFile(t, first, "Update.pac"))
	wantEqual(t, testkit.ReadTree(t, tm.build("--override")), testkit.ReadTree(t, first))
	tm.translate(map[string]string{"one": "une"})
	testkit.WantText(t, tm.fails("sync"), "this project's own build")
}

func TestOverrideMergesIntoBaldrForcesUpdate(t *testing.T) {
	t.Parallel()
	game := sample.Force()
	game["Update.pac"] = sample.PAC("baldr-force", sample.Files{"fix.bin": sample.ForceScript(sample.ForceText("修正版です", 19))})
	tm := newTeam(t, game)
	tm.translate(map[string]string{"修正版です": "Fixed", "@v900003「ただいま戻りました」": "@v900003Back"})
	wantEqual(t, sourcesAt(t, tm.build("--override")), []string{"Fixed", "@v900003Back"})
}

func TestOverrideRebuildsWhatLoadsFromItsOwnArchive(t *testing.T) {
	t.Parallel()
	game := sample.NeXAS()
	game["System.pac"] = skyPAC(sample.Files{"System.dat": testkit.Hex("01000000 01000000 82a000")})
	tm := newTeam(t, game)
	tm.translate(map[string]string{"あ": "A", "油の缶": "Bidon", "港で待つ": "Attendre"})
	wantEqual(t, fileNames(t, tm.build("--override")), []string{"System.pac", "Update.pac"})
	tm.edit("vnkit.toml", "rebuild = []", `rebuild = ["config.pac"]`)
	wantEqual(t, fileNames(t, tm.build("--override")), []string{"Config.pac", "System.pac", "Update.pac"})
	tm.edit("vnkit.toml", "config.pac", "konfig.pac")
	testkit.WantText(t, tm.fails("build", "--override", "-o", temp(t, "out")), `no archive "konfig.pac"`)
}

func TestDanganronpaKeyboardArchive(t *testing.T) {
	t.Parallel()
	const system, items = "Dr1/data/us/script/00_System.pak", "Dr1/data/us/script/04_ItemName.pak"
	tm := newTeam(t, sample.Game{
		"dr1_data_us.wad":          sample.WAD(sample.Files{system: sample.TextPAK("Press A", "Quit"), items: sample.TextPAK("Key")}),
		"dr1_data_keyboard_us.wad": sample.WAD(sample.Files{system: sample.TextPAK("Press Enter", "Quit"), "Dr1/data/us/keys.txt": {1}}),
	})

	tm.translate(map[string]string{"Press Enter": "Entrée", "Quit": "Quitter", "Key": "Clé"})
	wantEqual(t, sourcesAt(t, filepath.Join(tm.build(), "dr1_data_us.wad")), []string{"Press A", "Quitter", "Clé"})
	out := temp(t, "out")
	testkit.WantText(t, tm.run("build", "--override", "-o", out).stderr, "Keyboard and Mouse")
	wantEqual(t, fileNames(t, out), []string{"dr1_data_keyboard_us.wad"})
	wantEqual(t, entriesOf(t, out, "dr1_data_keyboard_us.wad"), []string{"Dr1/data/us/keys.txt", system, items})
	wantEqual(t, sourcesAt(t, out), []string{"Entrée", "Quitter", "Clé"})
}

func TestAssets(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Danganronpa())
	tm.write("assets/fr/dr1_data_us.wad/Dr1/data/us/credits.txt", "replaced")
	tm.write("assets/fr/DR1_DATA_US.wad/Dr1/new.txt", "added")
	tm.write("assets/fr/dr1_data_us.wad/Thumbs.db", "clutter")
	tm.write("assets/fr/movie/op.ivf", "loose")
	for _, c := range [][2]string{{"--best", "dr1_data_us.wad"}, {"--override", "dr1_data_keyboard_us.wad"}} {
		out := tm.build(c[0])
		wantEqual(t, fileNames(t, out), []string{c[1], "movie/op.ivf"})
		wantEqual(t, run(t, "cat", filepath.Join(out, c[1]), "Dr1/data/us/credits.txt").stdout, "replaced")
		wantEqual(t, run(t, "cat", filepath.Join(out, c[1]), "Dr1/new.txt").stdout, "added")
	}

	tm.write("assets/fr/dr1_data.wad/x", "typo")
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "no archive dr1_data.wad")
	remove(t, tm.path("assets/fr/dr1_data.wad"))
	tm.write("assets/fr/dr1_data_us.wad/Dr1/data/us/script/04_ItemName.pak", string(sample.TextPAK("Other", "", "Another")))
	tm.translate(map[string]string{"Brass Key": "Clé"})
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "04_ItemName.pak: it replaces a whole archive")
}

func TestTranslationsFollowIntoAListing(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two", "three"))
	const name = "assets/fr/Script.pac/a.bin.vnasm"
	run(t, "disasm", filepath.Join(tm.game, "Script.pac/a.bin"), "-o", tm.path(name))
	tm.edit(name, `message(0, -1, "", "one")`, "message(0, -1, \"\", \"a mod\")\nmessage(0, -1, \"\", \"one\")")
	wantEqual(t, sourcesAt(t, tm.build()), []string{"a mod", "one", "two", "three"})
	tm.edit(name, `message(0, -1, "", "two")`, "")
	tm.translate(map[string]string{"one": "un", "two": "deux", "three": "trois"})
	out := temp(t, "out")
	testkit.WantText(t, tm.run("build", "-o", out).stderr, "lacks the source of 1 translation")
	wantEqual(t, sourcesAt(t, out), []string{"a mod", "un", "trois"})
	tm.edit(name, `"three")`, `"three"`)
	testkit.WantText(t, tm.fails("build", "-o", out), name+":")
}

func TestGameOfLooseFiles(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Game{"script/a.bin": narration("one"), "script/b.bin": narration("two")})
	tm.translate(map[string]string{"two": "deux"})
	wantEqual(t, fileNames(t, tm.build()), []string{"script/b.bin"})
	testkit.WantText(t, tm.fails("build", "--override", "-o", temp(t, "out")), "no archives")
}

func TestHiddenCopyIsTranslatedBySource(t *testing.T) {
	t.Parallel()
	const name = "Dr1/data/us/script/e00_000_000.lin"
	tm := newTeam(t, sample.Game{
		"dr1_data_us.wad":          sample.WAD(sample.Files{name: new(sample.Scene).Say(0, "Start\n").Bytes()}),
		"dr1_data_keyboard_us.wad": sample.WAD(sample.Files{name: new(sample.Scene).Say(0, "Click\n").Say(0, "Start\n").Bytes()}),
	})
	tm.translate(map[string]string{"Start\n": "Début"})
	wantEqual(t, sourcesAt(t, filepath.Join(tm.build(), "dr1_data_us.wad")), []string{"Début\n"})
}

func TestBuildTellsOfWhatItDidNotTake(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, skyGame("one")), folder(t, sample.Files{"Update.pac": {1}})
	tm.write("assets/Script.pac/a.txt", "no language")
	testkit.WantText(t, tm.run("build", "-o", out).stderr, "Update.pac is no part of this build", "move it into assets/fr")
	po := tm.read("text/fr/a.bin.po")
	tm.write("text/fr/a.bin.po", po+"\n"+po[strings.Index(po, "msgctxt"):])
	testkit.WantText(t, tm.fails("build", "-o", out), "a.bin.po:")
}

func TestBuildRemovesOnlyWhatItAdded(t *testing.T) {
	t.Parallel()
	tm, out := newTeam(t, skyGame("one")), folder(t, skyGame("one"))
	tm.translate(map[string]string{"one": "un"})
	tm.write("assets/fr/movie/new/op.mpg", "film")
	tm.run("build", "-o", out)
	tm.translate(map[string]string{"one": "une"})
	tm.run("build", "-o", out)
	remove(t, tm.path("assets/fr/movie"))
	for range 2 {
		testkit.WantText(t, tm.run("build", "--override", "-o", out).stderr, "Script.pac is from an earlier build")
		wantEqual(t, fileNames(t, out), []string{"Script.pac", "Update.pac"})
	}
	wantAbsent(t, filepath.Join(out, "movie"))
}

func TestLooseAssetThatIsBeingTriedIsToldOf(t *testing.T) {
	t.Parallel()
	game := skyGame("one")
	game["op.mpg"] = []byte("original")
	tm := newTeam(t, game)
	tm.write("assets/fr/op.mpg", "first cut")
	wantEqual(t, tm.run("build", "-o", temp(t, "out")).stderr, "")
	testkit.WriteFile(t, filepath.Join(tm.game, "op.mpg"), "first cut")
	for _, film := range []string{"first cut", "second cut"} {
		tm.write("assets/fr/op.mpg", film)
		testkit.WantText(t, tm.run("build", "-o", temp(t, "out")).stderr, "op.mpg seems to be a copy")
	}
}
