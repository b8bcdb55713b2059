package catalog

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func readCSV(t *testing.T, text string) ([]Row, error) {
	return Read(testkit.WriteFile(t, filepath.Join(t.TempDir(), "a.csv"), text))
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"semicolons":    "id;source;target\r\na.bin#1;'@v1 A, b;@v1 C, d\r\n",
		"padded":        "id, source, target\na.bin#1, \"@v1 A, b\",  \"@v1 C, d\"\n",
		"padded, bare":  "id; source; target\na.bin#1; @v1 A, b; @v1 C, d\n",
		"padded, mixed": "id, source, target\na.bin#1,\"@v1 A, b\", '@v1 C{U+002C} d\n",
		"sep line":      "sep=|\nid|source|target\na.bin#1|@v1 A, b|'@v1 C, d\n",
		"title, tabs":   "Act 1, part 2\n\n\t\t\n Target \tMine\tID\tSOURCE\n@v1 C, d\tx\ta.bin#1\t@v1 A, b\n",
		"sorted":        "a.bin#1;@v1 A, b;@v1 C, d\nid;source;target\n",
		"two headers":   "id;source;target\nid;source;target\na.bin#1;@v1 A, b;@v1 C, d\n",
		"Macintosh":     "id;source;target;note\ra.bin#1;@v1 A, b;@v1 C, d;\"x\ny\"\r",
		"UTF-16":        "\xff\xfe" + strings.Join(strings.Split("id\tsource\ttarget\na.bin#1\t@v1 A, b\t@v1 C, d", ""), "\x00") + "\x00",
	} {
		rows, err := readCSV(t, text)
		if err != nil || len(rows) != 1 || rows[0].ID+rows[0].Source+rows[0].Target+rows[0].Damage != "a.bin#1@v1 A, b@v1 C, d" {
			t.Errorf("%s: %+v, %v", name, rows, err)
		}
	}
}

func TestASpaceThatStartsOneCellIsText(t *testing.T) {
	rows, err := readCSV(t, "id,source,target\na.bin#1,A, B")
	if err != nil || rows[0].Target != " B" {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestAmbiguousSheetsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "no column is headed id or source or target",
		"ï»¿id,source,target\n":                "wrong encoding",
		"Title\nid,source,French\n":            "a.csv:2: no column is headed target",
		"id,source,target,Target\n":            `two columns are headed "target"`,
		"id,source,target\na.bin#1,A,Yes, sir": "a.csv:2: the row has 4 cells",
		"id,source,target\n,A,B":               "a.csv:2: the row has a target but no id",
	} {
		_, err := readCSV(t, text)
		testkit.WantError(t, err, want)
	}
}

func TestTargetDamage(t *testing.T) {
	for _, c := range [][3]string{
		{"Hello", "??????", `"?"`}, {"Yes", "??", `"?"`}, {"How are you?", "??? ?????", `"?"`}, {"Thanks", "Dzi?kuj?", `"?"`},
		{"@v1 Hi there", "@v1 ?????? ???", `"?"`}, {"Tea", "Th\ufffd", "U+FFFD"}, {"1/2", "02-Jan", "date"}, {"3-4", "04.03.2026", "date"},
		{"-Hi", "#NAME?", "error"}, {"-Hi", "Err:509", "error"}, {"-Hi", "=-Salut", "formula"}, {"Hi", "=UPPER(D2)", "formula"},
		{"007", "7", "number"}, {"1.50", "1.5", "number"}, {"123456789012", "1.23457E+11", "number"},

		{"謎の声", "???"}, {"？？？？", "????"}, {"なに", "What?!"}, {"なに", "What?????"}, {"え", "...?"}, {"え", "?!?!"}, {"え？", "??"},
		{"誰", "Who?? ??? did it?"}, {"Quoi", "Quoi ? non"}, {"１００", "100"}, {"百", "100"}, {"007", "007"}, {"1,000", "1000"},
		{"2026年1月2日", "1/2/2026"}, {"笑", "=)"}, {"笑", "=D"}, {"一位", "#1!"}, {"半分", "1/2"}, {"何？@nえ", "What?@nhuh"},
	} {
		if got := TargetDamage(c[0], c[1]); (got == "") != (c[2] == "") || !strings.Contains(got, c[2]) {
			t.Errorf("%q for %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func FuzzCSV(f *testing.F) {
	fuzzCodec(f, "a.csv", "id,source,target\na#1,'=x,\"a\n-b\"\n", "sep=;\nT\nID;target;source\na#1;{U+000D};''007", "\xff\xfei\x00", `"`)
}

func BenchmarkSheets(b *testing.B) {
	rows := make([]Row, 60_000)
	for i := range rows {
		rows[i] = Row{ID: fmt.Sprintf("s%d.bin#%d", i/200, i), Kind: "dialogue", Speaker: "甲", State: Translated, Base: "h00000000",
			Source: fmt.Sprintf("@v%06d「今日はずいぶん早いんだね。@n何かあったの？」", i), Target: fmt.Sprintf("@v%06d You're early today.@nDid something happen?", i)}
	}

	for _, name := range []string{"a.csv", "a.xlsx"} {
		data, err := Encode(name, rows, "")
		testkit.Must(b, err)
		path := testkit.WriteFile(b, filepath.Join(b.TempDir(), name), data)
		b.Run("write "+name, func(b *testing.B) {
			for b.Loop() {
				_, err := Encode(name, rows, "")
				testkit.Must(b, err)
			}
		})

		b.Run("read "+name, func(b *testing.B) {
			for b.Loop() {
				_, err := Read(path)
				testkit.Must(b, err)
			}
		})
	}
}
