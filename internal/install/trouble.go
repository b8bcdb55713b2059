package install

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// A Trouble is a kind of failure that players often meet, and that the installer
// can tell of in their language. Its text is a key in package words.
type Trouble string

// These are the troubles. Failed is any other.
const (
	Failed       Trouble = "failed"
	OtherVersion Trouble = "other-version"
	NoSpace      Trouble = "no-space"
	Denied       Trouble = "denied"
	Busy         Trouble = "busy"
)

// A troubled error reads as its cause alone.
type troubled struct {
	error
	trouble Trouble
}

func (e troubled) Unwrap() error { return e.error }

func (t Trouble) errorf(cause string, args ...any) error {
	return troubled{fmt.Errorf(cause, args...), t}
}

// TroubleOf returns the kind of an error of this package.
func TroubleOf(err error) Trouble {
	marked, isMarked := errors.AsType[troubled](err)
	switch {
	case isMarked:
		return marked.trouble
	case errors.Is(err, fs.ErrPermission):
		return Denied
	case errors.Is(err, syscall.ENOSPC):
		return NoSpace
	}
	return Failed
}
