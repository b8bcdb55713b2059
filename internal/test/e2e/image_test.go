package e2e

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/tool/inspect"
)

func blackPNG(t testing.TB, width, height int) []byte {
	var out bytes.Buffer
	testkit.Must(t, png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height))))
	return out.Bytes()
}

func pictureWAD(t testing.TB) []byte {
	plate := sample.Texture()
	return sample.WAD(sample.Files{
		"cg/Plate.TGA": plate, "cg/twin.tga": plate, "cg/twin.png": blackPNG(t, 1, 1),
		"cg/menu.pak": sample.PAK([]byte("LLFS"), sample.PAK(plate, plate)),
	})
}

func TestImagesLeaveAnArchiveAndComeBack(t *testing.T) {
	t.Parallel()
	wad, pictures, out := tempFile(t, "a.wad", pictureWAD(t)), temp(t, "png"), temp(t, "a.wad")
	run(t, "image", "export", wad, "-o", pictures)
	wantEqual(t, fileNames(t, pictures), []string{"cg/Plate.png", "cg/menu.pak/0001.pak/0000.png", "cg/menu.pak/0001.pak/0001.png", "cg/twin.tga.png"})
	testkit.WantText(t, fails(t, "image", "export", wad, "-o", pictures), "3 more", "--force")
	run(t, "image", "export", wad, "-o", pictures, "--force")
	run(t, "image", "import", wad, pictures, "-o", out)
	wantSameFile(t, wad, out)

	const member = "cg/menu.pak/0001.pak/0001"
	black := testkit.WriteFile(t, filepath.Join(pictures, member+".png"), blackPNG(t, 16, 4))
	result := run(t, "image", "import", wad, pictures, "-o", out, "--json")
	wantEqual(t, decode[texture.Tally](t, result.stdout), texture.Tally{Changed: 1, Unchanged: 3})
	testkit.WantText(t, result.stderr, "0001.png", "16x4", "256x64")
	wantEqual(t, decode[[]inspect.Description](t, run(t, "info", filepath.Join(out, member), "--json").stdout)[0].Counts["width"], 16)
	wantEqual(t, decode[[]inspect.Verdict](t, run(t, "verify", out, "--json").stdout)[0].Images, 4)

	one := temp(t, "one.tga")
	run(t, "image", "import", filepath.Join(wad, member), black, "-o", one)
	wantEqual(t, testkit.MagickPixels(t, "tga", testkit.ReadFile(t, one)), bytes.Repeat([]byte{0, 0, 0, 255}, 64))
	exits(t, 2, "image", "import", filepath.Join(wad, member), black, "-o", out)
	run(t, "image", "import", filepath.Join(wad, member), black, "-o", wad)
	wantSameFile(t, wad, out)
}

func TestImageImportListsEveryProblem(t *testing.T) {
	t.Parallel()
	black, out := blackPNG(t, 256, 64), temp(t, "a.wad")
	pictures := folder(t, sample.Files{"cg/plate.png": black, "cg/plate.tga.png": black, "cg/typo.png": black, "cg/menu.pak/0000.png": black, "cg/twin.tga.png": black[:60]})
	testkit.WantText(t, fails(t, "image", "import", tempFile(t, "a.wad", pictureWAD(t)), pictures, "-o", out), "keep one", "no image for cg/typo.png", "0000.sfl, which is no TGA", "cut short")
	wantAbsent(t, out)
}

func TestADamagedImageStopsAnExport(t *testing.T) {
	t.Parallel()
	dir, out := folder(t, sample.Files{"good.tga": sample.Texture(), "bad.tga": sample.Texture()[:2000]}), temp(t, "png")
	testkit.WantText(t, fails(t, "image", "export", dir, "-o", out), "bad.tga", "cut short", "--keep-going")
	wantAbsent(t, out)
	testkit.WantText(t, run(t, "image", "export", dir, "-o", out, "--keep-going").stderr, "bad.tga")
	wantEqual(t, fileNames(t, out), []string{"good.png"})
	testkit.WantText(t, fails(t, "verify", dir), "bad.tga", "cut short")
}

func TestBuildTakesPNGsForTextures(t *testing.T) {
	t.Parallel()
	game := sample.Danganronpa()
	game["dr1_data.wad"] = pictureWAD(t)
	tm := newTeam(t, game)
	wad := filepath.Join(tm.game, "dr1_data.wad")
	run(t, "image", "export", wad, "-o", tm.path("assets/fr/dr1_data.wad"))
	testkit.WantText(t, tm.run("build", "-o", temp(t, "out"), "--json").stdout, `"files": []`)

	black := string(blackPNG(t, 256, 64))
	for _, name := range []string{"Plate.png", "twin.png", "menu.pak/0001.pak/0000.png"} {
		tm.write("assets/fr/dr1_data.wad/cg/"+name, black)
	}
	built := filepath.Join(tm.build(), "dr1_data.wad")
	wantEqual(t, run(t, "diff", "-R", wad, built).stdout, "changed  cg/menu.pak/0001.pak/0000.tga\nchanged  cg/Plate.TGA\nchanged  cg/twin.png\n")
	wantEqual(t, run(t, "cat", built, "cg/twin.png").stdout, black)
	testkit.WantText(t, run(t, "info", filepath.Join(built, "cg/plate.tga")).stdout, "32-bit palette")

	tm.write("assets/fr/dr1_data.wad/cg/plaet.png", black)
	testkit.WantText(t, tm.run("build", "-o", temp(t, "out")).stderr, "plaet.png: it matches no TGA")
}

func TestInfoKnowsAGlyphTable(t *testing.T) {
	t.Parallel()
	table := testkit.Hex("74467053 04000000 01000000 22000000 01000000 20000000 49000000 01000000  0000  0000 0000 0000 0700 2700 000000000000")
	d := decode[[]inspect.Description](t, run(t, "info", tempFile(t, "table", table), "--json").stdout)[0]
	wantEqual(t, d.Format, "drfont")
	wantEqual(t, d.Counts["glyphs"], 1)
}

func TestUpdateDoesNotTakeEditableFormsForTheGames(t *testing.T) {
	t.Parallel()
	wad, black := tempFile(t, "a.wad", pictureWAD(t)), blackPNG(t, 256, 64)
	testkit.WantText(t, fails(t, "update", wad, folder(t, sample.Files{"cg/menu.pak/0001.pak/0000.png": black})), "image import")
	wantEqual(t, testkit.ReadFile(t, wad), pictureWAD(t))
	testkit.WantText(t, run(t, "update", wad, folder(t, sample.Files{"cg/plate.png": black, "a.lin.vnasm": {}})).stderr, "image import", "vnkit asm")
}
