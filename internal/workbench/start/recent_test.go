package start

import (
	"testing"

	"github.com/vnkit/vnkit/internal/base/userconfig"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestFirstVersionOfTheListOpens(t *testing.T) {
	t.Setenv(userconfig.Variable, testkit.WriteTree(t, map[string]string{recentName: `{"version": 1, "projects": ["a", "b", "c"]}`}))
	testkit.Must(t, Remember("b"))
	testkit.Must(t, Forget("c"))

	recent, err := Recent()
	testkit.Must(t, err)
	if len(recent) != 2 || recent[0].Path != "b" || recent[1].Path != "a" || !recent[0].Missing {
		t.Errorf("got %+v, want b and a, both missing", recent)
	}
}

func TestNewerListIsLeftAlone(t *testing.T) {
	t.Setenv(userconfig.Variable, testkit.WriteTree(t, map[string]string{recentName: `{"version": 2, "projects": {}}`}))
	testkit.WantError(t, Remember("a"), "newer vnkit")
}
