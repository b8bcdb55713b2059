package digest

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestATimeWithinTheTickIsNotTrusted(t *testing.T) {
	fine, coarse := time.Unix(1000, 123), time.Unix(1000, 0)
	for _, c := range []struct {
		written time.Time
		later   time.Duration
		want    bool
	}{
		{fine, 10 * time.Millisecond, true}, {fine, time.Second, false}, {fine, -time.Hour, false},
		{coarse, 1900 * time.Millisecond, true}, {coarse, 3 * time.Second, false},
	} {
		if got := withinTick(c.written, c.written.Add(c.later)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAWitnessShowsAFileThatWasSwappedForItsLookAlike(t *testing.T) {
	path, other := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	for _, name := range []string{path, other} {
		if os.WriteFile(name, []byte(filepath.Base(name)), 0o666) != nil || os.Chtimes(name, time.Time{}, time.Unix(1000, 0)) != nil {
			t.Fatal("cannot write", name)
		}
	}

	info, _ := os.Stat(path)
	if _, inode := changeOf(info); inode == 0 {
		t.Skip("this system tells only a file's size and time")
	}

	before, _ := WitnessOf(path)
	err := os.Rename(other, path)
	if after, _ := WitnessOf(path); err != nil || after == before {
		t.Errorf("the witness is still %q, or: %v", before, err)
	}
}
