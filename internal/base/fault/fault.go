// Package fault makes the errors of package format, and gathers several into one.
package fault

import (
	"errors"
	"fmt"

	"github.com/vnkit/vnkit/format"
)

// Nowhere is the offset of a fault that has no one place.
const Nowhere = -1

// Unrecognized reports a file of another format.
func Unrecognized(message string, args ...any) error {
	return &format.Error{Kind: format.ErrUnrecognized, Offset: Nowhere, Message: fmt.Sprintf(message, args...)}
}

// Corrupt reports damage at an offset.
func Corrupt(offset int64, message string, args ...any) error {
	return &format.Error{Kind: format.ErrCorrupt, Offset: offset, Message: fmt.Sprintf(message, args...)}
}

// Unsupported reports an unknown feature or a passed limit.
func Unsupported(message string, args ...any) error {
	return &format.Error{Kind: format.ErrUnsupported, Offset: Nowhere, Message: fmt.Sprintf(message, args...)}
}

// Split returns the single errors that errors.Join has put into err.
func Split(err error) []error {
	if err == nil {
		return nil
	}

	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}

	var all []error
	for _, inner := range joined.Unwrap() {
		all = append(all, Split(inner)...)
	}
	return all
}

// In puts a place in front of each error in err.
func In(place string, err error) error {
	all := Split(err)
	for i, single := range all {
		all[i] = fmt.Errorf("%s: %w", place, single)
	}
	return errors.Join(all...)
}
