package cli

import (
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
	}
}
