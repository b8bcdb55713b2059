package format

import "errors"

// Every error about a file's content matches one of these under errors.Is.
var (
	// ErrUnrecognized means that the file is of some other format.
	ErrUnrecognized = errors.New("not a known format")
	// ErrCorrupt means that the file is of the format, and damaged.
	ErrCorrupt = errors.New("damaged file")
	// ErrUnsupported means that the file, or the edit, is beyond the format's
	// known features or its limits.
	ErrUnsupported = errors.New("unsupported")
)

// An Error says what is wrong with a file, and where.
type Error struct {
	Kind    error // ErrUnrecognized, ErrCorrupt or ErrUnsupported
	Offset  int64 // of the fault, or -1 where it has no one place
	Message string
}

// Error returns the fault as text.
func (e *Error) Error() string { return e.Message }

// Unwrap returns e.Kind.
func (e *Error) Unwrap() error { return e.Kind }
