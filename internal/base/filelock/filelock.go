// Package filelock keeps commands out of each other's way, with locks that the
// system frees when their process dies.
package filelock

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// A Mode says who else may hold a lock.
type Mode int

// The modes.
const (
	Exclusive Mode = iota
	Shared
)

// ErrHeld says that another command has the lock.
var ErrHeld = errors.New("another vnkit holds the lock")

// A Lock is a lock file that is held.
type Lock struct{ file *flock.Flock }

// Try takes a lock or returns ErrHeld. It makes the file if need be.
func Try(path string, mode Mode) (*Lock, error) {
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock, err := try(path, mode, os.O_CREATE|os.O_RDWR)
	if errors.Is(err, fs.ErrPermission) {
		// The file may be another user's, and a local disk locks it all the same.
		return try(path, mode, os.O_CREATE|os.O_RDONLY)
	}
	return lock, err
}

// TryExisting takes a shared lock, and changes nothing on disk.
func TryExisting(path string) (*Lock, error) { return try(path, Shared, os.O_RDONLY) }

func try(path string, mode Mode, flag int) (*Lock, error) {
	file := flock.New(path, flock.SetFlag(flag), flock.SetPermissions(0o666))
	take := file.TryLock
	if mode == Shared {
		take = file.TryRLock
	}

	held, err := take()
	if err != nil {
		return nil, err
	}
	if !held {
		return nil, ErrHeld
	}

	// The last holder may have removed the file that we opened.
	ours, _ := file.Stat()
	current, _ := os.Stat(path)
	if !os.SameFile(ours, current) {
		file.Close()
		return nil, ErrHeld
	}
	return &Lock{file}, nil
}

// Wait is Try, repeated for as long as another command has the lock.
func Wait(ctx context.Context, path string, mode Mode) (*Lock, error) {
	for {
		lock, err := Try(path, mode)
		if !errors.Is(err, ErrHeld) {
			return lock, err
		}

		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// Release frees the lock. It does nothing to a nil Lock.
func (l *Lock) Release() {
	if l != nil {
		l.file.Close()
	}
}

// Remove frees an exclusive lock, and deletes its file. Unix must do that while
// the lock is held, and Windows only can once it is not.
func (l *Lock) Remove() {
	if l == nil || !l.file.Locked() {
		return
	}

	err := os.Remove(l.file.Path())
	l.Release()
	if err != nil {
		os.Remove(l.file.Path())
	}
}
