package e2e

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/workbench"
)

// BenchmarkWorkbench times requests over HTTP on a translated project of 60,000 lines.
func BenchmarkWorkbench(b *testing.B) {
	game, _ := largeGame(b, 0)
	tm := team{b, game, temp(b, "p")}
	run(b, "init", game, tm.dir, "--lang", "fr")
	tm.translateAll()
	s := serve(b, tm.dir)
	line := decode[workbench.Page](b, s.ok("GET", "api/lines?offset=30000&limit=1", nil)).Lines[0]
	for _, c := range [][2]string{
		{"scripts", "api/scripts"},
		{"page", "api/lines?offset=30000&limit=100"},
		{"search", "api/lines?search=quiet+lamp&limit=100"},
		{"hints", "api/hints?" + url.Values{"script": {line.Script}, "id": {line.ID}}.Encode()},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				site{b, s.url}.ok("GET", c[1], nil)
			}
		})
	}

	b.Run("save", func(b *testing.B) {
		for n := 0; b.Loop(); n++ {
			edits := []project.Edit{{Script: line.Script, ID: line.ID, Source: line.Source, Base: line.Base, Target: fmt.Sprint("essai ", n)}}
			saved := decode[workbench.Saved](b, site{b, s.url}.ok("POST", "api/save", edits))
			wantEqual(b, saved.Conflicts, []string{})
			line = saved.Lines[0]
		}
	})
}
