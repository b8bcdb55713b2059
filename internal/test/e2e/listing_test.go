package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestCorpusSurvivesListings(t *testing.T) {
	for name, count := range map[string]int{"divex": 102, "heart": 75, "dr1": 60, "dr2": 3, "dr2-psp": 154} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, listings, built := testkit.Corpus(t, name), temp(t, "listings"), temp(t, "built")
			run(t, "disasm", game, "-o", listings)
			run(t, "asm", listings, "-o", built)
			files := testkit.ReadTree(t, built)
			wantEqual(t, len(files), count)
			for path := range files {
				wantSameFile(t, filepath.Join(built, path), filepath.Join(game, path))
			}
		})
	}
}

func TestCorpusArchiveSurvivesListings(t *testing.T) {
	t.Parallel()
	pac := testkit.CorpusFiles(t, "divex-mod", ".pac")[0]
	listings, built, out := temp(t, "listings"), temp(t, "built"), temp(t, "out.pac")
	testkit.WantText(t, run(t, "disasm", pac, "-o", listings).stdout, "51 listings")
	run(t, "asm", listings, "-o", built)
	run(t, "update", pac, built, "-o", out)
	wantSameFile(t, out, pac)
}

func TestListingEditedInNotepad(t *testing.T) {
	t.Parallel()
	scene := new(sample.Scene).Say(15, "Hi").Bytes()
	wad := tempFile(t, "game.wad", sample.WAD(sample.Files{"a/e00.lin": scene, "a/x.pak": sample.PAK(scene, scene, scene)}))
	listings, built := temp(t, "listings"), temp(t, "built")
	run(t, "disasm", wad, "-o", listings)
	text := run(t, "disasm", wad+"/a/x.pak/0001").stdout
	text = strings.NewReplacer(`"Hi`, `"Ça va`, "\n", "\r\n").Replace(text)
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	testkit.Must(t, err)
	edited := testkit.WriteFile(t, filepath.Join(listings, "a", "x.pak", "0001.lin.vnasm"), saved)

	testkit.WantText(t, fails(t, "disasm", wad, "-o", listings), "0001.lin.vnasm", "--force")
	run(t, "asm", listings, "-o", built)
	run(t, "update", wad, built)
	testkit.WantText(t, run(t, "grep", "Ça va", wad).stdout, "x.pak/0001", "Monokuma")
	run(t, "disasm", wad, "-o", listings, "--force")
	testkit.WantText(t, string(testkit.ReadFile(t, edited)), `show "Ça va`)
}

func TestListingsLoseNothing(t *testing.T) {
	t.Parallel()
	data := sample.ForceScript(sample.ForceText("Hi", 2))
	dir := folder(t, sample.Files{"a.bin": data, "b.bin": data})
	bin, listings, built := filepath.Join(dir, "a.bin"), temp(t, "listings"), temp(t, "built")
	exits(t, 2, "disasm", bin, "-o", bin, "--force")
	exits(t, 2, "disasm", dir)
	run(t, "disasm", dir, "-o", listings)
	run(t, "disasm", dir, "-o", listings) // nothing was edited
	one := filepath.Join(listings, "a.bin.vnasm")
	exits(t, 2, "asm", one, "-o", one)
	testkit.WantText(t, fails(t, "asm", bin, "-o", built), "not a listing")

	testkit.WriteFile(t, one, strings.Replace(string(testkit.ReadFile(t, one)), "Hi", "Hello", 1))
	testkit.WantText(t, fails(t, "asm", listings, "-o", built), "a.bin.vnasm:", "vnkit analyze")
	wantAbsent(t, built)
	wantEqual(t, testkit.ReadFile(t, bin), data)

	run(t, "asm", listings, "-o", built, "--game", tempFile(t, "p.toml", "extends = \"baldr-force\"\njumps.table = \"none\"\n"))
	wantEqual(t, testkit.ReadFile(t, built, "a.bin"), sample.ForceScript(sample.ForceText("Hello", 2)))
}

func TestListingsBesideTheirScripts(t *testing.T) {
	t.Parallel()
	data := new(sample.Scene).Say(15, "Hi").Bytes()
	dir := folder(t, sample.Files{"a.lin": data})
	run(t, "disasm", dir, "-o", dir)
	testkit.Must(t, os.Remove(filepath.Join(dir, "a.lin")))
	run(t, "asm", dir, "-o", dir)
	wantEqual(t, testkit.ReadFile(t, dir, "a.lin"), data)
}
