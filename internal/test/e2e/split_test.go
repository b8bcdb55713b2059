package e2e

import (
	"bytes"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestSplitLineInAProject(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("Cette phrase prend presque toute une ligne. ", 4) + "Voici la fin."
	tm := newTeam(t, skyGame("One", "Two", "Three"))
	tm.translate(map[string]string{"One": "Un.{box}Encore un.", "Two": long})
	testkit.WantText(t, exits(t, 1, tm.clone().in("check")...).stdout, "split = true")

	tm.write("vnkit.toml", tm.read("vnkit.toml")+"\n[language.fr.wrap]\nsplit = true\n")
	wantEqual(t, tm.clone().findings(0), nil)

	built := tm.build()
	sources := sourcesAt(t, built, "--game", "baldr-sky-divex")
	wantEqual(t, len(sources), 5)
	wantEqual(t, []string{sources[0], sources[1], sources[4]}, []string{"Un.", "Encore un.", "Three"})

	height := func(text string) int {
		out := temp(t, "line.png")
		tm.run("preview", tm.rows()[0].ID, "--text", text, "-o", out)
		picture, err := png.DecodeConfig(bytes.NewReader(testkit.ReadFile(t, out)))
		testkit.Must(t, err)
		return picture.Height
	}
	wantEqual(t, height("Un.{box}Deux.{box}Trois.") >= 3*height("Un."), true)

	testkit.WantText(t, tm.clone().fails("sync", "--game-dir", built), "own build")
}

func TestSplitLineInATextImport(t *testing.T) {
	t.Parallel()
	script := tempFile(t, "a.bin", narration("One", "Type {box}"))
	flags := []string{"--game", "baldr-sky-divex"}
	rows := translated(t, export(t, script, flags...), map[string]string{"One": "Un. {box} Deux.", "Type {box}": "Tapez {box} ici"})
	wantEqual(t, sourcesAt(t, imported(t, script, rows, flags...), flags...), []string{"Un.", "Deux.", "Tapez {box} ici"})
}

// tripled says a line's words three times, with each code once.
func tripled(syntax *markup.Syntax, source string) string {
	tokens := syntax.Split(source)
	var words string
	last := -1
	for i, token := range tokens {
		if token.Kind == markup.Text && strings.TrimSpace(token.Raw) != "" {
			last = i
		}
		if token.Kind == markup.Text || token.Kind == markup.Ruby || token.Kind == markup.Break {
			words += strings.ReplaceAll(token.Plain(), "\n", " ")
		}
	}
	if last < 0 {
		return ""
	}

	tokens[last].Raw += strings.Repeat(" "+strings.TrimSpace(words), 2)
	var out strings.Builder
	for _, token := range tokens {
		out.WriteString(token.Raw)
	}
	return out.String()
}

func TestSplitFitsThreeTimesTheText(t *testing.T) {
	for _, c := range []struct{ corpus, archive, id string }{
		{"dr1", "dr1_data_us.wad", "dr1"},
		{"dr2", "dr2_data_us.wad", "dr2"},
		{"dr2-psp", "dr2_data_us.wad", "dr2"},
		{"divex", "Script.pac", "baldr-sky-divex"},
		{"heart", "Script.pac", "baldr-heart"},
	} {
		t.Run(c.corpus, func(t *testing.T) {
			t.Parallel()
			tm := team{t, corpusGame(t, c.corpus, c.archive, "--game", c.id), temp(t, "p")}
			if c.corpus == "divex" {
				testkit.WriteFile(t, filepath.Join(tm.game, "Update3.pac"), testkit.ReadFile(t, testkit.Corpus(t, "divex-mod", "Update3.pac")))
			}
			run(t, "init", tm.game, tm.dir, "--lang", "fr")
			tm.edit("vnkit.toml", "split = false", "split = true")

			rules, before := tm.dialogue()

			// A debate's statements cannot split, and they are few.
			rows := slices.DeleteFunc(slices.Clone(before), func(row catalog.Row) bool { return !row.Splits })
			wantEqual(t, len(rows) > len(before)*9/10, true)
			for i, row := range rows {
				rows[i].Target = tripled(rules.SyntaxOf(row), row.Source)
			}
			tm.run("import", catalogOf(t, "long.json", rows))

			for _, f := range decode[[]check.Finding](t, tm.clone().run("check", "--json").stdout) {
				if f.Rule == "width" || f.Rule == "lines" {
					t.Errorf("%s: %s", f.ID, f.Message)
				}
			}

			built := tm.build()
			run(t, "verify", built)

			// The built game is read afresh, so each box is a line of its own.
			for name, data := range testkit.ReadTree(t, built) {
				testkit.WriteFile(t, filepath.Join(tm.game, name), data)
			}
			reader := team{t, tm.game, temp(t, "built")}
			run(t, "init", reader.game, reader.dir, "--lang", "fr")

			_, after := reader.dialogue()
			for _, row := range after {
				box, bounded := rules.BoxOf(row)
				widths := box.Widths(rules.SyntaxOf(row), rules.Shown(row))
				if !bounded || len(widths) > box.Lines || slices.Max(widths) > box.Width {
					t.Errorf("%s does not fit: %q", row.ID, rules.Shown(row))
				}
			}

			t.Logf("%d lines became %d", len(before), len(after))
			wantEqual(t, len(after) > len(before)*5/4, true)
		})
	}
}

// dialogue returns the project's rules and its rows of that kind.
func (tm team) dialogue() (rules *check.Rules, rows []catalog.Row) {
	job := task.Task{Context: tm.Context()}.Quiet()
	testkit.Must(tm, project.Use(job, tm.dir, project.Read, func(p *project.Project) error {
		catalogs, err := p.Catalogs(job, "fr")
		testkit.Must(tm, err)
		for _, c := range catalogs {
			rows = append(rows, c.Rows...)
		}

		rules, err = p.Rules("fr")
		return err
	}))
	return rules, slices.DeleteFunc(rows, func(row catalog.Row) bool { return row.Kind != "dialogue" })
}

func TestUITranslateStartsANewBox(t *testing.T) {
	t.Parallel()
	d := deskOf(t, newTeam(t, skyGame("One", "Two")))
	d.click(".line", "One")
	d.keys("Un.")
	d.chord(kb.ModifierCtrl, "b")
	d.keys("Deux." + kb.Enter)
	d.saved(0, "Un.{box}Deux.")

	d.click(".line", "One")
	d.sees(".chip[data-kind=box]", "{box}")
	d.sees(".findings", "No problems found")
	d.screenshot("translate-boxes")
}

func TestSplitInBaldrForceNeedsGrowth(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, sample.Force())
	tm.translate(map[string]string{"@v900003「ただいま戻りました」": "@v900003Back.{box}At last."})
	testkit.WantText(t, tm.clone().fails("check"), "second box", "grow = true")

	tm.edit("vnkit.toml", "grow = false", "grow = true")
	wantEqual(t, sourcesAt(t, tm.build())[:2], []string{"@v900003Back.", "At last."})
}

func TestSplitInAVersion1ProjectNeedsASync(t *testing.T) {
	t.Parallel()
	tm := version1Team(t, "danganronpa")
	tm.write("Go-Regular.ttf", string(goregular.TTF))
	tm.edit("text/fr/Dr1/data/us/script/e01_001_000.lin.po", "Je devrais regarder", "Bon.{box}Je devrais regarder")
	testkit.WantText(t, tm.fails("check"), "second box", "vnkit sync")

	tm.run("sync", "--game-dir", tm.game)
	testkit.WantText(t, strings.Join(sourcesAt(t, tm.build()), "|"), "<CLT 4>Bon.\n<CLT>|<CLT 4>Je devrais")
}
