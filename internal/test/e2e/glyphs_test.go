package e2e

import (
	"bytes"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/fontpak"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

const (
	fontPath = "Dr1/data/us/font/font.pak"
	mapLine  = "Press %CTRL_MAP% to open the map.\n"
)

func (tm team) useFont() {
	tm.write("my.ttf", string(goregular.TTF))
	tm.set(`font = "my.ttf"`)
}

func fontsIn(t testing.TB, wad string) []*font.Font {
	t.Helper()
	fonts, err := fontpak.Parse([]byte(run(t, "cat", wad, fontPath).stdout))
	testkit.Must(t, err)
	return fonts
}

func TestCheckNamesMissingGlyphsWithNoGame(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures()).clone()
	tm.translate(map[string]string{"Brass Key": "Cle\u0301", "Pocket Watch": "Łuk", "Look\n": "字"})
	out := tm.fails("check")
	testkit.WantText(t, out, `04_ItemName.pak.po:`, `lacks "Ł" (U+0141) (it has the look-alike "L" (U+004C))`, "U+5B57", "2 errors")
	tm.useFont()
	testkit.WantText(t, tm.fails("check"), "my.ttf cannot supply", "1 error")
	remove(t, tm.path("my.ttf"))
	wantEqual(t, tm.findings(0), []string{"warning font"})
}

func TestBuildAddsExactlyTheGlyphsThatShip(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	tm.useFont()
	tm.translate(map[string]string{"Brass Key": "Clé"})
	wantEqual(t, run(t, "cat", filepath.Join(tm.build(), "dr1_data_us.wad"), fontPath).stdout, string(sample.FontPAK()))

	tm.translate(map[string]string{"Pocket Watch": "Żółw œ", "Leave\n": "ü"})
	tm.edit("text/fr/Dr1/data/us/script/e01_001_000.lin.po", `msgctxt "Dr1/data/us/script/e01_001_000.lin#4"`, "#, fuzzy\n"+`msgctxt "Dr1/data/us/script/e01_001_000.lin#4"`)
	tm.edit("vnkit.toml", `# "œ"`, `"œ"`)
	before := fontsIn(t, filepath.Join(tm.game, "dr1_data_us.wad"))
	for _, wad := range []string{filepath.Join(tm.build(), "dr1_data_us.wad"), filepath.Join(tm.build("--override"), "dr1_data_keyboard_us.wad")} {
		for i, after := range fontsIn(t, wad) {
			wantEqual(t, string(before[i].Lacks(after.Chars())), "łŻ")
		}
	}
}

func TestTextThatAListingAddsGetsItsGlyphs(t *testing.T) {
	t.Parallel()
	const script = "dr1_data_us.wad/Dr1/data/us/script/e01_001_000.lin"
	tm, name := newTeam(t, sample.DanganronpaWithPictures()), "assets/fr/"+script+".vnasm"
	run(t, "disasm", filepath.Join(tm.game, script), "-o", tm.path(name))
	tm.edit(name, "Leave", "Żegnaj")
	testkit.WantText(t, tm.run("build", "-o", temp(t, "out")).stderr, name, `"Ż", which the font lacks`)
	tm.useFont()
	wantEqual(t, string(fontsIn(t, filepath.Join(tm.build(), "dr1_data_us.wad"))[0].Lacks([]rune("Żł"))), "ł")
	remove(t, tm.path("my.ttf"))
	testkit.WantText(t, tm.fails("build", "-o", temp(t, "out")), "my.ttf", "remove the setting")
}

func TestWrappingGoesByPixels(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	tm.useFont()
	lines := func(target string) []string {
		tm.translate(map[string]string{mapLine: "%CTRL_MAP% " + target})
		return strings.Split(strings.TrimSpace(sourcesAt(t, filepath.Join(tm.build(), "dr1_data_us.wad/Dr1/data/us/script/script_pak_e02.pak/0000"))[0]), "\n")
	}
	wantEqual(t, len(lines(strings.Repeat("il ", 25)+"i")), 1)
	wide := lines(strings.Repeat("ЖШ ", 16))
	wantEqual(t, len(wide), 2)

	// The widths that the lock predicted are those of the font that ships.
	shipped, width := fontsIn(t, filepath.Join(tm.build(), "dr1_data_us.wad"))[0].Metrics().Widths(), 0
	for _, r := range strings.Replace(wide[0], "%CTRL_MAP%", "00", 1) {
		width += shipped[r]
	}
	if next := shipped[' '] + shipped['Ж'] + shipped['Ш']; width > 780 || width+next <= 780 {
		t.Errorf("the first line is %d pixels wide, and the next word %d", width, next)
	}
}

func TestFontInAssetsIsTheOneThatCounts(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	tm.translate(map[string]string{"Brass Key": "Clè"})
	wantEqual(t, tm.findings(1), []string{"error glyph"})
	run(t, "font", "add", filepath.Join(tm.game, "dr1_data_us.wad", fontPath), tempFile(t, "a.ttf", goregular.TTF), "--chars", "è",
		"-o", tm.path("assets/fr/dr1_data_us.wad/"+fontPath))

	wantEqual(t, tm.clone().findings(0), nil)
	tm.useFont()
	tm.translate(map[string]string{"Pocket Watch": "ç"})
	wantEqual(t, string(fontsIn(t, filepath.Join(tm.build(), "dr1_data_us.wad"))[1].Lacks([]rune("èçñ"))), "ñ")
}

func TestPreview(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.DanganronpaWithPictures())
	draw := func(tm team, args ...string) ([]byte, string) {
		out := temp(t, "a.png")
		printed := tm.run(append([]string{"preview", "-o", out}, args...)...).stdout
		_, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, out)))
		testkit.Must(t, err)
		return testkit.ReadFile(t, out), printed
	}

	source, _ := draw(tm, "e01_001_000.lin#0")
	approximate, _ := draw(tm.clone(), "Dr1/data/us/script/e01_001_000.lin#0")
	long, printed := draw(tm, "e01_001_000.lin#0", "--text", strings.Repeat("long ", 50))
	testkit.WantText(t, printed, "the box has 2")
	if bytes.Equal(source, approximate) || bytes.Equal(source, long) {
		t.Error("two previews that should differ are the same")
	}

	_, printed = draw(newTeam(t, sample.NeXAS()), "harbour.bin#26")
	testkit.WantText(t, printed, "drew harbour.bin#26")
	testkit.WantText(t, tm.fails("preview", "e01_001_000.lin#99", "-o", temp(t, "a.png")), "no line with the id")
}
