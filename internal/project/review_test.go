package project

import (
	"encoding/csv"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (f *fixture) mark(source, target, mark string) {
	f.Helper()
	edit := f.edit(source, target)
	edit.Mark = mark
	f.save(edit)
}

// wantLine takes the line as "target state".
func (f *fixture) wantLine(source, want string) {
	f.Helper()
	c, i := f.line(source)
	state := string(c.Rows[i].State)
	if c.Rows[i].Reviewed {
		state = "reviewed"
	}

	if got := c.Rows[i].Target + " " + state; got != want {
		f.Errorf("%q is %q, want %q", source, got, want)
	}
}

func (f *fixture) export(name string) string {
	f.Helper()
	path := filepath.Join(f.TempDir(), name)
	_, err := f.open().Export(f.task, "fr", path, ExportOptions{})
	testkit.Must(f, err)
	return path
}

func (f *fixture) importFile(path string, o ImportOptions) {
	f.Helper()
	_, err := f.open().Import(f.task, "fr", []string{path}, o)
	testkit.Must(f, err)
}

func TestReviewIsOfOneText(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One", "Two", "Three", "The fourth line"}})
	for _, source := range []string{"One", "Two", "Three", "The fourth line"} {
		f.mark(source, "fr "+source, "reviewed")
	}

	f.translate("One", "fr One")
	f.translate("Two", "Deux")
	f.replace(CatalogName("fr", scriptPath("a")), "fr Three", "Trois")
	f.wantLine("Two", "Deux translated")
	f.wantLine("Three", "Trois translated")

	f.installGame(scenes{"a": {"Zero", "One", "Two", "Three", "The fourth line!"}})
	_, err := f.open().Sync(f.task, SyncOptions{Force: true})
	testkit.Must(t, err)
	f.wantLine("One", "fr One reviewed")
	f.wantLine("The fourth line!", "fr The fourth line fuzzy")

	f.translate("The fourth line!", "fr The fourth line")
	f.wantLine("The fourth line!", "fr The fourth line translated")

	if c, i := f.line("One"); len(c.Comments(i)) > 0 {
		t.Errorf("the review shows as the comments %q", c.Comments(i))
	}
}

func TestSheetMergesStates(t *testing.T) {
	// Each is a target and a state: at the export, in the project since, in the sheet, and in the end.
	for _, c := range []struct {
		exported, project, sheet, want string
		options                        ImportOptions
	}{
		{exported: "A translated", sheet: "A REVIEWED", want: "A reviewed"},
		{exported: "A translated", sheet: "B reviewed", want: "B reviewed"},
		{exported: "A draft", sheet: "A Reviewed", want: "A reviewed"},
		{exported: "A reviewed", sheet: "B reviewed", want: "B translated"},
		{exported: "A reviewed", sheet: "A translated", want: "A translated"},
		{exported: "A reviewed", sheet: "A Draft", want: "A fuzzy"},
		{exported: "A reviewed", sheet: "A ", want: "A reviewed"},
		{exported: "A reviewed", project: "A translated", sheet: "A reviewed", want: "A translated"},
		{exported: "A reviewed", project: "B reviewed", sheet: "B reviewed", want: "B reviewed"},
		{exported: "A reviewed", project: " translated", sheet: "A reviewed", want: "A reviewed"},
		{exported: "A translated", project: "A reviewed", sheet: "A translated", want: "A reviewed"},
		{exported: "A translated", project: "A reviewed", sheet: "B translated", want: "B translated"},
		{exported: "A translated", project: "B translated", sheet: "A reviewed", want: "B translated"},
		{exported: "A translated", project: "A draft", sheet: "A reviewed", want: "A fuzzy"},
		{exported: "A draft", project: "A reviewed", sheet: "A translated", want: "A reviewed"},
		{exported: " draft", sheet: "B reviewed", want: "B fuzzy", options: ImportOptions{Draft: true}},
		{exported: "A draft", sheet: "B ", want: "B fuzzy", options: ImportOptions{Draft: true}},
		{exported: "A reviewed", sheet: "B ", want: "A reviewed", options: ImportOptions{Draft: true}},
		{exported: "A reviewed", sheet: "B ", want: "B fuzzy", options: ImportOptions{Draft: true, Overwrite: true}},
	} {
		t.Run(c.exported+","+c.project+","+c.sheet, func(t *testing.T) {
			f := newFixture(t, scenes{"a": {"One"}})
			target, mark, _ := strings.Cut(c.exported, " ")
			f.mark("One", target, mark)
			path := f.export("lines.csv")

			if target, mark, changed := strings.Cut(c.project, " "); changed {
				f.mark("One", target, mark)
			}

			const targetColumn, stateColumn = 4, 5
			table, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(testkit.ReadFile(t, path)), "\ufeff"))).ReadAll()
			testkit.Must(t, err)
			table[1][targetColumn], table[1][stateColumn], _ = strings.Cut(c.sheet, " ")

			var edited strings.Builder
			testkit.Must(t, csv.NewWriter(&edited).WriteAll(table))
			f.importFile(testkit.WriteFile(t, path, edited.String()), c.options)
			f.wantLine("One", c.want)
		})
	}
}

func TestJSONKeepsItsStateWords(t *testing.T) {
	f := newFixture(t, scenes{"a": {"One"}})
	f.mark("One", "Un", "reviewed")
	path := f.export("lines.json")
	exported := string(testkit.ReadFile(t, path))
	testkit.WantText(t, exported, `"state": "translated"`, `"reviewed": true`)

	for _, step := range []struct{ old, new, want string }{
		{`"reviewed"`, `"other"`, "Un reviewed"},
		{`true`, `false`, "Un translated"},
		{`"Un"`, `"Une"`, "Une translated"},
	} {
		f.importFile(testkit.WriteFile(t, path, strings.Replace(exported, step.old, step.new, 1)), ImportOptions{})
		f.wantLine("One", step.want)
	}
}

func TestEveryExportCarriesReviews(t *testing.T) {
	game := scenes{"a": {"One", "Two"}}
	f := newFixture(t, game)
	f.mark("One", "Un", "reviewed")
	f.mark("Two", "Deux", "draft")

	for _, name := range []string{"a.po", "a.json", "a.xlsx", "a.tsv"} {
		anew := newFixture(t, game)
		anew.importFile(f.export(name), ImportOptions{})
		anew.wantLine("One", "Un reviewed")
		anew.wantLine("Two", "Deux fuzzy")
	}
}

func TestFillChooses(t *testing.T) {
	line := func(kind, speaker, target string, mark catalog.Mark) catalog.Row {
		return catalog.Row{Source: "Yes", Kind: kind, Speaker: speaker}.With(target, mark)
	}

	known := memory{}
	for _, row := range []catalog.Row{
		line("dialogue", "Ann", "Ouais", ""), line("dialogue", "Ann", "Si", ""), line("dialogue", "Ann", "Si", ""),
		line("dialogue", "Bo", "Certes", catalog.MarkReviewed), line("dialogue", "Cy", "Bof", catalog.MarkDraft),
		line("choice", "", "Oui", ""), line("choice", "", "OK", ""),
	} {
		known.learn(row)
	}

	for _, c := range []struct{ kind, speaker, want string }{
		{"dialogue", "Ann", "Si"}, {"dialogue", "Cy", "Certes"}, {"choice", "", "Oui"}, {"text", "", "Certes"},
		{"name", "", ""}, {"unsure", "", ""},
	} {
		got := ""
		if found := known.closestTo(line(c.kind, c.speaker, "", "")); found != nil {
			got = found.best
		}
		if got != c.want {
			t.Errorf("%s of %q gets %q, want %q", c.kind, c.speaker, got, c.want)
		}
	}
}
