package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A scenario is one command on a game in some state. Its patch is a file to
// install, a key of commands, or empty for an uninstall.
type scenario struct {
	name, patch   string
	prepare       func() string
	before, after files
}

var commands = map[string]func(t task.Task, dir string) error{
	"repair":  func(t task.Task, dir string) error { _, err := Repair(t, dir); return err },
	"restore": func(t task.Task, dir string) error { _, err := Restore(t, dir); return err },
	"prefer":  func(t task.Task, dir string) error { _, err := Prefer(t, dir, "p"); return err },
}

// stackingScenarios take the steps that only several patches, or a copy of one, need.
func stackingScenarios(t *testing.T) []scenario {
	v1, mod := patchFile(t, "p", original, version1), patchFile(t, "mod", original, with(original, "c.dat", "modded"))
	rival := patchFile(t, "rival", original, with(original, "a.dat", "theirs"))
	copies := func(dir string) func() string {
		tree := testkit.ReadTree(t, dir)
		return func() string { return testkit.WriteTree(t, tree) }
	}

	both, verified := patchedGame(t, v1), patchedGame(t, v1)
	_, err := installWith(t, both, rival, NewWins)
	testkit.Must(t, err)
	testkit.WriteFile(t, filepath.Join(verified, "a.dat"), original["a.dat"])

	return []scenario{
		{"on version 1", mod, copies("testdata/v1/installed"), version1, with(version1, "c.dat", "modded")},
		{"prefer", "prefer", copies(both), with(version1, "a.dat", "theirs"), version1},
		{"repair from the copy", "repair", copies(verified), with(version1, "a.dat", original["a.dat"]), version1},
	}
}

func TestRestoreFailsAtEveryOperation(t *testing.T) {
	edited := patchedGame(t, patchFile(t, "p", original, version1))
	testkit.WriteFile(t, filepath.Join(edited, "a.dat"), "by hand")
	testkit.Must(t, tryUninstall(t, edited))

	for k := 1; ; k++ {
		dir := testkit.WriteTree(t, testkit.ReadTree(t, edited))
		failed := failing(func(n int) bool { return n >= k }, func() { _ = commands["restore"](quiet(t), dir) })
		testkit.Must(t, commands["restore"](quiet(t), dir))
		want(t, gameFiles(t, dir), original)
		want(t, slices.Collect(maps.Values(testkit.ReadTree(t, filepath.Join(dir, replacedDir)))), []string{"by hand"})
		if !failed {
			break
		}
	}
}

func scenarios(t *testing.T) []scenario {
	v1, v2 := patchFile(t, "p", original, version1), patchFile(t, "p", original, version2)
	partly := maps.Clone(version1)
	partly["a.dat"] = original["a.dat"]
	patched := func() string { return patchedGame(t, v1) }

	return []scenario{
		{"install", v1, func() string { return testkit.WriteTree(t, original) }, original, version1},
		{"update", v2, patched, version1, version2},
		{"repair", v1, func() string {
			return filepath.Dir(testkit.WriteFile(t, filepath.Join(patched(), "a.dat"), original["a.dat"]))
		}, partly, version1},
		{"uninstall", "", patched, version1, original},
	}
}

func (s scenario) run(t testing.TB, dir string) error {
	if command := commands[s.patch]; command != nil {
		return command(quiet(t), dir)
	}
	if s.patch == "" {
		return tryUninstall(t, dir)
	}
	return tryInstall(t, dir, s.patch)
}

// wantRecovery requires that the next command leaves the game wholly before or
// after, and that the original can still be had.
func (s scenario) wantRecovery(t *testing.T, dir string, again bool) {
	t.Helper()
	before := testkit.ReadTree(t, dir)
	stateOf(t, dir)
	want(t, testkit.ReadTree(t, dir), before)

	testkit.Must(t, finishEarlierWork(t, dir))
	now := gameFiles(t, dir)
	if !maps.Equal(now, s.before) {
		want(t, now, s.after)
	}

	if again {
		testkit.Must(t, s.run(t, dir))
		want(t, gameFiles(t, dir), s.after)
	}

	testkit.Must(t, tryUninstall(t, dir))
	wantExactly(t, dir, original)
}

// failing runs job while the operations that fails picks go wrong, and reports
// whether any did.
func failing(fails func(n int) bool, job func()) (failed bool) {
	defer func(real func(string, string) error) { beforeChange = real }(beforeChange)
	n := 0
	beforeChange = func(operation, name string) error {
		n++
		if fails(n) {
			failed = true
			return fmt.Errorf("%s %s: %w", operation, name, syscall.ENOSPC)
		}
		return nil
	}

	job()
	return failed
}

func TestOneFailureAtEveryOperation(t *testing.T) {
	for _, s := range append(scenarios(t), stackingScenarios(t)...) {
		t.Run(s.name, func(t *testing.T) {
			k := 1
			for ; ; k++ {
				dir := s.prepare()
				var err error
				if !failing(func(n int) bool { return n == k }, func() { err = s.run(t, dir) }) {
					break
				}

				now := gameFiles(t, dir)
				if err == nil || !maps.Equal(now, s.before) {
					want(t, now, s.after)
				}
				s.wantRecovery(t, dir, k%2 == 0)
			}
			if k < 10 {
				t.Errorf("only %d operations were seen", k-1)
			}
		})
	}
}

// The recovery is cut off too, at each of its first operations in turn.
func TestEveryOperationFailsFromSomePointOn(t *testing.T) {
	for _, s := range append(scenarios(t), stackingScenarios(t)...) {
		t.Run(s.name, func(t *testing.T) {
			for k := 1; ; k++ {
				dir := s.prepare()
				if !failing(func(n int) bool { return n >= k }, func() { _ = s.run(t, dir) }) {
					break
				}

				for range k % 4 {

					failing(func(n int) bool { return n >= 2 }, func() { _ = finishEarlierWork(t, dir) })
				}
				s.wantRecovery(t, dir, k%2 == 1)
			}
		})
	}
}

const victim = "VNKIT_TEST_VICTIM"

// TestVictim is the process that TestKilledAtEveryOperation starts.
func TestVictim(t *testing.T) {
	k, err := strconv.Atoi(os.Getenv(victim))
	if err != nil {
		t.Skip("it runs as a process of its own")
	}
	failing(func(n int) bool {
		self, _ := os.FindProcess(os.Getpid())
		if n == k {
			testkit.Must(t, self.Kill())
			select {}
		}
		return false
	}, func() {
		testkit.Must(t, scenario{patch: os.Getenv(victim + "_PATCH")}.run(t, os.Getenv(victim+"_DIR")))
	})
}

func TestKilledAtEveryOperation(t *testing.T) {
	for _, s := range append(scenarios(t), stackingScenarios(t)...) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for k := 1; ; k++ {
				dir := s.prepare()
				command := exec.Command(os.Args[0], "-test.run=^TestVictim$")
				command.Env = append(os.Environ(), victim+"="+strconv.Itoa(k), victim+"_DIR="+dir, victim+"_PATCH="+s.patch)
				out, err := command.CombinedOutput()

				_, killed := errors.AsType[*exec.ExitError](err)
				if err == nil && k > 10 {
					break
				} else if !killed || len(out) > 0 {
					t.Fatalf("operation %d: %v\n%s", k, err, out)
				}
				s.wantRecovery(t, dir, k%2 == 0)
			}
		})
	}
}

func TestStoreUpdatesAFileAfterACrash(t *testing.T) {
	s := scenarios(t)[0]
	for k := 1; ; k++ {
		dir := s.prepare()
		if !failing(func(n int) bool { return n >= k }, func() { _ = s.run(t, dir) }) {
			break
		}

		updated := maps.Clone(original)
		updated["a.dat"] = "from the store"
		testkit.WriteFile(t, filepath.Join(dir, "a.dat"), updated["a.dat"])
		testkit.Must(t, tryUninstall(t, dir))
		want(t, gameFiles(t, dir), updated)
	}
}
