package e2e

import (
	"bytes"
	"image/png"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/fonts"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

func TestFontShow(t *testing.T) {
	t.Parallel()
	pak, sheet := tempFile(t, "font.pak", sample.FontPAK()), temp(t, "sheet.png")
	testkit.WantText(t, run(t, "font", "show", pak, "--text", "e\u0301te\u0302 ж", "-o", sheet).stdout,
		"dialogue font: 99 glyphs, 39 pixels high", "large font", "Latin-1 Supplement", "àéó", `missing: "ê" (U+00EA); the font has "e"`, `"ж"`)
	_, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, sheet)))
	testkit.Must(t, err)

	table := tempFile(t, "table", run(t, "cat", pak, "0001").stdout)
	wantEqual(t, decode[[]font.Summary](t, run(t, "font", "show", table, "--json").stdout)[0].Glyphs, 99)
	testkit.WantText(t, fails(t, "font", "show", table, "-o", sheet), "nothing to draw")
	testkit.WantText(t, fails(t, "font", "show", t.TempDir()), "no font.pak")
	testkit.WantText(t, fails(t, "font", "show", tempFile(t, "x.txt", "words")), "x.txt", "neither")
	exits(t, 2, "font", "show", pak, "-o", pak)
}

func TestFontAddKeepsTheKindOfPath(t *testing.T) {
	t.Parallel()
	const inner = "Dr1/data/us/font/font.pak"
	ttf := tempFile(t, "go.ttf", goregular.TTF)
	game := folder(t, sample.Files{"dr1_data_us.wad": sample.WAD(sample.Files{inner: sample.FontPAK(), "Dr1/data/jp/font/font.pak": sample.FontPAK()})})
	wad, pak := filepath.Join(game, "dr1_data_us.wad"), temp(t, "font.pak")
	run(t, "font", "add", wad+"/"+inner, ttf, "--chars", "ж", "-o", pak)
	for path, below := range map[string]string{game: "/dr1_data_us.wad", wad: ""} {
		out := temp(t, filepath.Base(path))
		testkit.WantText(t, run(t, "font", "add", path, ttf, "--chars", "aж", "-o", out).stdout, "large font gained 1 glyph: ж")
		wantSameFile(t, tempFile(t, "font.pak", run(t, "cat", out+below, inner).stdout), pak)
	}
	testkit.WantText(t, run(t, "font", "add", pak, ttf, "--chars", "жł", "-o", pak).stdout, "gained 1 glyph: ł")
	testkit.WantText(t, run(t, "font", "show", pak, "--text", "жł").stdout, "has every character")
}

func TestFontAddFromFiles(t *testing.T) {
	t.Parallel()
	pak, ttf := tempFile(t, "font.pak", sample.FontPAK()), tempFile(t, "go.ttf", goregular.TTF)
	for _, from := range []string{
		tempFile(t, "letters.txt", "\uFEFFe\u0302\r\nж\t\r\n"),
		catalogOf(t, "fr.po", []catalog.Row{{ID: "a#1", Source: "ł", Target: "<CLT 3>ê\nж<CLT>"}}),
	} {
		out := run(t, "font", "add", pak, ttf, "--from", from, "--chars", "ç", "--json", "-o", temp(t, "font.pak"))
		wantEqual(t, decode[[]fonts.Addition](t, out.stdout)[0].Added, "çêж")
	}

	out := temp(t, "font.pak")
	testkit.WantText(t, fails(t, "font", "add", pak, ttf, "--chars", "ê漢", "-o", out), "font.pak", "U+6F22")
	testkit.WantText(t, fails(t, "font", "add", pak, pak, "--chars", "ê", "-o", out), "not a TTF")
	exits(t, 2, "font", "add", pak, ttf, "-o", out)
	exits(t, 2, "font", "add", pak, ttf, "--chars", "ê", "-o", ttf)
	wantAbsent(t, out)
}
