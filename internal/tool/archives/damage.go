package archives

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/vfs"
)

// WithoutRepeats drops from err the failures to read those entries of top that
// opening it has already named as lost.
func WithoutRepeats(top *vfs.File, err error) error {
	c, damage := top.Enter()
	if c == nil || damage == nil {
		return err
	}

	errs := fault.Split(err)
	for _, known := range fault.Split(damage) {
		lost, ok := errors.AsType[*format.Error](known)
		if !ok {
			continue
		}

		// Entries may share an offset, so the message must name this one too.
		for _, f := range c.Files {
			if f.Offset == lost.Offset && strings.Contains(known.Error(), fmt.Sprintf("entry %d ", f.Index)) {
				place := f.Where() + ": "
				errs = slices.DeleteFunc(errs, func(err error) bool { return strings.HasPrefix(err.Error(), place) })
			}
		}
	}
	return errors.Join(errs...)
}
