//go:build !windows

package safefile

import "io/fs"

func isJunction(fs.FileInfo) bool { return false }
