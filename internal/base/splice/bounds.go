package splice

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/names"
)

// Stored returns the bytes of an entry as they lie in the archive.
func (a *Area) Stored(f *format.File) (*binio.Section, error) {
	if !a.holds(f) {
		return nil, fault.Corrupt(f.Offset, "it %s", a.misplaced(f))
	}
	return binio.NewSection(a.Source, f.Offset, f.StoredSize), nil
}

// OpenStored returns the Open function of an entry that is not compressed.
func (a *Area) OpenStored(f *format.File) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		section, err := a.Stored(f)
		if err != nil {
			return nil, err
		}
		return section, nil
	}
}

func (a *Area) holds(f *format.File) bool {
	return f.StoredSize == 0 || f.Offset >= a.Start && f.StoredSize > 0 && f.Offset <= a.End-f.StoredSize
}

func (a *Area) misplaced(f *format.File) string {
	if f.Offset < a.Start || f.StoredSize < 0 {
		return fmt.Sprintf("claims %d bytes at byte %d, outside the data; the index is damaged", uint64(f.StoredSize), uint64(f.Offset))
	}
	return fmt.Sprintf("ends at byte %d, but the data ends at %d; was the download cut short?", uint64(f.Offset)+uint64(f.StoredSize), a.End)
}

// Check reports the entries that do not lie within the area.
func (a *Area) Check(scheme names.Scheme) error {
	const listed = 5
	var errs []error
	count := 0
	for i, f := range a.Files {
		if a.holds(f) {
			continue
		}
		count++
		if count <= listed {
			errs = append(errs, fault.Corrupt(f.Offset, "entry %d %q %s", i, scheme.Escape(f.Name), a.misplaced(f)))
		}
	}

	if count > listed {
		errs = append(errs, fault.Corrupt(fault.Nowhere, "in all, %d entries lie outside the data", count))
	}
	return errors.Join(errs...)
}

func byOffset(f, g *format.File) int { return cmp.Compare(f.Offset, g.Offset) }

// CheckSharing refuses an index that makes a small archive a vast one by
// pointing at the same data again and again.
func (a *Area) CheckSharing() error {
	files := a.Files
	if !slices.IsSortedFunc(files, byOffset) {
		files = slices.SortedStableFunc(slices.Values(files), byOffset)
	}

	var end, repeated int64
	for _, f := range files {
		if f.StoredSize == 0 || !a.holds(f) {
			continue
		}

		// An entry that is past the limit for decoding is refused by itself.
		if f.Offset < end && (f.Size == f.StoredSize || f.Size <= limits.Decoded) {
			repeated += max(f.Size, f.StoredSize)
		}
		if repeated-limits.Shared > a.End {
			return fault.Unsupported("its entries share their data so often that the repeats pass the limit of %d MiB beyond the archive's own size", limits.Shared>>20)
		}
		end = max(end, f.Offset+f.StoredSize)
	}
	return nil
}
