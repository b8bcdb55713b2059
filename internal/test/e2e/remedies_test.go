package e2e

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// mayNameFlags are the folders of the fronts, and of the tests that drive them.
var mayNameFlags = []string{"internal/cli", "internal/web", "internal/demo", "internal/test"}

// exempt takes out another program's flag, and a comment that listings hold.
var exempt = strings.NewReplacer("msgconv --to-code", "", `# no code may move; see "vnkit asm --help"`, "")

func TestNoFlagOrCommandBelowTheFronts(t *testing.T) {
	t.Parallel()
	checked := 0
	visit := func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains(mayNameFlags, path) {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			checkLiterals(t, path)
			checked++
		}
		return err
	}

	for _, top := range []string{"format", "internal"} {
		testkit.Must(t, fs.WalkDir(os.DirFS(testkit.Root()), top, visit))
	}
	if checked == 0 {
		t.Error("no file was checked")
	}
}

func checkLiterals(t *testing.T, path string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, filepath.Join(testkit.Root(), path), nil, parser.SkipObjectResolution)
	testkit.Must(t, err)

	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			continue
		}

		text, _ := strconv.Unquote(literal.Value)
		found := testkit.FlagOrCommand(exempt.Replace(text))
		if found != "" {
			t.Errorf("%s:%d names %q; return a value of package remedy", path, positions.Position(literal.Pos()).Line, found)
		}
	}
}

func TestEachFrontWordsARemedy(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, skyGame("朝だ。"))
	tm.translate(map[string]string{"朝だ。": "Café."})
	page := serve(t, tm.dir)

	testkit.WantText(t, fmt.Sprint(exits(t, 1, tm.in("check", "--json")...)), "is not in Shift-JIS; add glyphs with font =", `"set-font"`)

	finding := []string{"is not in Shift-JIS; choose a font", `"set-font"`}
	testkit.WantText(t, page.ok("GET", "api/lines", nil), finding...)
	testkit.WantText(t, page.ok("POST", "api/jobs/check", "{}"), finding...)

	// The error that stops a build keeps the remedy of its finding.
	testkit.WantText(t, page.ok("POST", "api/jobs/build", "{}"), finding...)

	remove(t, tm.game)
	testkit.WantText(t, tm.fails("sync"), "the game is not at", "; name its folder with --game-dir")
	testkit.WantText(t, page.ok("POST", "api/jobs/sync", "{}"), "the game is not at", "; say where it is", `"remedies":["game-dir"]`)
}
