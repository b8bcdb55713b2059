//go:build !linux && !darwin

package digest

import (
	"io/fs"
	"time"
)

// changeOf has only the time of the last write to go by.
func changeOf(info fs.FileInfo) (time.Time, uint64) { return info.ModTime(), 0 }
