package foreign

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// fuzzFile wants each line of the game at most once, with a place in the file.
func fuzzFile(f *testing.F, o Options, name, seed string) {
	g, path := pooledGame(f), filepath.Join(f.TempDir(), name)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text string) {
		result, _ := Read(quiet(t), []string{testkit.WriteFile(t, path, text)}, g, o)
		seen := map[string]bool{}
		for _, row := range result.Rows {
			if seen[row.ID] || row.Line < 1 || row.Target == "" && row.Damage == "" {
				t.Fatalf("bad row %+v", row)
			}
			seen[row.ID] = true
		}
	})
}

func FuzzCircle(f *testing.F) {
	fuzzFile(f, Options{Format: "circle"}, "intro.txt", circleText(pooledPairs...))
}

func FuzzZbspac(f *testing.F) {
	fuzzFile(f, Options{Format: "zbspac"}, "intro.txt", zbspacText(pooledPairs...))
}

func FuzzDRAT(f *testing.F) {
	fuzzFile(f, Options{Format: "drat"}, "intro.po", "msgctxt \"0007 | A\"\nmsgid \"Hi\"\nmsgstr \"x\"\n")
}

func FuzzDRATBlocks(f *testing.F) {
	fuzzFile(f, Options{Format: "drat"}, "intro.xml", "<ORIGINAL N°007>Hi</ORIGINAL N°007><TRANSLATED N°007>x</TRANSLATED N°007>")
}

func FuzzNameMessage(f *testing.F) {
	fuzzFile(f, Options{Format: "name-message"}, "intro.json", `[{"message":"a"},{"name":"b","message":"c"},{"pre_src":"Hi","id":1}]`)
}

func FuzzNeXASTool(f *testing.F) {
	fuzzFile(f, Options{Format: "nexas-tool"}, "intro.json", `{"Opcodes":[[0,0]],"ConstantStrings":["","a",null],"Functions":[]}`)
}

func FuzzSheet(f *testing.F) {
	fuzzFile(f, Options{SourceColumn: "JP", TargetColumn: "B"}, "intro.csv", "JP,EN\nHi,a\nAnn,b\n")
}

func FuzzVNTextPatch(f *testing.F) {
	fuzzFile(f, Options{Format: "vntextpatch"}, "intro.csv", ",Original,,TL\nAnn/B,Hi,C/D,a,b,.\n")
}

func FuzzNameList(f *testing.F) {
	fuzzFile(f, Options{Format: nameListFormat}, "names.xml", `<?xml version="1.0"?><names><n><o>Ann</o><tl>A&amp;B</tl></n><n/></names>`)
}

// BenchmarkSheet shows that the cost is linear, with half the sources alike.
func BenchmarkSheet(b *testing.B) {
	for _, size := range []int{6_000, 60_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var csv strings.Builder
			s := ScriptRows{Path: "a.bin"}
			for i := range size {
				s.Rows = append(s.Rows, catalog.Row{ID: fmt.Sprint("a.bin#", i), Source: fmt.Sprint("台詞", i*(i%2))})
				fmt.Fprintf(&csv, "%s,Line %d\n", s.Rows[i].Source, i)
			}

			path := testkit.WriteFile(b, filepath.Join(b.TempDir(), "all.csv"), csv.String())
			for b.Loop() {
				result, err := Read(quiet(b), []string{path}, GameText{Scripts: []ScriptRows{s}}, Options{SourceColumn: "A", TargetColumn: "B"})
				if err != nil || len(result.Rows) != size {
					b.Fatal(len(result.Rows), err)
				}
			}
		})
	}
}
