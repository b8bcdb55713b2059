package e2e

import (
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/fonts"
	"github.com/vnkit/vnkit/internal/tool/inspect"
)

func TestFntCommands(t *testing.T) {
	t.Parallel()
	game, out := folder(t, sample.NeXASWithFonts()), temp(t, "System.pac")
	pac, ttf := filepath.Join(game, "System.pac"), tempFile(t, "go.ttf", goregular.TTF)
	table := tempFile(t, "letters.tbl", "\ufeffa1=é\r\n\r\n989F=们\r\n")

	testkit.WantText(t, fails(t, "font", "add", pac, ttf, "--chars", "é", "-o", out), `"é"`, "--table")
	testkit.WantText(t, fails(t, "font", "add", pac, ttf, "--table", table, "-o", out), `no glyph for "们"`)
	wantAbsent(t, out)

	added := run(t, "font", "add", pac, ttf, testkit.Installed(t, testkit.NotoCJK), "--table", table, "-o", out, "--json")
	wantEqual(t, decode[[]fonts.Addition](t, added.stdout), []fonts.Addition{
		{Font: "font Font01.fnt", Added: "é们"},
		{Font: "font System24B.fnt", Added: "é们"},
		{Font: "font System28.fnt", Added: "é们"},
		{Font: "font SystemAscii.fnt", LeftOut: "é们"},
	})

	testkit.WantText(t, run(t, "font", "show", game, "--text", "é", "-o", temp(t, "sheet.png")).stdout, "System28.fnt", `missing: "é"`)
	testkit.WantText(t, run(t, "font", "show", out+"/System28.fnt", "--table", table, "--text", "é们").stdout, "has every character")
	testkit.WantText(t, run(t, "info", out+"/System28.fnt").stdout, "nexasfnt", "0x0103")
	wantEqual(t, decode[[]inspect.Verdict](t, run(t, "verify", out, "--json").stdout)[0].Images, 4)

	whole := sample.NeXASFonts()["Font01.fnt"]
	testkit.WantText(t, exits(t, 1, "verify", tempFile(t, "cut.fnt", whole[:len(whole)-1])).stderr, "cut short")
}
