package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// The files in testdata/v2 must never be made anew. Each game has an archive that is
// large enough to be identified by its index and the entries in use.
func TestVersion2LocksAreVerified(t *testing.T) {
	t.Parallel()
	for name, archive := range map[string]string{"danganronpa": "dr1_data_us.wad", "nexas": "Script.pac"} {
		tm := storedTeam(t, "v2", name)
		testkit.WantText(t, tm.read("vnkit.lock"), `"version": 2`, `"used": "`)

		built := tm.build("--game-dir", tm.game)
		testkit.WantText(t, strings.Join(sourcesAt(t, filepath.Join(built, archive)), "|"), "Bonjour")

		// The same size and index, and one other letter in a script.
		path := filepath.Join(tm.game, archive)
		other := strings.NewReplacer("H\x00e\x00l\x00l\x00o", "H\x00a\x00l\x00l\x00o", "Hello", "Hallo")
		testkit.WriteFile(t, path, other.Replace(string(testkit.ReadFile(t, path))))
		testkit.WantText(t, tm.fails("build", "-o", t.TempDir()), archive+" is not the file that the project was made from")
	}
}
