package listing_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
	"github.com/vnkit/vnkit/internal/vfs"
)

func quiet(t testing.TB) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func openScripts(t testing.TB, dir string, options game.ScriptOptions) (*vfs.File, *game.Set) {
	t.Helper()
	root, err := vfs.Open(dir, vfs.Options{})
	testkit.Must(t, err)
	t.Cleanup(func() { root.Close() })

	set, err := game.OpenScripts(quiet(t), root.File, options, false)
	testkit.Must(t, err)
	return root.File, set
}

func save(t testing.TB, top *vfs.File, set *game.Set, o listing.Options) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "listings")
	_, err := listing.Save(quiet(t), top, set, dir, o)
	testkit.Must(t, err)
	return dir
}

func build(t testing.TB, dir string) map[string]string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "built")
	_, err := listing.Build(quiet(t), dir, out, nil)
	testkit.Must(t, err)
	return testkit.ReadTree(t, out)
}

func TestSharedFunctionsStandOnce(t *testing.T) {
	const (
		outer  = "function fn8001() {\nfn8002()\n}\n"
		inner  = "function fn8002() {\nfn01(\"old\")\n}\n"
		unused = "function fn8003() {\n}\n"
	)
	scripts := map[string]string{}
	for name, body := range map[string]string{
		"game/a/calls.bin":  "fn8001()\n" + outer + inner + unused,
		"game/b/keeps.bin":  "fn02()\n" + outer + inner + unused,
		"game/b/own.bin":    "fn8001()\n" + outer + strings.Replace(inner, "old", "own", 1),
		"game/b/lacks.bin":  "fn8001()\n" + outer,
		"game/b/orders.bin": "fn8001()\n.function 2\n.function 1\nfn8002()\n",
		"game/b/none.bin":   "fn02()\n",
	} {
		data, err := compile(t, body).MarshalBinary()
		testkit.Must(t, err)
		scripts[name] = string(data)
	}

	top, set := openScripts(t, testkit.WriteTree(t, scripts), game.ScriptOptions{Game: all.Profile("baldr-sky-divex")})
	dir := save(t, top, set, listing.Options{Structured: true})
	wantEqual(t, build(t, dir), scripts)

	texts := testkit.ReadTree(t, dir)
	testkit.WantText(t, texts["game/a/calls.bin.vnasm"], ".include \"shared.vninc\", fn8003\nfn8001()\n")
	testkit.WantText(t, texts["game/b/keeps.bin.vnasm"], "fn8001..fn8003\n")
	testkit.WantText(t, texts["game/b/own.bin.vnasm"], ".include", `"own"`)

	// One edit reaches each script that includes the function, and a call is enough to get it.
	testkit.WriteFile(t, filepath.Join(dir, "game", "shared.vninc"), edit(t, texts["game/shared.vninc"], "old", "new"))
	testkit.WriteFile(t, filepath.Join(dir, "game", "b", "none.bin.vnasm"), divexHeader+".include \"shared.vninc\"\nfn8001()")
	built := build(t, dir)
	maps.DeleteFunc(built, func(_, data string) bool { return !strings.Contains(data, "new") })
	wantEqual(t, slices.Sorted(maps.Keys(built)), []string{"game/a/calls.bin", "game/b/keeps.bin", "game/b/none.bin"})
	wantEqual(t, len(parse(t, []byte(built["game/b/none.bin"])).(*nexasbin.Script).Functions), 2)
}

func TestIncludeRefusals(t *testing.T) {
	function := "function fn8000() {\n}\n"
	outside := testkit.WriteTree(t, map[string]string{
		"above.vninc":      divexHeader + function,
		"in/good.vninc":    divexHeader + function,
		"in/broken.vninc":  divexHeader + "function fn8000() {\n  nope()\n}",
		"in/self.vninc":    divexHeader + `.include "self.vninc"`,
		"in/code.vninc":    divexHeader + "fn01()",
		"in/unicode.vninc": divexHeader + ".encoding utf-8\n" + function,
		"in/table.vninc":   "vnasm 2 nexasdat\n.columns int32",
	})
	folder := &listing.Folder{Dir: filepath.Join(outside, "in"), Name: "in"}

	refusals := map[string]string{
		`"above.vninc"`:                           "lies neither beside this listing nor above it in in",
		`"../above.vninc"`:                        "named without a folder",
		`"..\\above.vninc"`:                       "named without a folder",
		`"notes.txt"`:                             "ends in .vninc",
		`"broken.vninc"`:                          `in/broken.vninc:4:3: "nope" is not known`,
		`"self.vninc"`:                            "no file can be included here",
		`"code.vninc"`:                            "only functions can be included",
		`"unicode.vninc"`:                         "has the encoding UTF-8",
		`"table.vninc"`:                           "of another format",
		`"good.vninc", fn8000..fn8005`:            `has no function "fn8005"`,
		`"good.vninc", fn8000, fn8000`:            "out of order",
		"\"good.vninc\"\n.include \"good.vninc\"": "only one file",
	}
	if os.Symlink(filepath.Join(outside, "above.vninc"), filepath.Join(folder.Dir, "link.vninc")) == nil {
		refusals[`"link.vninc"`] = "leads out of in"
	}

	for line, want := range refusals {
		_, err := folder.Assemble("sub/x.bin.vnasm", "x", divexHeader+".include "+line, nil)
		testkit.WantError(t, err, want)
	}
}
