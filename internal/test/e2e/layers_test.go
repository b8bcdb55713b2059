package e2e

import (
	"cmp"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// layers follows docs/contributors/architecture.md, from the top. A package may import those
// of its own row and of the rows below. Names are below internal/ unless they
// start with a slash.
var layers = []string{
	"/cmd/vnkit cli web demo",
	"/", // the library
	"workbench workbench/explore workbench/start",
	"build build/release build/watch",
	"project",
	"tool/* check texture catalog/foreign demo/sample",
	"game",
	"catalog catalog/po catalog/sheet catalog/align typeset/preview",
	"install install/steam install/words patch",
	"engine/all",
	engineLayer,
	"engine/vnasm engine/structure engine/updatepac",
	"engine",
	"typeset typeset/font typeset/letters typeset/truetype engine/markup vfs",
	"/format/all",
	"/format/*",
	"/format base/*",
}

// engineLayer stands for the folders of all the engines in the list.
const engineLayer = "engine/ID"

const module = "github.com/vnkit/vnkit"

// shortName returns the name by which layers knows a package.
func shortName(pkg string) string {
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(pkg, module), "/internal/"), "/")
}

// layerOf returns -1 for a package that has no layer.
func layerOf(name string) int {
	if engineOf(name) != "" {
		name = engineLayer
	}
	return slices.IndexFunc(layers, func(layer string) bool {
		return slices.ContainsFunc(strings.Fields(layer), func(pattern string) bool {
			ok, _ := path.Match(pattern, name)
			return ok
		})
	})
}

// engineOf returns the id of the engine whose folder holds a package, or "".
func engineOf(name string) string {
	for _, e := range all.Engines {
		if strings.HasPrefix(name+"/", "engine/"+e.ID+"/") {
			return e.ID
		}
	}
	return ""
}

func TestImportsGoDownwards(t *testing.T) {
	t.Parallel()
	list := exec.Command("go", "list", "-f", "{{.ImportPath}}{{range .Imports}} {{.}}{{end}}", "./...")
	list.Dir = testkit.Root()
	out, err := list.Output()
	testkit.Must(t, err)

	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		name := shortName(fields[0])
		if strings.HasPrefix(name, "test/") || name == "/format/internal/formattest" {
			continue
		}
		if layerOf(name) < 0 {
			t.Errorf("%s has no layer; give it one here and in docs/contributors/architecture.md", name)
			continue
		}

		for _, imported := range fields[1:] {
			if reason := forbidden(name, imported); reason != "" {
				t.Errorf("%s imports %s, but %s", name, imported, reason)
			}
		}
	}
}

// forbidden says why a package may not import another, or returns "".
func forbidden(name, imported string) string {
	other := shortName(imported)
	isFormat := layerOf(name) == layerOf("/format/any")
	switch {
	case isFormat && (imported == "os" || imported == "log"):
		return "a format neither opens files nor prints"
	case !strings.HasPrefix(imported, module):
		return ""
	case layerOf(other) < layerOf(name):
		return "that is above it"
	case isFormat && layerOf(other) == layerOf(name):
		return "formats do not know each other"
	case engineOf(other) != "" && engineOf(other) != engineOf(name) && name != "engine/all":
		return "only engine/all imports an engine"
	}
	return ""
}

// TestNoEngineIsAskedForByName reads the product's code, and not its tests.
func TestNoEngineIsAskedForByName(t *testing.T) {
	t.Parallel()
	ids := all.Games()
	for _, e := range all.Engines {
		ids = append(ids, e.ID)
	}
	quoted := `["'](` + strings.Join(ids, "|") + `)["']`
	comparison := regexp.MustCompile(`(?:[=!]==? |case |\b(?:eq|ne) \S+ |Profile\()` + quoted + `|` + quoted + ` [=!]=`)

	for name, text := range testkit.ReadTree(t, filepath.Join(testkit.Root(), "internal")) {
		isCode := slices.Contains([]string{".go", ".js", ".tmpl"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go")
		if found := comparison.FindString(text); isCode && found != "" && engineOf(name) == "" && !strings.HasPrefix(name, "test/") {
			t.Errorf("%s has %s; ask the engine through its contract", name, found)
		}
	}
}
