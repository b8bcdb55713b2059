package install

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func wantOriginalsSomewhere(t testing.TB, dir string) {
	t.Helper()
	contents := slices.Collect(maps.Values(testkit.ReadTree(t, dir)))
	for name, content := range original {
		if !slices.Contains(contents, content) {
			t.Fatalf("the original of %s is lost", name)
		}
	}
}

func version1Fixture(t testing.TB, name string) files {
	return testkit.ReadTree(t, filepath.Join("testdata", "v1", name))
}

// cutOff returns the folder that a scenario leaves when it stops with a journal.
func cutOff(t *testing.T, s scenario) files {
	for k := 1; ; k++ {
		dir := s.prepare()
		failing(func(n int) bool { return n >= k }, func() { _ = s.run(t, dir) })
		tree := testkit.ReadTree(t, dir)
		if tree[journalName] != "" {
			return tree
		}
	}
}

func TestDamagedRecordChangesNothing(t *testing.T) {
	v1 := patchFile(t, "p", original, version1)
	for _, game := range []files{version1Fixture(t, "installed"), testkit.ReadTree(t, patchedGame(t, v1))} {
		for from, to := range map[string]string{
			`"before"`:  `"befose"`,
			`"patches"`: `"patchez"`,
			`"a.dat"`:   `"a.dbt"`,
			`"a.dat",`:  `"c.dat",`,
			`"0ba0843`:  `"0ba0844`, // This is the hash of the original.
			`"247d080`:  `"247d081`, // This is the hash of the patched file.
		} {
			damaged := with(game, recordName, strings.Replace(game[recordName], from, to, 1))
			dir := testkit.WriteTree(t, damaged)

			_, err := Status(quiet(t), dir)
			testkit.WantError(t, err, "installed.json is damaged")
			testkit.WantError(t, tryUninstall(t, dir), "installed.json is damaged")
			testkit.WantError(t, tryInstall(t, dir, v1), "installed.json is damaged")
			want(t, testkit.ReadTree(t, dir), damaged)
		}
	}
}

func TestRandomDamageLosesNoOriginal(t *testing.T) {
	all := scenarios(t)
	update, uninstall := all[1], all[3]
	for label, game := range map[string]files{
		"version 1":          version1Fixture(t, "installed"),
		"version 1, cut off": version1Fixture(t, "cut-off"),
		"installed":          testkit.ReadTree(t, update.prepare()),
		"update, cut off":    cutOff(t, update),
		"uninstall, cut off": cutOff(t, uninstall),
	} {
		for _, name := range []string{recordName, journalName, nextRecordName} {
			if game[name] == "" {
				continue
			}
			t.Run(label+" "+name, func(t *testing.T) { damageAtRandom(t, game, name, update.patch) })
		}
	}
}

// damageAtRandom changes a few bytes of a state file, again and again, and runs
// every command on the result.
func damageAtRandom(t *testing.T, game files, name, patch string) {
	const replacements = "0123456789abcdefs/.\"{},"
	random := rand.New(rand.NewPCG(1, 2))
	hasChecksum := strings.Contains(game[name], `"checksum"`)
	rounds := 60
	if hasChecksum {
		rounds = 10
	}

	for round := range rounds {
		data := []byte(game[name])
		for left := []int{1, 1, 1, 3}[random.IntN(4)]; left > 0; {
			// Damage to white space only ever breaks the syntax, so it is not worth a round.
			at, to := random.IntN(len(data)), replacements[random.IntN(len(replacements))]
			if data[at] > ' ' && game[name][at] != to {
				data[at] = to
				left--
			}
		}
		damaged := with(game, name, string(data))
		dir := testkit.WriteTree(t, damaged)

		_, refusal := Status(quiet(t), dir)
		want(t, testkit.ReadTree(t, dir), damaged)
		if hasChecksum && refusal == nil {
			t.Fatalf("this damage went unseen:\n%s", data)
		}

		if round%2 == 0 {
			_ = tryInstall(t, dir, patch)
			wantOriginalsSomewhere(t, dir)
		}
		_ = tryUninstall(t, dir)
		wantOriginalsSomewhere(t, dir)
		if refusal != nil {
			want(t, testkit.ReadTree(t, dir), damaged)
		}
	}
}

func FuzzRecord(f *testing.F) {
	game := version1Fixture(f, "installed")
	f.Add(game[recordName])
	f.Add(testkit.ReadTree(f, "testdata/v2/installed")[recordName])
	f.Fuzz(func(t *testing.T, text string) {
		dir := testkit.WriteTree(t, with(game, recordName, text))
		_, _ = Status(quiet(t), dir)
		_ = tryUninstall(t, dir)
		wantOriginalsSomewhere(t, dir)
	})
}
