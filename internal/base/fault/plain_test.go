//go:build !windows

package fault

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestSystemErrorsAreWorded(t *testing.T) {
	for want, err := range map[string]error{
		"font: /a: this was not found; it may have been moved, renamed or deleted": fmt.Errorf("font: %w", &fs.PathError{Op: "open", Path: "/a", Err: syscall.ENOENT}),
		"/b: the disk is full; make room on it, and try again":                     &os.LinkError{Op: "rename", Old: "/a", New: "/b", Err: syscall.ENOSPC},
		"not saved: this disk can only be read; choose a folder on another":        fmt.Errorf("not saved: %v", syscall.EROFS),
		"/a: the system could not do this, and says “too many links”":              &fs.PathError{Op: "mkdir", Path: "/a", Err: syscall.EMLINK},
	} {
		if got := Plain(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
