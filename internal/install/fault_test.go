package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A scenario is one command on a game in some state. With no patch, it is uninstall.
type scenario struct {
	name, patch   string
	prepare       func() string
	before, after files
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
	for _, s := range scenarios(t) {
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
	for _, s := range scenarios(t) {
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
	for _, s := range scenarios(t) {
		t.Run(s.name, func(t *testing.T) {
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
