package digest

import (
	"io/fs"
	"syscall"
	"time"
)

// changeOf returns when anything about a file last changed, and its number on the disk.
func changeOf(info fs.FileInfo) (time.Time, uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return time.Unix(stat.Ctimespec.Unix()), stat.Ino
}
