package web

import (
	"io/fs"
	"regexp"
	"testing"

	"github.com/vnkit/vnkit/internal/install/words"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestTheWindowSaysOnlyWhatCanBeTranslated(t *testing.T) {
	scripts, err := fs.Glob(static, "static/window/*.js")
	testkit.Must(t, err)

	phrases, said := words.With(nil), 0
	for _, name := range scripts {
		script, err := static.ReadFile(name)
		testkit.Must(t, err)

		for _, match := range regexp.MustCompile(`(?:say|listed)\('([^']+)'`).FindAllSubmatch(script, -1) {
			said++
			if phrases[string(match[1])] == "" {
				t.Errorf("%s says %q, which is no phrase", name, match[1])
			}
		}
	}
	if said == 0 {
		t.Error("no phrase was found")
	}
}

func TestAJobKeepsTheWindowOpen(t *testing.T) {
	var p presence
	if p.came() || p.goneFor(0) {
		t.Error("a page that never came counts as one")
	}

	closePage, endJob := p.hold(), p.hold()
	closePage()
	if p.goneFor(0) {
		t.Error("it would end in the middle of a job")
	}

	endJob()
	if !p.goneFor(0) || p.goneFor(reloadTime) {
		t.Error("it must end, but leave time for a reload")
	}
}
