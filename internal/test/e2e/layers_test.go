package e2e

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// layers follows docs/architecture.md, from the top. What it does not list is a part.
var layers = []string{
	"cmd/vnkit internal/cli internal/web",
	"internal/project internal/build internal/build/release internal/workbench internal/workbench/explore internal/demo",
	"internal/tool/* internal/catalog/foreign internal/game internal/patch internal/install internal/texture internal/typeset/* internal/demo/sample",
	"internal/script internal/vfs internal/engine internal/engine/* internal/engine/*/* internal/catalog internal/check internal/typeset",
	"format/all",
	"format/*",
}

func layerOf(pkg string) int {
	for i, layer := range layers {
		if slices.ContainsFunc(strings.Fields(layer), func(pattern string) bool { ok, _ := path.Match(pattern, pkg); return ok }) {
			return i
		}
	}
	return len(layers)
}

func TestImportsGoDownwards(t *testing.T) {
	const module = "github.com/vnkit/vnkit/"
	list := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}}{{range .Imports}} {{.}}{{end}}", "./cmd/vnkit")
	list.Dir = testkit.Root()
	out, err := list.Output()
	testkit.Must(t, err)
	checked := 0
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		pkg, ours := strings.CutPrefix(fields[0], module)
		if !ours {
			continue
		}

		isFormat := layerOf(pkg) == len(layers)-1
		for _, full := range fields[1:] {
			checked++
			switch imported, ours := strings.CutPrefix(full, module); {
			case isFormat && (full == "os" || full == "log"):
				t.Errorf("%s imports %s, but a format neither opens files nor prints", pkg, full)
			case ours && layerOf(imported) < layerOf(pkg):
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			case ours && isFormat && layerOf(imported) == layerOf(pkg):
				t.Errorf("%s imports its sibling %s", pkg, imported)
			}
		}
	}

	if checked == 0 {
		t.Error("no import was checked")
	}
}
