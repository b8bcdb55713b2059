package e2e

import (
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/coverage"
)

func TestCoverageOfAGameAndOfItsProject(t *testing.T) {
	t.Parallel()
	files := sample.NeXAS()
	files["game.exe"] = []byte("MZ\x00\x00Could not save\nthe game to disk\x1b[2J\x00")
	files["menu.xyz"] = []byte(sample.ShiftJIS("灯台の明かりが、今夜は見えない。"))
	files["op.mpg"] = nil
	dir := folder(t, files)

	printed := run(t, "coverage", dir).stdout
	testkit.WantText(t, printed, "1 file (.xyz): not explained", "menu.xyz at 0x0, Shift-JIS: 灯台の明かりが、今夜は見えない。",
		`game.exe at 0x4, ASCII: Could not save\nthe game to disk`, "1 movie (.mpg)")
	if strings.Contains(printed, "\x1b") {
		t.Errorf("an escape reaches the terminal: %q", printed)
	}

	report := decode[coverage.Report](t, run(t, "coverage", dir, "--json").stdout)
	wantEqual(t, report.Kinds[0].Text[0].Samples[0].File, "menu.xyz")
	testkit.WantText(t, exits(t, 2, "coverage", dir, "--samples", "-1").stderr, "from 0 to")

	project := temp(t, "project")
	run(t, "init", dir, project, "--lang", "en")
	wantEqual(t, run(t, "-C", project, "coverage").stdout, printed)
	testkit.WantText(t, exits(t, 2, "-C", project, "coverage", "--game", "dr1").stderr, "GAME_DIR")
}
