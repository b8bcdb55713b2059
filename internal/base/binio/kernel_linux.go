package binio

import (
	"io"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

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

// WriteBehind has the disk take what is written to f while the writing goes on, until
// stop is called, so that a Sync afterwards has little left to wait for. Linux tells of
// a failed write only once, so that Sync would not repeat the error which stop returns.
func WriteBehind(f *os.File) (stop func() error) {
	done := make(chan struct{})
	var flushing errgroup.Group
	flushing.Go(func() (err error) {
		for err == nil {
			select {
			case <-done:
				return nil
			case <-time.After(20 * time.Millisecond):
				err = f.Sync() // Merely starting the writes would leave them in the disk's own cache.
			}
		}
		return err
	})

	return func() error {
		close(done)
		return flushing.Wait()
	}
}

// copyInKernel copies up to n bytes and returns how many. It reports no error:
// the ordinary copy of the rest meets any real one again.
func copyInKernel(dst *os.File, src io.Reader, n int64) (copied int64) {
	switch src := src.(type) {
	case *os.File:
		if at, err := src.Seek(0, io.SeekCurrent); err == nil {
			copied = copyRange(dst, src, at, n)
			_, _ = src.Seek(copied, io.SeekCurrent)
		}
	case *Section:
		outer, base, size := src.Outer()
		if file, ok := outer.(*os.File); ok {
			at, _ := src.Seek(0, io.SeekCurrent)
			copied = copyRange(dst, file, base+at, min(n, size-at))
			_, _ = src.Seek(copied, io.SeekCurrent)
		}
	}
	return copied
}

const (
	page  = 4 << 10
	block = 512 << 10
)

// copyRange keeps to whole blocks of dst. It prefers copy_file_range where the
// pages of both files line up, since some file systems can then share them.
func copyRange(dst, src *os.File, from, n int64) int64 {
	if n <= block {
		return copyFileRange(dst, src, from, n)
	}

	to, err := dst.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	if (to-from)%page != 0 {
		return spliceBlocks(dst, src, from, to, n)
	}

	// The head reaches to the next start of a block in dst.
	head := copyFileRange(dst, src, from, -to&(block-1))
	return head + copyFileRange(dst, src, from+head, n-head)
}

func copyFileRange(dst, src *os.File, from, n int64) (copied int64) {
	for copied < n {
		got, err := unix.CopyFileRange(int(src.Fd()), &from, int(dst.Fd()), nil, int(n-copied), 0)
		if err != nil || got == 0 {
			break
		}
		copied += int64(got)
	}
	return copied
}

// spliceBlocks writes whole blocks of dst, which the page cache takes about twice
// as fast as the pieces that copy_file_range cuts by the pages of src.
func spliceBlocks(dst, src *os.File, from, to, n int64) (copied int64) {
	var pipe [2]int
	if unix.Pipe2(pipe[:], unix.O_CLOEXEC) != nil {
		return 0
	}
	defer unix.Close(pipe[0])
	defer unix.Close(pipe[1])

	_, _ = unix.FcntlInt(uintptr(pipe[0]), unix.F_SETPIPE_SZ, 2*block) // a block can touch one page more
	for copied < n {
		size := min(block-(to+copied)%block, n-copied)
		waiting, err := unix.Splice(int(src.Fd()), &from, pipe[1], nil, int(size), 0)
		if err != nil || waiting == 0 {
			break
		}

		for waiting > 0 {
			got, err := unix.Splice(pipe[0], nil, int(dst.Fd()), nil, int(waiting), 0)
			if err != nil || got == 0 {
				return copied
			}
			waiting -= got
			copied += int64(got)
		}
	}
	return copied
}
