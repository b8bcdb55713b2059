package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestCheckFindsWhatWasDoneToTheFiles(t *testing.T) {
	name := CatalogName("fr", scriptPath("a"))
	for _, c := range []struct {
		name   string
		damage func(f *fixture)
		rules  []string
	}{
		{"nothing", func(*fixture) {}, nil},
		{"edited source", func(f *fixture) { f.replace(name, `msgid "One"`, `msgid "Uno"`) }, []string{"missing", "source"}},
		{"broken file", func(f *fixture) { f.replace(name, `msgid "One"`, `msgid "One`) }, []string{"file"}},
		{"deleted file", func(f *fixture) { testkit.Must(f, os.Remove(filepath.Join(f.dir, name))) }, []string{"file"}},
		{"stray file", func(f *fixture) { testkit.WriteFile(f, filepath.Join(f.dir, "text/fr/copy.po"), f.read(name)) }, []string{"stray"}},
		{"updated game", func(f *fixture) { f.installGame(scenes{"a": {"One more"}}) }, []string{"source", "game"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t, scenes{"a": {"One"}})
			f.translate("One", "Un")
			c.damage(f)

			findings, err := f.open().Check(f.task, "fr")
			testkit.Must(t, err)

			var rules []string
			for _, finding := range findings {
				rules = append(rules, finding.Rule)
			}
			if !slices.Equal(rules, c.rules) {
				t.Errorf("got %+v, want the rules %q", findings, c.rules)
			}
		})
	}
}
