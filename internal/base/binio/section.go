package binio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/vnkit/vnkit/format"
)

var errShrunk = errors.New("the file became shorter while it was being read")

// A Section is a range of a file that Copy can leave to the kernel.
type Section struct{ io.SectionReader }

// NewSection returns n bytes of source. A section of a section refers straight
// to the file underneath.
func NewSection(source io.ReaderAt, offset, n int64) *Section {
	if outer, ok := source.(*Section); ok {
		var base int64
		source, base, _ = outer.Outer()
		offset += base
	}
	return &Section{*io.NewSectionReader(source, offset, n)}
}

// Close does nothing: the file belongs to whoever opened it.
func (*Section) Close() error { return nil }

// MemoryFile presents data as an archive's entry.
func MemoryFile(name string, data []byte) *format.File {
	size := int64(len(data))
	return &format.File{Name: name, Size: size, Open: func() (io.ReadCloser, error) {
		return NewSection(bytes.NewReader(data), 0, size), nil
	}}
}

// step is how much is copied between two reports of progress.
const step = 16 << 20

var buffers = sync.Pool{New: func() any { return new([256 << 10]byte) }}

// Copy writes all of a newly opened src, which must be size bytes long, to dst.
// progress may be nil.
func Copy(dst io.Writer, src io.Reader, size int64, progress func(n int64) error) error {
	for left := size; ; {
		n := min(left, step)
		if err := copyStep(dst, src, n); err != nil {
			return err
		}
		if progress != nil {
			if err := progress(n); err != nil {
				return err
			}
		}

		left -= n
		if left == 0 {
			return expectEnd(src, size)
		}
	}
}

func copyStep(dst io.Writer, src io.Reader, n int64) error {
	if file, ok := dst.(*os.File); ok {
		n -= copyInKernel(file, src, n)
	}
	if n == 0 {
		return nil
	}

	buffer := buffers.Get().(*[256 << 10]byte)
	defer buffers.Put(buffer)
	for n > 0 {
		chunk := buffer[:min(n, int64(len(buffer)))]
		if err := fill(src, chunk); err != nil {
			return err
		}
		if _, err := dst.Write(chunk); err != nil {
			return err
		}
		n -= int64(len(chunk))
	}
	return nil
}

func fill(src io.Reader, data []byte) error {
	_, err := io.ReadFull(src, data)
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errShrunk
	}
	return err
}

// expectEnd also lets a decompressor check its checksum.
func expectEnd(src io.Reader, size int64) error {
	var extra [1]byte
	switch _, err := io.ReadFull(src, extra[:]); err {
	case io.EOF:
		return nil
	case nil:
		return fmt.Errorf("the file grew past %d bytes while it was being read", size)
	default:
		return err
	}
}

// ReadFile returns the whole content of f. The caller has bounded its size.
func ReadFile(f *format.File) ([]byte, error) {
	src, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer src.Close()
	return ReadAll(src, f.Size)
}

// ReadAll is ReadFile for content that is newly opened.
func ReadAll(src io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size)
	if err := fill(src, data); err != nil {
		return nil, err
	}
	return data, expectEnd(src, size)
}

// ReadInto is ReadFile into a buffer of the file's size.
func ReadInto(data []byte, f *format.File) error {
	src, err := f.Open()
	if err != nil {
		return err
	}
	defer src.Close()

	if err := fill(src, data); err != nil {
		return err
	}
	return expectEnd(src, f.Size)
}

// CopyFile writes the whole content of f to dst.
func CopyFile(dst io.Writer, f *format.File, progress func(n int64) error) error {
	src, err := f.Open()
	if err != nil {
		return err
	}
	defer src.Close()
	return Copy(dst, src, f.Size, progress)
}

// SameContent reports whether two files decode to the same bytes.
func SameContent(a, b *format.File) (bool, error) {
	if a.Size != b.Size {
		return false, nil
	}

	other, err := b.Open()
	if err != nil {
		return false, err
	}
	defer other.Close()

	err = CopyFile(Comparer{other}, a, nil)
	if err == nil {
		err = expectEnd(other, b.Size)
	}
	if errors.Is(err, ErrDiffers) {
		return false, nil
	}
	return err == nil, err
}

// ErrDiffers is what a Comparer returns at the first difference.
var ErrDiffers = errors.New("the bytes differ")

// A Comparer is a writer that accepts only the bytes that Want gives.
type Comparer struct{ Want io.Reader }

func (c Comparer) Write(data []byte) (int, error) {
	buffer := buffers.Get().(*[256 << 10]byte)
	defer buffers.Put(buffer)
	for rest := data; len(rest) > 0; {
		want := buffer[:min(len(rest), len(buffer))]
		err := fill(c.Want, want)
		if err != nil && err != errShrunk {
			return 0, err
		}
		if err != nil || !bytes.Equal(want, rest[:len(want)]) {
			return 0, ErrDiffers
		}
		rest = rest[len(want):]
	}
	return len(data), nil
}
