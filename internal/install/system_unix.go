//go:build unix

package install

import (
	"os"

	"golang.org/x/sys/unix"
)

// diskFree returns how many bytes this user may still write on the drive of dir.
func diskFree(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err
}

// isBusy never holds, since Unix renames and removes files that are open.
func isBusy(error) bool { return false }

func removeIn(root *os.Root, name string) error { return root.Remove(name) }
