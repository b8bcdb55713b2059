package check

import (
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset"
	"github.com/vnkit/vnkit/internal/vfs"
)

func hasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error })
}

func TestPseudo(t *testing.T) {
	for _, c := range []struct {
		rules Rules
		row   catalog.Row
		want  string
	}{
		{Rules{Engine: danganronpa.Engine}, dialogue("<CLT 4>Hello all, %d\n<CLT>", ""), "<CLT 4>[Hélló all, %d ~~~~~]\n<CLT>"},
		{Rules{Engine: force.Engine}, catalog.Row{Source: "@v1あいう", Room: 9}, "@v1[あ]"},
		{Rules{Engine: force.Engine, Grow: true}, catalog.Row{Source: "@v1one", Room: 6}, "@v1[one ~~]"},
		{Rules{Engine: force.Engine}, catalog.Row{Source: "a", Room: 1}, "*"},
		{Rules{Engine: force.Engine}, catalog.Row{Source: "あ", Kind: "unsure"}, ""},
	} {
		if got := c.rules.Pseudo(c.row); got != c.want {
			t.Errorf("%q: got %q, want %q", c.row.Source, got, c.want)
		}
	}
}

func TestCorpusRaisesNoFalseAlarm(t *testing.T) {
	quiet := task.Task{Context: t.Context()}.Quiet()
	for _, folder := range []string{"dr1", "dr2", "dr2-psp", "divex", "divex-mod", "heart"} {
		root, err := vfs.Open(testkit.Corpus(t, folder), vfs.Options{})
		testkit.Must(t, err)
		defer root.Close()

		set, err := game.OpenScripts(quiet, root.File, game.ScriptOptions{}, true)
		testkit.Must(t, err)
		lines, longer := 0, 0
		for _, s := range set.Scripts {
			box := typeset.Box{Width: s.Profile.Box.Width, Lines: s.Profile.Box.Lines, Measure: typeset.Columns(s.Charset)}
			for _, wrap := range []bool{false, true} {
				rules := Rules{Engine: s.Engine, Box: box, Wrap: wrap, SourceCharset: s.Charset}
				_, _, err := s.Translate(game.Translation{Target: func(line game.Line) string {
					row := line.Row()
					row.Target = row.Source
					if hasError(rules.Row(row)) {
						t.Errorf("%q as itself: %v", row.Source, rules.Row(row))
					}

					row.Target = rules.Pseudo(row)
					if line.Message != nil {
						for i, piece := range line.Message.Pieces {
							row.Message.Pieces[i].Target = rules.Pseudo(piece.Row())
						}
					}
					if line.Kind != engine.KindUnsure && slices.ContainsFunc(pieces(rules.Engine.Markup, row.Source), isVisible) {
						lines++
						if row.Target == "" || hasError(rules.Row(row)) {
							t.Errorf("%q as %q: %v", row.Source, row.Target, rules.Row(row))
						} else if len([]rune(row.Target)) > len([]rune(row.Source)) {
							longer++
						}
					}
					return rules.Ship(row)
				}})
				testkit.Must(t, err)
			}
		}

		t.Logf("%s: %d of %d are longer", folder, longer, lines)
		if longer < lines*3/4 {
			t.Fail()
		}
	}
}

func FuzzRow(f *testing.F) {
	f.Add("@v1<CLT 4...%d@r字@じ@", "<CLT>@v12 %s")
	f.Fuzz(func(t *testing.T, source, target string) {
		for _, e := range all.Engines {
			rules := Rules{Engine: e, Box: typeset.Box{Width: 12, Lines: 2}, Wrap: true}
			rules.Row(dialogue(source, target))
			if found := rules.Row(dialogue(source, source)); hasError(found) {
				t.Errorf("%s: %q as itself: %v", e, source, found)
			}
		}
	})
}
