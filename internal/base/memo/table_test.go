package memo

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/vnkit/vnkit/internal/base/digest"
)

// A countedRun is one use of a table, whose steps join a key and the content of a file.
type countedRun struct {
	*Table[string]
	reads, computes int
}

func (r *countedRun) do(path, key string) (string, error) {
	result, _, err := r.Do(Step[string]{
		Name: path, Key: key, Path: path,
		Read: func() ([]byte, error) {
			r.reads++
			return os.ReadFile(path)
		},
		Compute: func(data []byte) (string, error) {
			r.computes++
			return key + string(data), nil
		},
	})
	return result, err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTableReadsAndComputesOnlyWhatItMust(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "a")
	want := func(salt, key string, reads, computes int) {
		t.Helper()
		if _, settled := digest.PatientWitnessOf(path); !settled {
			t.Skip("this disk's clock is too coarse")
		}

		run := &countedRun{Table: OpenTable[string](dir, salt)}
		_, err := run.do(path, key)
		must(t, err)
		run.Save()
		if run.reads != reads || run.computes != computes {
			t.Errorf("got %d reads and %d computes, want %d and %d", run.reads, run.computes, reads, computes)
		}
	}

	must(t, os.WriteFile(path, []byte("one"), 0o666))
	want("salt", "key", 1, 1)
	want("salt", "key", 0, 0)

	must(t, os.WriteFile(path, []byte("one"), 0o666))
	want("salt", "key", 1, 0)
	want("salt", "key", 0, 0)

	want("salt", "other", 1, 1)
	want("pepper", "other", 1, 1)
}

// Every save has the same size, and some get an old time back, as when an archive is unpacked.
func TestTableIsNeverFooled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	dir, files := t.TempDir(), t.TempDir()
	contents := map[string]string{}

	for range 300 {
		path := filepath.Join(files, fmt.Sprint(random.IntN(4)))
		switch random.IntN(12) {
		case 0:
			os.Remove(path)
			contents[path] = ""
		case 1:
			shard := filepath.Join(dir, fmt.Sprint(shardOf(path)))
			stored, _ := os.ReadFile(shard)
			must(t, os.WriteFile(shard, stored[:random.IntN(len(stored)+1)], 0o666))
		case 2:
			digest.PatientWitnessOf(path)
		default:
			contents[path] = fmt.Sprint(random.IntN(3))
			must(t, os.WriteFile(path, []byte(contents[path]), 0o666))
			if runtime.GOOS != "windows" && random.IntN(2) == 0 {
				must(t, os.Chtimes(path, time.Unix(1e9, 1), time.Unix(1e9, 1)))
			}
		}

		run, key := &countedRun{Table: OpenTable[string](dir)}, fmt.Sprint(random.IntN(8)/7)
		for path, content := range contents {
			got, err := run.do(path, key)
			if content == "" && !errors.Is(err, os.ErrNotExist) || content != "" && got != key+content {
				t.Fatalf("got %q and %v for the key %q and the content %q", got, err, key, content)
			}
		}
		run.Save()
	}
}
