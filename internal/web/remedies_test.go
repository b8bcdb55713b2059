package web

import (
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestEveryRemedyIsWorded(t *testing.T) {
	for _, id := range testkit.Remedies(t) {
		words := wording[remedy.Remedy(id)]
		if words == "" {
			t.Errorf("the remedy %q has no wording", id)
		}
		if strings.Contains(words, "vnkit.toml") || strings.Contains(words, " = ") {
			t.Errorf("the remedy %q sends the user to a text editor", id)
		}
		if found := testkit.FlagOrCommand(words); found != "" {
			t.Errorf("the remedy %q names %q, which the page does not have", id, found)
		}
	}
}

func TestEverySettingHasAControl(t *testing.T) {
	controls, err := static.ReadFile("static/remedies.js")
	testkit.Must(t, err)

	for _, id := range testkit.Remedies(t) {
		if strings.HasPrefix(id, "set-") && !strings.Contains(string(controls), "'"+id+"': [") {
			t.Errorf("the remedy %q has no control", id)
		}
	}
}
