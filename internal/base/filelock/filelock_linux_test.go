package filelock

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestLockedFileIsOpenForWritingAsNFSNeeds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	lock, err := Try(path, Exclusive)
	testkit.Must(t, err)
	defer lock.Remove()
	if _, err := Try(path, Shared); err != ErrHeld {
		t.Errorf("a second lock gives %v", err)
	}

	open, err := os.ReadDir("/proc/self/fd")
	testkit.Must(t, err)
	for _, entry := range open {
		if target, _ := os.Readlink("/proc/self/fd/" + entry.Name()); target == path {
			// NFS turns the lock into this one, which any disk refuses on a read-only file.
			fd, _ := strconv.Atoi(entry.Name())
			testkit.Must(t, unix.FcntlFlock(uintptr(fd), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
			return
		}
	}
	t.Fatal("the lock's file is not open")
}
