package foreign

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// marked is the "translation" of a source, which shows where it came from.
func marked(source string) string { return "T" + strings.TrimSpace(source) + "T" }

// dumpCorpus imports a dump of each script for which dump gives one, and wants
// every row to carry its own mark. It returns how many lines were left out.
func dumpCorpus(t *testing.T, folder string, dump func(name string, s *game.Script) (file, text string)) (missed int) {
	g, tree, lines := openGame(t, testkit.Corpus(t, folder)), files{}, 0
	for _, entry := range g.Scripts {
		if entry.Open != nil {
			s, _ := entry.Open()
			if file, text := dump(bareName(entry.Path), s); file != "" {
				tree[file], lines = text, lines+len(entry.Rows)
			}
		}
	}

	result, err := readFiles(t, g, Options{}, tree)
	testkit.Must(t, err)
	for _, u := range result.Unmatched {
		if !strings.Contains(u.Reason, "is not offered") && !strings.Contains(u.Reason, "no text as string") {
			t.Errorf("%+v", u)
		}
	}

	for _, row := range result.Rows {
		if row.Kind != string(engine.KindName) {
			lines--
		}
		if row.State != catalog.Fuzzy && row.Target != g.Engine.Markup.Conform(row.Source, marked(row.Source)) {
			t.Errorf("%s: %q became %q", row.ID, row.Source, row.Target)
		}
	}

	t.Logf("%d files, %d rows, %d unmatched, %d lines missed", result.Files, len(result.Rows), len(result.Unmatched), lines)
	if len(result.Rows) == 0 {
		t.Error("nothing was imported")
	}
	return lines
}

func markedPairs(s *game.Script, pool []string) (pairs []string) {
	for _, raw := range pool {
		pairs = append(pairs, s.Charset.Decode(raw), marked(s.Charset.Decode(raw)))
	}
	return pairs
}

func TestCorpusCircle(t *testing.T) {
	cut := 0
	missed := dumpCorpus(t, "divex", func(name string, s *game.Script) (string, string) {
		code, ok := s.Text.Facts().Model.(*nexasbin.Script)
		if !ok || len(code.Main.Constants) < 2 {
			return "", ""
		}

		pool := code.Main.Constants
		for _, ofFunction := range s.Pool()[len(pool):] {
			cut += len(ofFunction.IDs)
		}

		if pool[0] == "" {
			return name + ".bin.txt", circleText(markedPairs(s, pool[1:])...)
		}
		cut += len(s.Pool()[len(pool)-1].IDs)
		return name + ".bin.txt", circleText(markedPairs(s, append([]string{pool[0][1:]}, pool[1:len(pool)-1]...))...)
	})

	if missed > cut {
		t.Errorf("%d lines are missed, and the dumps lack only %d", missed, cut)
	}
}

func TestCorpusWholeDumps(t *testing.T) {
	zbspac := func(name string, s *game.Script) (string, string) {
		code, ok := s.Text.Facts().Model.(*nexasbin.Script)
		if !ok {
			return "", ""
		}

		pool := slices.Clone(code.Main.Constants)
		for _, f := range code.Functions {
			pool = append(pool, f.Constants...)
		}
		pool = slices.DeleteFunc(pool, func(raw string) bool { return raw == "" })
		return name + "/script.txt", zbspacText(markedPairs(s, pool)...)
	}

	nexasTool := func(name string, s *game.Script) (string, string) {
		code, ok := s.Text.Facts().Model.(*nexasbin.Script)
		if !ok {
			return "", ""
		}

		unit := func(u nexasbin.Unit) map[string]any {
			constants := []string{}
			for _, raw := range u.Constants {
				constants = append(constants, marked(s.Charset.Decode(raw)))
			}
			return map[string]any{"Opcodes": u.Code, "ConstantStrings": constants}
		}

		root, functions := unit(code.Main), []any{}
		for _, f := range code.Functions {
			functions = append(functions, unit(f.Unit))
		}

		root["Functions"] = functions
		data, _ := json.Marshal(root)
		return name + ".json", string(data)
	}

	drat := func(name string, s *game.Script) (string, string) {
		var out strings.Builder
		escape := strings.NewReplacer("\n", `\n`, `"`, `\"`).Replace
		for i, str := range s.Text.Facts().Model.(*lin.Script).Strings {
			source := strings.TrimSpace(s.Charset.Decode(str.Text))
			fmt.Fprintf(&out, "msgctxt \"%04d | ERROR\"\nmsgid \"%s\"\nmsgstr \"%s\"\n\n", i+1, escape(cmp.Or(source, emptyLine)), escape(marked(source)))
		}
		return path.Base(name) + ".po", out.String()
	}

	for _, c := range []struct {
		format, folder string
		dump           func(string, *game.Script) (string, string)
	}{{"zbspac", "divex", zbspac}, {"nexas-tool", "heart", nexasTool}, {"drat", "dr1", drat}} {
		t.Run(c.format, func(t *testing.T) {
			if missed := dumpCorpus(t, c.folder, c.dump); missed != 0 {
				t.Errorf("%d lines are missed", missed)
			}
		})
	}
}
