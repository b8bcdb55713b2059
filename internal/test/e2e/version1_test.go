package e2e

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// version1Team copies a project that version 1 made, and unpacks its game. The
// files in testdata/v1 must never be made anew.
func version1Team(t *testing.T, name string) team { return storedTeam(t, "v1", name) }

func storedTeam(t *testing.T, version, name string) team {
	stored := filepath.Join("testdata", version, name)
	game, err := zip.OpenReader(stored + "-game.zip")
	testkit.Must(t, err)
	defer game.Close()
	tm := team{t, t.TempDir(), testkit.WriteTree(t, testkit.ReadTree(t, stored))}
	testkit.Must(t, os.CopyFS(tm.game, game))
	return tm
}

type version1Progress struct {
	Language                        string
	Lines, Translated, Fuzzy, Words int
}

func (tm team) wantProgress(want version1Progress) {
	tm.Helper()
	wantEqual(tm, decode[[]version1Progress](tm, tm.run("status", "--json", "--lang", want.Language).stdout), []version1Progress{want})
}

func TestVersion1DanganronpaProject(t *testing.T) {
	t.Parallel()
	tm := version1Team(t, "danganronpa")
	tm.write("Go-Regular.ttf", string(goregular.TTF))
	tm.wantProgress(version1Progress{"fr", 9, 8, 0, 36})
	wantEqual(t, tm.findings(0), []string{"warning glossary", "warning conflict"})

	// With no game at hand, only the lock's widths can tell these two apart.
	tm.edit("text/fr/Dr1/data/us/script/e01_001_000.lin.po", "Je devrais regarder derrière", strings.Repeat("i", 70))
	tm.edit("text/fr/Dr1/data/us/script/script_pak_e02.pak/0000.po", "Appuyez", strings.Repeat("W", 30))
	var tooWide []string
	for _, f := range decode[[]struct{ ID, Rule string }](t, exits(t, 1, tm.in("check", "--json")...).stdout) {
		if f.Rule == "width" {
			tooWide = append(tooWide, f.ID)
		}
	}
	wantEqual(t, tooWide, []string{"Dr1/data/us/script/script_pak_e02.pak/0000#0"})
}

func TestVersion1SheetImportsAndBuilds(t *testing.T) {
	t.Parallel()
	tm := version1Team(t, "danganronpa")
	tm.write("Go-Regular.ttf", string(goregular.TTF))
	// The sheet changes the first two lines. Its "Regarder" is stale, which only its base tells.
	tm.run("import", filepath.Join("testdata", "v1", "danganronpa.csv"))
	tm.run("sync", tm.game)
	wantEqual(t, tm.findings(0), []string{"warning glossary", "warning glossary", "warning conflict"})

	built := tm.build()
	wantEqual(t, sourcesAt(t, built), []string{
		"Appuyez sur une touche", "Clef de laiton", "Montre de ma soeur",
		"Il fait plus froid dans cette salle de lecture que ce matin,\net la lampe est éteinte.\n",
		"Quelqu'un a déplacé la <CLT 3>clé en laiton<CLT>.\n",
		"<CLT 4>Je devrais regarder derrière l'horloge.\n<CLT>",
		"Observer\n", "Sortir\n", "Appuyez sur %CTRL_MAP% pour ouvrir la carte.\n",
	})
	const wad = "dr1_data_us.wad"
	testkit.WantText(t, run(t, "diff", "-R", filepath.Join(tm.game, wad), filepath.Join(built, wad)).stdout,
		"name_plates.pak/0000.tga", "font.pak/0001.glyphs")
}

func TestVersion1NeXASProject(t *testing.T) {
	t.Parallel()
	tm := version1Team(t, "nexas")
	for range 2 { // before and after a sync
		tm.wantProgress(version1Progress{"en", 13, 11, 1, 74})
		tm.wantProgress(version1Progress{"de", 13, 1, 0, 74})
		wantEqual(t, tm.run("check", "--json", "--lang", "en").stdout, "[]\n")
		tm.run("sync", tm.game)
	}
	testkit.WantText(t, tm.read("text/en/harbour.bin.po"), `#~ msgstr "See you tomorrow."`)

	built := tm.build("--lang", "en", "--override")
	wantEqual(t, fileNames(t, built), []string{"Config.pac", "Update2.pac"})
	wantEqual(t, sourcesAt(t, built, "--game", "baldr-sky-divex"), []string{
		"Caf\u0410 Lamp", // 0x8440, the code that the project gives to é
		"Oil Can",
		"Morning came to the harbour, though the@nfog was so thick that nobody there could@nhave sworn to it.",
		"Mina", `@v00010001"The lighthouse has gone dark!"`,
		"Roku", `@v00020001"Let's go and see.@nThere's still time."`,
		"Climb the stairs", "Wait in the harbour", `"All right."`,
		"階段は長かった。", "「油が切れていただけだな」", `"All right."`, // untranslated, fuzzy, translated
	})
	wantEqual(t, sourcesAt(t, tm.build("--lang", "de"), "--game", "baldr-sky-divex")[1], "Muench")
}
