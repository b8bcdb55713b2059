package check

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/nexas"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset"
)

func dialogue(source, target string) catalog.Row {
	return catalog.Row{File: "a.po", Line: 7, Kind: "dialogue", Source: source, Target: target, State: catalog.Translated}
}

// summary names the rules broken, with "?" after a warning.
func summary(findings []Finding) string {
	var names []string
	for _, f := range findings {
		names = append(names, f.Rule+map[Severity]string{Warning: "?"}[f.Severity])
	}
	return strings.Join(names, " ")
}

func TestRow(t *testing.T) {
	gbk, _ := charset.Lookup("gbk")
	force, nexas, dr := &Rules{Engine: force.Engine}, &Rules{Engine: nexas.Engine}, &Rules{Engine: danganronpa.Engine}
	box := typeset.Box{Width: 10, Lines: 2}
	narrow, wrapping := &Rules{Engine: danganronpa.Engine, Box: box}, &Rules{Engine: nexas.Engine, Box: box, Wrap: true}
	for _, c := range []struct {
		rules                *Rules
		source, target, want string
	}{
		{force, "@v100153あ", "", ""},
		{force, "@v100153あ", "Ah", "lost-markup"},
		{force, "@v100153あ", "@v100153Ah", ""},
		{force, "@v100153あ", "@v1001533 men", "run-in"},
		{force, "@f1A0122あ", "@f1A0123Ah", "lost-markup added-markup"},
		{force, "@r字@じ@@nあ", "Letter", ""},
		{force, "あ", "me@ home", "broken-markup"},
		{force, "あ", "a\x00", "encoding"},
		{nexas, "あ", "\n", "empty?"},
		{nexas, "@v00010001「あ」", "@v00010001Ah", "run-in"},
		{nexas, "@hA_1あ", "@hA_1Hello", "run-in"},
		{nexas, "@v00010001GOだ", "@v00010001GO now", "run-in?"},
		{nexas, "@m1あ", "@m10Ah", ""},
		{nexas, "@m1あ", "@m1Ah", "broken-markup?"},
		{nexas, "%sに%d", "%d to %s", "placeholder"},
		{nexas, "%1$sに%2$d", "%2$d to %1$s", ""},
		{nexas, "100%sure, 5% off", "certain", ""},
		{&Rules{Engine: nexas.Engine, Charset: gbk}, "あ♪", "啊♪", "encoding"},
		{dr, "a <CLT 4>b<CLT> <CLT 3>c<CLT>", "<CLT 3>é<CLT><CLT 04>b<CLT> a", ""},
		{dr, "<CLT 4>b<CLT>", "<CLT>c<CLT 4>", "broken-markup"},
		{dr, "<CLT 4>b<CLT>", "<CLT 4...c<CLT>", "broken-markup lost-markup"},
		{dr, "<CLT 4...b<CLT>", "<CLT 4...c<CLT>", "broken-markup?"},
		{dr, "<CLT 4...b<CLT>", "<CLT 4>...c<CLT>", ""},
		{dr, "<CLT 4...b<CLT>", "...c", ""},
		{dr, "<CLT 4>b", "<CLT 4>c<CLT>", ""},
		{dr, "<RUB a>b<RUB> %CTRL_MAP%", "%CTRL_MAP% c", ""},
		{dr, "%CTRL_MAP%", "map", "lost-markup"},
		{narrow, "a\n", "b\nc\n", ""},
		{narrow, "a", "b\nc\nd", "lines"},
		{narrow, "a\nb\nc", "b\nc\nd", "lines?"},
		{narrow, "a", "far too wide", "width"},
		{narrow, "also too wide", "far too wide", "width?"},
		{wrapping, "あ", "far too wide", ""},
		{wrapping, "あ", "far too wide and too long", "lines"},
	} {
		row := dialogue(c.source, c.target)
		if got := c.rules.Row(row); summary(got) != c.want {
			t.Errorf("%q as %q: got %q, want %q", c.source, c.target, got, c.want)
		}
		row.State = catalog.Fuzzy
		if hasError(c.rules.Row(row)) {
			t.Errorf("%q raises an error though it is fuzzy", c.target)
		}
	}
}

func TestRemedies(t *testing.T) {
	row := dialogue("あい", "café noir")
	row.Room = 4
	rules := Rules{Engine: force.Engine}
	worded := Worded(rules.Row(row), remedy.Wording{remedy.SetFont: "name a font", remedy.SetGrow: "let it grow"})
	testkit.WantText(t, fmt.Sprint(worded), `a.po:7: error: "é" (U+00E9) is not in Shift-JIS; name a font`, "5 bytes too long", "room for 4; let it grow")
	rules.Grow, rules.StandIns = true, map[rune]string{'é': "e"}
	if got := rules.Row(row); got != nil {
		t.Error(got)
	}
	row.Target = strings.Repeat("a", 4000)
	testkit.WantText(t, fmt.Sprint(rules.Row(row)), "1 byte too long", "even growing")
}

func TestShip(t *testing.T) {
	rules := Rules{Engine: force.Engine, Box: typeset.Box{Width: 8}, Wrap: true, StandIns: map[rune]string{'œ': "oe", 'v': "V"}}
	row := dialogue("@v1あ", "@v1vœu @rœil@v@\nfin")
	if got := rules.Ship(row); got != "@v1Voeu@n@roeil@V@@nfin" {
		t.Errorf("got %q", got)
	}

	row.Kind = "choice"
	if rules.Ship(row) != "@v1Voeu @roeil@V@@nfin" {
		t.Errorf("a choice came out as %q", rules.Ship(row))
	}
	if same := "very very long"; rules.Ship(dialogue(same, same)) != same {
		t.Error("a copy of the source was changed")
	}
}

func TestConsistency(t *testing.T) {
	got := Consistency(nexas.Engine.Markup, []Wordings{WordingsOf(nexas.Engine.Markup, []catalog.Row{
		dialogue("はい", "Yes, sir"), dialogue("はい", "Yes,@nsir"), dialogue("はい", ""), dialogue("はい", "Yeah"),
		dialogue("@v1……", "@v1..."), dialogue("@v1……", "@v1...!"), dialogue("えっ？", "Huh?"), dialogue("えっ？", "What?"),
	})})
	if summary(got) != "consistency?" || !strings.Contains(got[0].Message, `"Yes, sir" at a.po:7`) {
		t.Error(got)
	}
}

func glossaryOf(t testing.TB, text string) (*Glossary, error) {
	return ReadGlossary(testkit.WriteFile(t, filepath.Join(t.TempDir(), "fr.csv"), text))
}

func TestGlossary(t *testing.T) {
	g, err := glossaryOf(t, "\ufeffTerms\r\n\r\nTarget;Source\r\nespoir|espoirs;Hope\r\nKibôgamine;Hope's Peak\r\nAnne;Ann|アン\r\n;Trial\r\n")
	testkit.Must(t, err)
	rules := Rules{Engine: danganronpa.Engine, Glossary: g}
	for _, c := range [][3]string{
		{"No HOPE.", "Aucun Espoir.", ""}, {"No <CLT 3>hope<CLT>", "Le <CLT 3>désespoir<CLT>", "glossary?"},
		{"Hopeless Anna's trial", "Rien", ""}, {"Hope’s\nPeak", "À KIBÔGAMINE", ""}, {"私はアンです", "Je suis Annette", "glossary?"},
	} {
		if got := rules.Row(dialogue(c[0], c[1])); summary(got) != c[2] {
			t.Errorf("%q: got %v", c, got)
		}
	}

	if got := fmt.Sprint(g.Hits(force.Engine.Markup, "@f1A0122Ann, the trial! アン"), (*Glossary)(nil).Hits(force.Engine.Markup, "Ann")); got != "[{Ann|アン Anne } {Trial  }] []" {
		t.Error(got)
	}

	_, err = glossaryOf(t, "source,target\nKey,Cl\xE9\n")
	if !strings.HasSuffix(fmt.Sprint(err), "save the file as UTF-8") {
		t.Error(err)
	}

	_, err = glossaryOf(t, "Hope,espoir\n")
	testkit.WantError(t, err, "fr.csv:1", "source,target,note")
	_, err = glossaryOf(t, "source,target\n,espoir\n")
	testkit.WantError(t, err, "fr.csv:2", "no source")
}

func BenchmarkRow(b *testing.B) {
	terms := "source,target\n"
	for i := range 5000 {
		terms += fmt.Sprintf("%c%c,term%d\n", 0x4E00+i, 0x3042+i%80, i)
	}

	glossary, err := glossaryOf(b, terms)
	testkit.Must(b, err)
	const source, short = "格納庫の扉が、ゆっくりと開いていく。", "The hangar door slowly slides open."
	for _, c := range []struct {
		name     string
		row      catalog.Row
		glossary *Glossary
	}{
		{"plain", dialogue(source, short), nil},
		{"glossary", dialogue(source, short), glossary},
		{"voiced and wrapped", dialogue("@v00010001"+source, "@v00010001「"+short+" "+short+"」"), nil},
		{"wrapped Japanese", dialogue(source, source+source), nil},
	} {
		rules := Rules{Engine: nexas.Engine, Box: typeset.Box{Width: 48, Lines: 3, Measure: typeset.Columns(charset.ShiftJIS)}, Wrap: true, Glossary: c.glossary}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				rules.Row(c.row)
			}
		})
	}
}

func TestGlossaryLeavesOutHiddenWorksheets(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "fr.xlsx")
	_, err := book.NewSheet("Old")
	testkit.Must(t, err)
	for name, term := range map[string]string{"Sheet1": "hope", "Old": "despair"} {
		testkit.Must(t, book.SetSheetRow(name, "A1", &[]string{"source", "target"}))
		testkit.Must(t, book.SetSheetRow(name, "A2", &[]string{term, "x"}))
	}
	testkit.Must(t, book.SetSheetVisible("Old", false))
	testkit.Must(t, book.SaveAs(path))

	g, err := ReadGlossary(path)
	if err != nil || len(g.terms) != 1 || g.terms[0].Source != "hope" {
		t.Errorf("got %+v, %v", g, err)
	}
}
