package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestInitReadsWhatTheEngineWould(t *testing.T) {
	t.Parallel()
	game := folder(t, sample.Game{
		"Script.pac":        skyPAC(sample.Files{"a.bin": narration("base"), "b.bin": narration("only")}),
		"Update.pac":        skyPAC(sample.Files{"A.bin": narration("first update")}),
		"Update2.pac":       skyPAC(sample.Files{"a.bin": narration("second update"), "x.spm": {1}}),
		"Script - Copy.pac": skyPAC(sample.Files{"b.bin": narration("spare")}),
		"old/Script.pac":    skyPAC(sample.Files{"c.bin": narration("spare")}),
		"op.mpg":            {0},
	})

	before, tm := testkit.ReadTree(t, game), team{t, game, temp(t, "p")}
	out := run(t, "init", game, tm.dir, "--lang", "fr")
	testkit.WantText(t, out.stdout, "baldr-sky-divex", "1 movie", "executable", "1 .spm", "Script - Copy.pac: it seems to be a copy", "old/Script.pac")
	wantEqual(t, summary(tm.rows()), []string{"dialogue||only", "dialogue||second update"})
	wantEqual(t, fileNames(t, tm.path("text")), []string{"fr/a.bin.po", "fr/b.bin.po", "fr/names.po"})
	wantEqual(t, testkit.ReadTree(t, game), before)
}

func TestInitPassesOverABrokenLinkUnlessItIsAnArchive(t *testing.T) {
	t.Parallel()
	game := folder(t, skyGame("one"))
	if err := os.Symlink("gone", filepath.Join(game, "libsteam.so")); err != nil {
		t.Skip(err)
	}
	run(t, "init", game, temp(t, "p"), "--lang", "fr")
	testkit.Must(t, os.Symlink("gone", filepath.Join(game, "Update.pac")))
	testkit.WantText(t, fails(t, "init", game, temp(t, "p"), "--lang", "fr"), "Update.pac")
}

func TestInitTakesOneLanguageOfDanganronpa(t *testing.T) {
	t.Parallel()
	game := sample.Danganronpa()
	game["dr1_data_jp.wad"] = sample.WAD(sample.Files{"Dr1/data/jp/script/a.pak": sample.TextPAK("鍵")})
	if rows := strings.Join(summary(newTeam(t, game).rows()), "\n"); strings.Contains(rows, "鍵") || !strings.Contains(rows, "Brass Key") {
		t.Errorf("the English project has:\n%s", rows)
	}
	wantEqual(t, summary(newTeam(t, game, "--source-lang", "jp").rows()), []string{"text||鍵"})
	testkit.WantText(t, fails(t, "init", folder(t, game), temp(t, "p"), "--lang", "fr", "--source-lang", "ch"), "jp, us")
}

func TestInitRefusesAndLeavesNothing(t *testing.T) {
	t.Parallel()
	tm, dir := newTeam(t, sample.NeXAS()), temp(t, "p")
	testkit.WantText(t, fails(t, "init", tm.game, tm.dir, "--lang", "de"), "a project already")
	testkit.WantText(t, fails(t, "init", tm.game, filepath.Join(tm.game, "p"), "--lang", "fr"), "in the game's folder")
	testkit.WantText(t, fails(t, "init", t.TempDir(), dir, "--lang", "fr"), "none is a known script")
	testkit.WantText(t, exits(t, 2, "init", tm.game, dir, "--lang", "../x").stderr, "not a language tag")
	cut := sample.NeXAS()
	cut["Config.pac"] = cut["Config.pac"][:40]
	testkit.WantText(t, fails(t, "init", folder(t, cut), dir, "--lang", "fr"), "Config.pac", "--keep-going")
	wantAbsent(t, dir)
}

func TestProjectFilesPassMsgfmt(t *testing.T) {
	t.Parallel()
	msgfmt, tm := testkit.Program(t, "msgfmt"), newTeam(t, sample.Danganronpa())
	tm.translate(map[string]string{"Look\n": "Voir", "Brass Key": "Clé\n"})
	for _, name := range fileNames(t, tm.path("text")) {
		if out, err := exec.Command(msgfmt, "-c", "-o", os.DevNull, tm.path("text/"+name)).CombinedOutput(); err != nil {
			t.Errorf("%s: %s", name, out)
		}
	}
}

func TestATranslatorNeedsNoGame(t *testing.T) {
	t.Parallel()
	lead := newTeam(t, sample.Force())
	tm := lead.clone()
	tm.translate(map[string]string{"@v900003「ただいま戻りました」": "@v900003I have come back at long last, friends."})
	testkit.WantText(t, tm.fails("check"), "text/fr/landing.bin.po:", "grow")
	status := decode[[]project.Status](t, tm.run("status", "--json").stdout)[0]
	wantEqual(t, status.Progress, project.Progress{Lines: 4, Translated: 1, Untranslated: 3, Words: 53, TranslatedWords: 9})
	tm.edit("vnkit.toml", "grow = false", "grow = true")
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "--game-dir")
	tm.build("--game-dir", lead.game)
	wantEqual(t, sourcesAt(t, tm.build())[0], "@v900003I have come back at long last, friends.")
}

func TestProjectIsFoundUpwards(t *testing.T) {
	tm := newTeam(t, sample.NeXAS())
	t.Chdir(tm.path("text/fr"))
	testkit.WantText(t, run(t, "status").stdout, "0/12", "harbour.bin", "░")
	t.Chdir(tm.game)
	testkit.WantText(t, fails(t, "status"), "vnkit init")
}

func TestCheckGoesOnPastABrokenFile(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.NeXAS())
	tm.translate(map[string]string{"港で待つ": "Attendre à quai"})
	tm.edit("text/fr/harbour.bin.po", "霧の港に", "港に")
	tm.edit("text/fr/灯台.bin.po", `msgstr ""`, "<<<<<<< HEAD")
	remove(t, tm.path("text/fr/Items.dat.po"))
	tm.write("text/fr/harbour - Copy.po", tm.read("text/fr/harbour.bin.po"))
	testkit.WantText(t, tm.fails("check"), "Items.dat.po:1: error: this is missing", "Copy.po:1: warning", "no line of the game", "U+00E0", "灯台.bin.po:2: error")
}

func TestCheckSeesAnUpdatedGame(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one", "two"))
	tm.translate(map[string]string{"one": "un", "two": "deux"})
	testkit.Must(t, skyGame("one", "two or three").Write(tm.game))
	wantEqual(t, tm.findings(1), []string{"error source", "warning game"})
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "Script.pac is not the file", "vnkit sync")
}

func TestSettingsForOneLanguage(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.edit("vnkit.toml", `["fr"]`, `["fr", "zh"]`)
	tm.edit("vnkit.toml", "[characters]", "[language.zh]\ntarget_encoding = \"gbk\"\n[characters]\n\"œ\" = \"oe\"\n\"é\" = 0x8440")
	testkit.WantText(t, tm.fails("status"), "vnkit sync")
	tm.run("sync")
	tm.edit("text/fr/a.bin.po", "\"one\"\nmsgstr \"\"", "\"one\"\nmsgstr \"œuf é\"")
	tm.edit("text/zh/a.bin.po", "\"one\"\nmsgstr \"\"", "\"one\"\nmsgstr \"这个\"")
	testkit.WantText(t, exits(t, 2, tm.in("build", "-o", temp(t, "out"))...).stderr, "--lang")
	wantEqual(t, sourcesAt(t, tm.build("--lang", "fr")), []string{"oeuf А"})
	wantEqual(t, sourcesAt(t, tm.build("--lang", "ZH"), "--encoding", "gbk"), []string{"这个"})
}

func TestTableEncodesTranslations(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("one"))
	tm.write("tbl.txt", "889F=é\n88A0=t\n")
	tm.set(`table = "tbl.txt"`)
	tm.translate(map[string]string{"one": "été"})
	wantEqual(t, sourcesAt(t, tm.build()), []string{"亜唖亜"})
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, old, new, want string }{
		{"vnkit.toml", "enabled", "enabeld", `"wrap.enabeld" is not a known setting`},
		{"vnkit.toml", "enabled = true", `enabled = "yes"`, "takes true or false"},
		{"vnkit.toml", "[characters]", "[characters]\ngrow = true", "move its line above"},
		{"vnkit.toml", "version = 1", "version = 2\nnovel = 1", "newer vnkit"},
		{"vnkit.toml", `["fr"]`, `["../fr"]`, "not a language tag"},
		{"vnkit.lock", `"version": 1`, `"version": 3`, "newer vnkit"},
		{"vnkit.lock", `"a.bin"`, `"../../../a"`, "outside the project"},
		{"vnkit.lock", `"files"`, "<<<<<<< HEAD", "is damaged"},
	} {
		tm := newTeam(t, skyGame("one"))
		tm.edit(c.file, c.old, c.new)
		testkit.WantText(t, tm.fails("check"), c.file, c.want)
	}
}

func TestOwnProfileTravelsWithTheProject(t *testing.T) {
	t.Parallel()
	profile := tempFile(t, "mine.toml", "extends = \"baldr-sky-divex\"\n[box]\nwidth = 10\nlines = 0\n")
	tm := newTeam(t, skyGame("one"), "--game", profile)
	remove(t, profile)
	tm.translate(map[string]string{"one": "un deux trois"})
	wantEqual(t, sourcesAt(t, tm.build()), []string{"un deux@ntrois"})
}

// corpusGame packs a corpus folder as its game would hold it.
func corpusGame(t testing.TB, name, archive string, flags ...string) string {
	game := t.TempDir()
	run(t, append([]string{"pack", testkit.Corpus(t, name), "-o", filepath.Join(game, archive)}, flags...)...)
	return game
}

func TestWholeFlowOnRealScripts(t *testing.T) {
	for _, c := range []struct{ corpus, archive, id, sheet string }{
		{"dr1", "dr1_data_us.wad", "dr1", "a.xlsx"},
		{"dr2-psp", "dr2_data_us.wad", "dr2", "a.csv"},
		{"divex", "Script.pac", "baldr-sky-divex", "a.xlsx"},
		{"heart", "Script.pac", "baldr-heart", "a.csv"},
	} {
		t.Run(c.corpus, func(t *testing.T) {
			t.Parallel()
			tm := team{t, corpusGame(t, c.corpus, c.archive, "--game", c.id), temp(t, "p")}
			wantEqual(t, decode[project.Found](t, run(t, "init", tm.game, tm.dir, "--lang", "fr", "--json").stdout).Game, c.id)
			run(t, "verify", tm.build("--pseudo"), tm.build("--pseudo", "--override"))

			sheet := temp(t, c.sheet)
			tm.run("export", "-o", sheet)
			rows, err := catalog.Read(sheet)
			testkit.Must(t, err)
			for i := range rows {
				rows[i].Target = rows[i].Source
			}
			tm.run("import", catalogOf(t, c.sheet, rows))
			tm.run("check")
			wantEqual(t, fileNames(t, tm.build()), nil)

			rows = tm.rows()
			edited := 0
			for edited = range rows {
				if rows[edited].Kind == "dialogue" && !strings.ContainsAny(rows[edited].Source, "@<%") {
					break
				}
			}
			rows[edited].Target = "Une ligne de nous."
			testkit.WantText(t, tm.run("import", catalogOf(t, c.sheet, rows)).stdout, "imported 1 line;")
			out := temp(t, "out")
			testkit.WantText(t, tm.run("build", "-o", out).stdout, "changed 1 line in 1 script")
			testkit.WantText(t, run(t, "grep", "-F", "Une ligne de nous.", out).stdout, rows[edited].ID+"\t")
			testkit.WantText(t, tm.run("sync").stdout, "wrote 0 files")
		})
	}
}
