package fault

import (
	"errors"
	"testing"

	"github.com/vnkit/vnkit/format"
)

func TestInPlacesEachErrorAndKeepsItsKind(t *testing.T) {
	err := In("a.pac", errors.Join(Corrupt(7, "one"), errors.Join(nil, Unsupported("two"))))
	first, ok := errors.AsType[*format.Error](err)
	if err.Error() != "a.pac: one\na.pac: two" || !ok || first.Offset != 7 || !errors.Is(err, format.ErrUnsupported) {
		t.Errorf("got %q", err)
	}
	if err := In("a.pac", nil); err != nil {
		t.Errorf("no error became %q", err)
	}
}
