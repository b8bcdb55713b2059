package foreign

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/format/pak"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

type files = map[string]string

func quiet(t testing.TB) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func openGame(t testing.TB, dir string) GameText {
	t.Helper()
	root, err := vfs.Open(dir, vfs.Options{})
	testkit.Must(t, err)
	t.Cleanup(root.Close)
	set, err := game.OpenScripts(quiet(t), root.File, game.ScriptOptions{}, true)
	testkit.Must(t, err)
	g, named := GameText{Engine: set.Games[0].Engine}, map[string]bool{}
	for _, s := range set.Scripts {
		entry := ScriptRows{Path: s.File.EnginePath(), Open: func() (*game.Script, error) { return s, nil }}
		if _, member := s.Text.Facts().Model.(*pak.String); member {
			entry = ScriptRows{Path: path.Dir(entry.Path)}
		}
		if len(g.Scripts) == 0 || g.Scripts[len(g.Scripts)-1].Path != entry.Path {
			g.Scripts = append(g.Scripts, entry)
		}

		last := &g.Scripts[len(g.Scripts)-1]
		for _, line := range s.Lines() {
			if line.Kind != engine.KindName {
				last.Rows = append(last.Rows, line.Row())
			} else if !named[line.ID] {
				g.Names, named[line.ID] = append(g.Names, line.Row()), true
			}
		}
	}
	return g
}

func sampleGame(t testing.TB, game sample.Game) GameText {
	dir := t.TempDir()
	testkit.Must(t, game.Write(dir))
	return openGame(t, dir)
}

func readFiles(t testing.TB, g GameText, o Options, tree files) (Result, error) {
	return Read(quiet(t), []string{testkit.WriteTree(t, tree)}, g, o)
}

// wantImport takes rows as "source > target", with a "?" after a fuzzy one, and
// for each unmatched record a part of "file:line: reason".
func wantImport(t *testing.T, g GameText, o Options, tree files, rows []string, unmatched ...string) {
	t.Helper()
	result, err := readFiles(t, g, o, tree)
	testkit.Must(t, err)
	var got []string
	for _, row := range result.Rows {
		line := row.Source + " > " + row.Target
		if row.State == "fuzzy" {
			line += "?"
		}
		got = append(got, line)
	}

	if diff := cmp.Diff(slices.Sorted(slices.Values(rows)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
	if len(result.Unmatched) != len(unmatched) {
		t.Fatalf("unmatched: got %+v, want %q", result.Unmatched, unmatched)
	}

	for i, u := range result.Unmatched {
		testkit.WantText(t, fmt.Sprintf("%s:%d: %s", filepath.Base(u.File), u.Line, u.Reason), unmatched[i])
	}
}

func circleText(pairs ...string) string {
	var out strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(&out, "○%08d○\r\n%s\r\n●%08[1]d●\r\n%[3]s\r\n\r\n", i/2, pairs[i], pairs[i+1])
	}
	return out.String()
}

func zbspacText(pairs ...string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "ZBSPAC-TRANSLATION ENCODING japanese COUNT %5d\r\n\r\n", len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(&out, "SEG %d NULL 1 \r\n%s\r\n----\r\n%s\r\n\r\n", i/2, pairs[i], pairs[i+1])
	}
	return out.String()
}

// workbook returns one sheet, whose rows have "|" between their cells.
func workbook(t testing.TB, name string, rows ...string) string {
	const schemas = "http://schemas.openxmlformats.org/"
	const relations, main = schemas + "officeDocument/2006/relationships", schemas + "spreadsheetml/2006/main"
	var data strings.Builder
	for r, row := range rows {
		fmt.Fprintf(&data, `<row r="%d">`, r+1)
		for c, cell := range strings.Split(row, "|") {
			fmt.Fprintf(&data, `<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`, 'A'+c, r+1, html.EscapeString(cell))
		}
		data.WriteString("</row>")
	}

	link := func(kind, target string) string {
		return fmt.Sprintf(`<Relationships xmlns="%spackage/2006/relationships"><Relationship Id="r" Type="%s/%s" Target="%s"/></Relationships>`, schemas, relations, kind, target)
	}

	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for part, content := range (files{
		"_rels/.rels":                link("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml":            fmt.Sprintf(`<workbook xmlns="%s" xmlns:r="%s"><sheets><sheet name="%s" sheetId="1" r:id="r"/></sheets></workbook>`, main, relations, name),
		"xl/worksheets/sheet1.xml":   fmt.Sprintf(`<worksheet xmlns="%s"><sheetData>%s</sheetData></worksheet>`, main, &data),
	}) {
		w, err := archive.Create(part)
		testkit.Must(t, err)
		fmt.Fprint(w, content)
	}
	testkit.Must(t, archive.Close())
	return out.String()
}
