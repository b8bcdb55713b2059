package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// builtEntry returns a file from an archive of a build.
func builtEntry(t *testing.T, archive, name string) []byte {
	dir := temp(t, "extracted")
	run(t, "extract", archive, "-o", dir)
	return testkit.ReadFile(t, dir, name)
}

func TestVersion1ProjectGainsBattleData(t *testing.T) {
	t.Parallel()
	tm := version1Team(t, "battle")
	wantEqual(t, tm.findings(0), nil)
	wantEqual(t, fileNames(t, tm.build("--game-dir", tm.game)), []string{"Script.pac"})
	wantAbsent(t, filepath.Join(tm.build("--pseudo"), "Battle.pac"))

	tm.run("sync")
	tm.translate(map[string]string{
		"いかり":         strings.Repeat("a", 33),
		"汽笛":          strings.Repeat("b", 32),
		"網":           "Two@nrows",
		"網を広げます。":     strings.Repeat("c", 306),
		"重いいかりを投げます。": strings.Repeat("d", 255),
		"防波堤":         "La digue",
	})
	wantEqual(t, tm.clone().findings(0), []string{"warning limit", "warning limit", "warning limit"})

	built := filepath.Join(tm.build(), "Battle.pac")
	run(t, "verify", built)
	testkit.WantText(t, strings.Join(sourcesAt(t, built), "|"), "灯台の下|La digue", strings.Repeat("d", 255)+"|"+strings.Repeat("b", 32))
}

func TestVersion1ProjectGainsHangmanAndLocalization(t *testing.T) {
	t.Parallel()
	const wad, puzzle = "dr1_data_us.wad", "Dr1/data/us/bin/anagram_01.dat"
	const header = "d007 0000 0100 0100 0200 0300 0400 0500 0600"
	tm := version1Team(t, "hangman")
	wantEqual(t, tm.findings(0), nil)
	wantEqual(t, builtEntry(t, filepath.Join(tm.build("--game-dir", tm.game), wad), puzzle), builtEntry(t, filepath.Join(tm.game, wad), puzzle))

	// CLOCK is translated as HORLOGE. The puzzle of LAMP has another layout.
	tm.run("sync")
	wantEqual(t, tm.clone().findings(0), []string{"warning limit"})
	testkit.WantText(t, tm.run("check").stdout, "keep its 4 letters")

	tm.translate(map[string]string{"Full screen": "Plein écran"})
	built := tm.build()
	wantEqual(t, builtEntry(t, filepath.Join(built, wad), puzzle), testkit.Hex("b400 0700"+header+`
		0100 0000 0000 0100 0000 0000 0100
		0100 0000 0000 0000 0000 0000 0000
		0000 0000 0000 0000 0000 0000 0000`))
	testkit.WantText(t, string(testkit.ReadFile(t, built, "dr_localization.bin")), "\x0d\x00\x00\x00\x0e\x00\x00\x00\x19\x00\x00\x00Plein écran\x00\x00Café mode\x00")

	const hints = "(1 3 5) (1) ()"
	tm.translate(map[string]string{hints: "(2) () (7)"})
	wantEqual(t, builtEntry(t, filepath.Join(tm.build(), wad), puzzle), testkit.Hex("b400 0700"+header+`
		0000 0100 0000 0000 0000 0000 0000
		0000 0000 0000 0000 0000 0000 0000
		0000 0000 0000 0000 0000 0000 0100`))

	tm.translate(map[string]string{hints: "(8) () ()"})
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "build")), "anagram_01.dat#hints", "letter 8, but the answer has 7")
	tm.translate(map[string]string{hints: "the first letter"})
	testkit.WantText(t, tm.clone().fails("check"), "3 pairs of brackets")
}

func TestOtherFilesNamedAsBattleDataArePassedOver(t *testing.T) {
	t.Parallel()
	game := skyGame("One line")
	game["Graphic.pac"] = skyPAC(sample.Files{"MapGroup.grp": []byte("GR3 picture"), "sky.grp": []byte("GR3"), "new.mek": make([]byte, 200)})
	wantEqual(t, len(newTeam(t, game).rows()), 1)
}

func TestRealMechsGoThroughACatalog(t *testing.T) {
	t.Parallel()
	original := testkit.Corpus(t, "nexas-data", "heart", "sou.mek")
	rows := temp(t, "rows.po")
	run(t, "text", "export", original, "-o", rows)
	edited := strings.ReplaceAll(string(testkit.ReadFile(t, rows)), "\"\nmsgstr \"\"\n\n", "\"\nmsgstr \"A longer name than any before\"\n\n")

	out := temp(t, "sou.mek")
	run(t, "text", "import", original, tempFile(t, "rows.po", edited), "-o", out)
	run(t, "verify", out)
	wantEqual(t, sourcesAt(t, out)[200], "A longer name than any before")

	cut := folder(t, sample.Files{"whole.mek": testkit.ReadFile(t, out), "cut.mek": testkit.ReadFile(t, out)[:5000]})
	testkit.WantText(t, fails(t, "verify", cut), "cut.mek", "cut short")
}
