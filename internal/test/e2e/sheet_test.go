package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/catalog/sheet"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// wantSheetHolds requires a catalog to hold the rows, undamaged.
func wantSheetHolds(t *testing.T, path string, want []catalog.Row) {
	t.Helper()
	got, err := catalog.Read(path)
	testkit.Must(t, err)
	if len(got) != len(want) {
		t.Fatalf("%s has %d rows, want %d", path, len(got), len(want))
	}

	for i, row := range got {
		row.File, row.Line = "", 0
		if row != want[i] {
			t.Errorf("%s:\n got %#v\nwant %#v", path, row, want[i])
		}
	}
}

func TestSheetsSurviveLibreOffice(t *testing.T) {
	t.Parallel()
	soffice := testkit.Program(t, "soffice")
	var rows []catalog.Row
	for i, text := range []string{
		"=1+1", "+1", "-Hi", "@v123「やあ」@n", " =1+1", "\t=1+1", "\n=1+1", "\r=1+1", "＝1", "a\n=1+1", "a;=1+1", "'=1", "''", "'Tis", "'007",
		"007", "100", "1.50", "1e5", "1/2", "2026-01-02", "12:30", "50%", "$5", "(1)", "Mar 1", "１２", "12345678901234567890", "true", "#N/A",
		" a  b ", " ", "\u3000a", "a\n", "\na", "\n", "a\n\n\nb\n\n", "a \n b", "a\r\nb", "a\tb\nc", "\x00\x01\x1b\x7f\u0085\u2028\ufeff\uffff",
		"_x000A_", "_x005F_x000A_", "_xA_", "{U+000A}", `"a", "b"`, "<CLT 4>&amp;", "😀e\u0301\u00a0\u200b", "???", strings.Repeat("長", 32000),
	} {
		rows = append(rows, catalog.Row{ID: fmt.Sprintf("a.bin#%d", i), Speaker: text, Source: text, Target: text, State: catalog.Translated})
	}

	dir := t.TempDir()
	inputs := []string{catalogOf(t, "from-csv.csv", rows), catalogOf(t, "from-xlsx.xlsx", rows), tempFile(t, "unguarded.csv", "id,source,target\na.bin#1,A,=1+1\n")}
	convert := func(format string, paths ...string) {
		profile := "-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/profile"
		const utf8WithDates = "--infilter=CSV:44,34,76,1,,1033,false,true" // headless, it ignores a BOM
		if out, err := exec.CommandContext(t.Context(), soffice, append([]string{profile, "--headless", utf8WithDates, "--convert-to", format, "--outdir", dir}, paths...)...).CombinedOutput(); err != nil {
			t.Fatalf("soffice: %v\n%s", err, out)
		}
	}

	convert("xlsx", inputs...)
	convert("csv:Text - txt - csv (StarCalc):59,34,76", inputs[0], inputs[1])
	for _, name := range []string{"from-csv.xlsx", "from-xlsx.xlsx", "from-csv.csv", "from-xlsx.csv"} {
		wantSheetHolds(t, filepath.Join(dir, name), rows)
		sheets, err := sheet.Read(filepath.Join(dir, name), nil)
		testkit.Must(t, err)
		for _, row := range sheets[0].Rows {
			for _, cell := range row.Cells {
				wantEqual(t, cell.Damage, "")
			}
		}
	}

	// Without the guard, it does compute, and that is seen.
	control, err := catalog.Read(filepath.Join(dir, "unguarded.xlsx"))
	testkit.Must(t, err)
	testkit.WantText(t, control[0].Damage, "a formula")
}

func TestRealTextSurvivesSheets(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"dr1", "dr2", "dr2-psp", "divex", "heart"} {
		t.Run(name, func(t *testing.T) {
			rows := export(t, testkit.Corpus(t, name))
			if len(rows) == 0 {
				t.Fatal("no text")
			}

			for i, row := range rows {
				rows[i].Target, rows[i].State = row.Source+" ", catalog.Translated
			}
			wantSheetHolds(t, catalogOf(t, "a.csv", rows), rows)
			wantSheetHolds(t, catalogOf(t, "a.xlsx", rows), rows)
		})
	}
}

func TestTextImportOfSheets(t *testing.T) {
	t.Parallel()
	script := tempFile(t, "a.bin", sample.ForceScript(sample.ForceText("Hello there", 2), sample.ForceText("Good night", 2), forcebin.Call(0x20, forcebin.PushString("BG001.png"))))
	rows, out := export(t, script), temp(t, "a.bin")
	sheetOf := func(first, second string) string {
		return tempFile(t, "a.csv", fmt.Sprintf("id;source;target\n%s;Hello there;%s\n%s;Good night;%s\n", rows[0].ID, first, rows[1].ID, second))
	}
	testkit.WantText(t, fails(t, "text", "import", script, sheetOf("??????", "#NAME?"), "-o", out),
		"a.csv:2: "+rows[0].ID, "CSV UTF-8", "a.csv:3: "+rows[1].ID, "format the cell as text")
	legacy := sheetOf("\x82\xe2\x82\xa0", "'-Bye")
	testkit.WantText(t, fails(t, "text", "import", script, legacy, "-o", out), "a.csv:2", "--csv-encoding")
	wantAbsent(t, out)

	run(t, "text", "import", script, legacy, "-o", out, "--csv-encoding", "shift-jis")
	workbook := temp(t, "a.xlsx")
	run(t, "text", "export", out, "-o", workbook)
	got, err := catalog.Read(workbook)
	testkit.Must(t, err)
	wantEqual(t, []string{strings.TrimSpace(got[0].Source), strings.TrimSpace(got[1].Source)}, []string{"やあ", "-Bye"})
}
