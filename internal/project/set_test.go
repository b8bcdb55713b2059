package project

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/tomledit"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func change(key string, value any) Change { return Change{tomledit.ParseKey(key), value} }

func TestSetKeepsTheFileAsItWasSaved(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	saved := "\ufeff" + strings.NewReplacer("\n", "\r\n", "[wrap]", "[Wrap]").Replace(f.read(configName))
	testkit.WriteFile(t, filepath.Join(f.dir, configName), saved)

	p := f.open()
	testkit.Must(t, p.Set(f.task, change("wrap.lines", 2), change("characters.é", "e"), change("characters.É", "E")))
	rules, err := f.open().Rules("fr")
	testkit.Must(t, err)
	if rules.Box.Lines != 2 || rules.StandIns['é'] != "e" || rules.StandIns['É'] != "E" {
		t.Errorf("the settings are not in force:\n%s", f.read(configName))
	}

	testkit.Must(t, p.Set(f.task, change("wrap.lines", nil), change("characters.é", nil), change("characters.É", nil)))
	if got := f.read(configName); got != saved {
		t.Errorf("the file became %q", got)
	}
}

func TestTheNameOfABoxNeedsNoQuotes(t *testing.T) {
	for typed, want := range map[string]tomledit.Key{
		"boxes.item.dat:3.width":   {"boxes", "item.dat:3", "width"},
		`boxes."item.dat:3".width`: {"boxes", "item.dat:3", "width"},
		"boxes.choice.width":       {"boxes", "choice", "width"},
		"language.fr.wrap.lines":   {"language", "fr", "wrap", "lines"},
	} {
		if got := ParseKey(typed); !slices.Equal(got, want) {
			t.Errorf("%s gave %q", typed, got)
		}
	}
}

func TestSetRefusesWhatCannotBeUsed(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	before := f.read(configName)
	for _, c := range []Change{change("warp.lines", 2), change("wrap.lines", "many"), change("characters.ab", "c"), change("languages", nil)} {
		if err := f.open().Set(f.task, c); err == nil || f.read(configName) != before {
			t.Errorf("%v was taken", c)
		}
	}
}
