package vfs

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestWalkStopsAtTheLimitOfMembers(t *testing.T) {
	const holdsOne = "01000000 10000000 00000000 00000000 "
	path := testkit.WriteFile(t, filepath.Join(t.TempDir(), "a.pak"), testkit.Hex(holdsOne+holdsOne+"ffffffff"))
	for _, left := range []int64{1, 0} {
		root, err := Open(path, Options{})
		testkit.Must(t, err)
		defer root.Close()

		root.members.Store(limits.Members - left)
		if listing := Walk(root.File); left == 0 {
			testkit.WantError(t, listing.Damage, "members in all")
		} else if listing.Damage != nil || len(listing.Files) != 1 {
			t.Errorf("at the limit: %+v", listing)
		}
	}
}
