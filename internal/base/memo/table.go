package memo

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/base/parallel"
)

// shardCount is how many files hold a table. Thousands would be slow to open, and a
// single one would be slow to write again after each small edit.
const shardCount = 16

// A Table keeps thousands of small results, each of which is made from one file. It may
// be nil, and then keeps nothing. Any trouble with it only means that a step is done again.
type Table[T any] struct {
	dir, salt string
	shards    [shardCount]shard[T]
}

type shard[T any] struct {
	mu      sync.Mutex
	entries map[string]entry[T] // nil until it is loaded
	changed bool
}

type entry[T any] struct {
	Key, Hash string
	// Witness spares reading the file. It is empty if the file had only just been written.
	Witness digest.Witness
	Result  T
}

// A Step makes a result from a file.
type Step[T any] struct {
	// Name is the step's place in the table, and Key covers its input besides the file.
	Name, Key string
	// Path is the file that Read reads. A step with no file has neither.
	Path    string
	Read    func() ([]byte, error)
	Compute func(data []byte) (T, error)
	// Stale is for a step that learns some of its input as it runs, and notes that in its result.
	Stale func(T) bool
}

func (step Step[T]) read() ([]byte, error) {
	if step.Read == nil {
		return nil, nil
	}
	return step.Read()
}

// afresh does the step with no table.
func (step Step[T]) afresh() (result T, reused bool, err error) {
	data, err := step.read()
	if err == nil {
		result, err = step.Compute(data)
	}
	return result, false, err
}

// OpenTable returns a table whose results hold while this program and salt are the same.
func OpenTable[T any](dir string, salt ...any) *Table[T] {
	key, ok := prepare(dir, salt)
	if !ok {
		return nil
	}
	return &Table[T]{dir: dir, salt: key}
}

// Do returns the step's earlier result if its input is the same, and otherwise a new one.
// It is safe for concurrent use.
func (t *Table[T]) Do(step Step[T]) (result T, reused bool, err error) {
	if t == nil {
		return step.afresh()
	}

	witness, settled := digest.WitnessOf(step.Path)
	if !settled {
		witness = ""
	}

	earlier, fits := t.get(step.Name)
	fits = fits && earlier.Key == step.Key && (step.Stale == nil || !step.Stale(earlier.Result))
	if fits && witness != "" && witness == earlier.Witness {
		return earlier.Result, true, nil
	}

	data, err := step.read()
	if err != nil {
		return result, false, err
	}

	now := entry[T]{Key: step.Key, Hash: digest.Bytes(data), Witness: witness, Result: earlier.Result}
	reused = fits && now.Hash == earlier.Hash
	if !reused {
		now.Result, err = step.Compute(data)
	}
	if err == nil && (!reused || witness != earlier.Witness) {
		t.put(step.Name, now)
	}
	return now.Result, reused, err
}

func (t *Table[T]) get(name string) (entry[T], bool) {
	i := shardOf(name)
	s := &t.shards[i]
	s.mu.Lock()
	defer s.mu.Unlock()

	if s.entries == nil && !load(t.path(i), t.salt, &s.entries) {
		s.entries = map[string]entry[T]{}
	}
	e, ok := s.entries[name]
	return e, ok
}

// put follows a get of the same name.
func (t *Table[T]) put(name string, e entry[T]) {
	s := &t.shards[shardOf(name)]
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries[name], s.changed = e, true
}

// Save stores the new results. Call it once all steps are done, and before any result is changed.
func (t *Table[T]) Save() {
	if t == nil {
		return
	}

	_ = parallel.Each(shardCount, func(i int) error {
		if s := &t.shards[i]; s.changed {
			os.Remove(t.path(i)) // Writing over a file makes some file systems wait for the disk.
			save(t.path(i), t.salt, s.entries)
		}
		return nil
	})
}

func shardOf(name string) int { return int(crc32.ChecksumIEEE([]byte(name)) % shardCount) }

func (t *Table[T]) path(shard int) string { return filepath.Join(t.dir, strconv.Itoa(shard)) }
