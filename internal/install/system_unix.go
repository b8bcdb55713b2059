//go:build unix

package install

import (
	"os"

	"golang.org/x/sys/unix"
)

func diskFree(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err
}

func isBusy(error) bool { return false }

func removeIn(root *os.Root, name string) error { return root.Remove(name) }
