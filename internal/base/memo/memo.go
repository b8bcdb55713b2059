// Package memo keeps the results of steps on disk, so that the next build or check
// redoes only those whose input has changed.
package memo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vnkit/vnkit/internal/base/digest"
)

// A Store is a folder of large results, one to a file. It may be nil, and then keeps nothing. Any
// trouble with it only means that a step is done again.
type Store struct {
	dir, salt string
	used      sync.Map
}

// Open returns a store whose results hold while this program and salt are the same.
func Open(dir string, salt ...any) *Store {
	key, ok := prepare(dir, salt)
	if !ok {
		return nil
	}
	return &Store{dir: dir, salt: key}
}

// Key hashes plain values. They must hold no pointer.
func Key(parts ...any) string { return digest.Bytes(fmt.Appendf(nil, "%#v", parts)) }

// Do returns what compute returned for the key, which must cover all its input.
func Do[T any](s *Store, key string, compute func() (T, error)) (T, error) {
	return DoUnless(s, key, func(T) bool { return false }, compute)
}

// DoUnless is Do for a step that learns some of its input as it runs. It notes
// that in its result, where stale looks at it.
func DoUnless[T any](s *Store, key string, stale func(T) bool, compute func() (T, error)) (result T, err error) {
	if s == nil {
		return compute()
	}

	path := filepath.Join(s.dir, s.Keep(key))
	if load(path, key, &result) && !stale(result) {
		return result, nil
	}

	result, err = compute()
	if err == nil {
		save(path, key, result)
	}
	return result, err
}

// Keep spares a key's result from Prune, and returns the name of its file.
func (s *Store) Keep(key string) string {
	if s == nil {
		return ""
	}
	name := digest.Bytes([]byte(s.salt + key))[:32]
	s.used.Store(name, true)
	return name
}

// Prune removes the results that were not asked for since Open.
func (s *Store) Prune() {
	if s == nil {
		return
	}

	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		// Only a file that is named as Keep names them is ours to remove.
		ours := len(entry.Name()) == 32 && strings.Trim(entry.Name(), "0123456789abcdef") == ""
		if _, used := s.used.Load(entry.Name()); ours && !used {
			os.Remove(filepath.Join(s.dir, entry.Name()))
		}
	}
}
