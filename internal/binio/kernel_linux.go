package binio

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// copyInKernel copies up to n bytes with copy_file_range and returns how many.
// It reports no error: the ordinary copy of the rest meets any real one again.
func copyInKernel(dst *os.File, src io.Reader, n int64) (copied int64) {
	switch src := src.(type) {
	case *os.File:
		return copyRange(dst, src, nil, n)
	case *Section:
		outer, base, size := src.Outer()
		if file, ok := outer.(*os.File); ok {
			at, _ := src.Seek(0, io.SeekCurrent)
			from := base + at
			copied = copyRange(dst, file, &from, min(n, size-at))
			_, _ = src.Seek(copied, io.SeekCurrent)
		}
	}
	return copied
}

// Reserve tells the disk that at least n more bytes will be written to w, which
// spares it finding room page by page. It is a hint: the writes meet any real error.
func Reserve(w io.Writer, n int64) {
	const worthwhile = 16 << 20
	if file, ok := w.(*os.File); ok && n >= worthwhile {
		if at, err := file.Seek(0, io.SeekCurrent); err == nil {
			_ = unix.Fallocate(int(file.Fd()), unix.FALLOC_FL_KEEP_SIZE, at, n)
		}
	}
}

func copyRange(dst, src *os.File, from *int64, n int64) (copied int64) {
	for copied < n {
		got, err := unix.CopyFileRange(int(src.Fd()), from, int(dst.Fd()), nil, int(n-copied), 0)
		if err != nil || got == 0 {
			break
		}
		copied += int64(got)
	}
	return copied
}
