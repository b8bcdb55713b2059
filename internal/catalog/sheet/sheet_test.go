package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var twoColumns = []Column{{"id", 10}, {"text", 50}}

func read(t *testing.T, name string, data []byte) ([]Sheet, error) {
	return Read(testkit.WriteFile(t, filepath.Join(t.TempDir(), name), data), nil)
}

func TestAnyTextComesBack(t *testing.T) {
	pieces := strings.Split("'|'|=|+|-|@|＝| |\t|\n|\r|;|,|\"|a|am|e|0|7|/|.|true|#N/A|{U+|000A|}|_x|_|\x00|\x1b|\u3000|\ufeff|\uffff|語|😀|<&>", "|")
	formula := regexp.MustCompile(`(^\s*|\n *)[=+@-]|; *[=+]`)
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]string, 10_000)
	for i := range rows {
		rows[i] = []string{"x", ""}
		for range random.IntN(7) {
			rows[i][1] += pieces[random.IntN(len(pieces))]
		}
	}

	for _, name := range []string{"a.csv", "a.tsv", "a.xlsx"} {
		data, err := Encode(name, twoColumns, rows)
		testkit.Must(t, err)
		sheets, err := read(t, name, data)
		testkit.Must(t, err)
		for i, row := range rows {
			cell := sheets[0].Rows[i+1].At(1)
			if Restore(cell.Text) != row[1] || cell.Damage != "" || name != "a.xlsx" && formula.MatchString(cell.Text) {
				t.Fatalf("%s: %q was written as %q", name, row[1], cell)
			}
		}
	}
}

func TestRestoreTakesWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{"@v1 Hi": "@v1 Hi", "'@v1 Hi": "@v1 Hi", "'Tis": "'Tis", "'90s": "'90s", "'007": "007", "a\r\nb": "a\nb"} {
		if got := Restore(typed); got != want {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}

func TestOverlongCellIsRefused(t *testing.T) {
	for _, name := range []string{"a.csv", "a.xlsx"} {
		_, err := Encode(name, twoColumns, [][]string{{"long", strings.Repeat("😀", 16384)}})
		testkit.WantError(t, err, `the text of "long"`, "32767")
	}
}

func TestWorkbookIsReadyToTypeIn(t *testing.T) {
	data, err := Encode("a.xlsx", twoColumns, [][]string{{"x", ""}})
	testkit.Must(t, err)
	again, err := Encode("a.xlsx", twoColumns, [][]string{{"x", ""}})
	if err != nil || !bytes.Equal(data, again) {
		t.Errorf("the same table gave other bytes (%v)", err)
	}

	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	part, err := archive.Open("xl/worksheets/sheet1.xml")
	testkit.Must(t, err)
	content, err := io.ReadAll(part)
	testkit.Must(t, err)
	if !regexp.MustCompile(`state="frozen".*<col min="1".*<col min="2".*<autoFilter ref="\$A\$1:\$B\$2"`).Match(content) {
		t.Errorf("want a frozen header, columns in order and a filter:\n%s", content)
	}

	file, err := excelize.OpenReader(bytes.NewReader(data))
	testkit.Must(t, err)
	for _, place := range []string{"B2", "B9"} {
		id, _ := file.GetCellStyle("Text", place)
		if style, err := file.GetStyle(id); err != nil || style.NumFmt != 49 || !style.Alignment.WrapText {
			t.Errorf("%s is not wrapped text: %+v, %v", place, style, err)
		}
	}
}

// workbookOf gives its parts unusual names, as some programs do.
func workbookOf(t *testing.T, rows string) []byte {
	const (
		mainSpace     = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		packageSpace  = `xmlns="http://schemas.openxmlformats.org/package/2006/relationships"`
		relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	)

	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"_rels/.rels": `<Relationships ` + packageSpace + `><Relationship Type="` + relationships + `/officeDocument" Target="xl/main.xml"/></Relationships>`,
		"xl/main.xml": `<workbook ` + mainSpace + ` xmlns:r="` + relationships + `"><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"xl/_rels/main.xml.rels": `<Relationships ` + packageSpace + `><Relationship Id="1" Type="x/worksheet" Target="/xl/s.xml"/>
			<Relationship Type="x/styles" Target="f.xml"/></Relationships>`,
		"xl/f.xml": `<styleSheet ` + mainSpace + `><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/></numFmts>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
		"xl/t.xml": `<sst ` + mainSpace + `><si><r><t>漢</t></r><r><t>字_x000D_</t></r><rPh><t>カンジ</t></rPh></si>
			<si><t>_xD842__xDFB7_ _x005F_x0041_ _x-</t></si></sst>`,
		"xl/s.xml": "<worksheet><sheetData>" + rows + "</sheetData><extLst><f>A1</f></extLst></worksheet>",
	} {
		part, err := archive.Create(name)
		testkit.Must(t, err)
		_, err = io.WriteString(part, content)
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	return out.Bytes()
}

func TestCellsTellWhatTheyHold(t *testing.T) {
	sheets, err := read(t, "a.xlsx", workbookOf(t, `<row r="2"><c s="1"/></row><row r="5"><c r="B5" t="s"><v>0</v></c>
		<c><v>100</v></c><c><v>1.1000000000000001</v></c><c s="1"><v>46024</v></c><c s="2"><v>0.5</v></c>
		<c t="e"><f>-Hi</f><v>#NAME?</v></c><c><f>A1</f></c><c t="b"><v>1</v></c></row>`))

	testkit.Must(t, err)
	want := []Sheet{{Name: "S", Rows: []Row{{5, []Cell{{}, {"漢字\r", ""}, {"100", ""}, {"1.1", ""}, {"46024", aDate}, {"0.5", aFormattedNumber},
		{"#NAME?", "a formula's error"}, {"=A1", "a formula"}, {"TRUE", "a truth value"}}}}}}

	if diff := cmp.Diff(want, sheets); diff != "" {
		t.Error(diff)
	}
}

func TestTextIsReadAsExcelReadsIt(t *testing.T) {
	sheets, err := read(t, "a.xlsx", workbookOf(t, `<row><c t="s"><v>1</v></c><c t="inlineStr"><v>once</v><is><t>once</t></is></c>
		<c t="inlineStr"><is><t>_xD842__xDFB7_</t></is></c></row><row/><row><c t="str"><f t="shared" si="0"/><v>a</v></c></row>`))
	testkit.Must(t, err)

	want := []Row{{1, []Cell{{Text: "𠮷 _x0041_ _x-"}, {Text: "once"}, {Text: "𠮷"}}}, {3, []Cell{{"a", "a formula"}}}}
	if diff := cmp.Diff(want, sheets[0].Rows); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkReadWorkbook(b *testing.B) {
	rows := make([][]string, 60_000)
	for i := range rows {
		rows[i] = slices.Repeat([]string{fmt.Sprint("This is the text of line ", i)}, 8)
	}
	data, err := Encode("a.xlsx", slices.Repeat(twoColumns, 4), rows)
	testkit.Must(b, err)

	for b.Loop() {
		_, err := readWorkbook(data)
		testkit.Must(b, err)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	var huge bytes.Buffer
	archive := zip.NewWriter(&huge)
	for _, name := range []string{"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: limits.Decoded + 1})
		testkit.Must(t, err)
	}

	testkit.Must(t, archive.Close())
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"a.ods", nil, "use .xlsx"},
		{"a.xlsx", []byte("\xd0\xcf\x11\xe0"), "old .xls"},
		{"a.xlsx", []byte("id,source"), "name it .csv"},
		{"a.xlsx", huge.Bytes(), "256 MiB"},
		{"a.xlsx", workbookOf(t, "<row><c>"), "damaged"},
		{"a.xlsx", workbookOf(t, strings.Repeat("<a>", 65)), "limit of 64"},
		{"a.xlsx", workbookOf(t, `<row r="2"/><row r="1"/>`), "out of order"},
		{"a.xlsx", workbookOf(t, `<row><c t="s"><v>9</v></c></row>`), "text is missing"},
		{"a.xlsx", workbookOf(t, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 250)), "4000000 cells"},
		{"a.csv", workbookOf(t, ""), "is a workbook"},
		{"a.csv", []byte("a,b\n\xe9,c\n"), string(remedy.CSVEncoding)},
		{"a.csv", []byte("a,b\nc,\"d\ne,f\n"), "a.csv:2: a quote"},
	} {
		_, err := read(t, c.name, c.data)
		testkit.WantError(t, err, c.want)
	}
}
