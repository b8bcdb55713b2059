// Package binio reads little-endian records and copies ranges of files.
package binio

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

const refill = 16 << 10

// A Reader is a cursor whose first error sticks: later reads give zeros, so a
// record can be read as a plain list of fields and checked once.
type Reader struct {
	source io.ReaderAt // nil when ahead holds all the rest
	ahead  []byte
	offset int64
	size   int64
	err    error
}

// NewReader reads source from offset up to size.
func NewReader(source io.ReaderAt, offset, size int64) *Reader {
	return &Reader{source: source, offset: offset, size: size}
}

// FromBytes reads data.
func FromBytes(data []byte) *Reader {
	return &Reader{ahead: data, size: int64(len(data))}
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Offset returns the position of the next byte.
func (r *Reader) Offset() int64 { return r.offset }

// Left returns the number of unread bytes, which is 0 after an error.
func (r *Reader) Left() int64 {
	if r.err != nil {
		return 0
	}
	return r.size - r.offset
}

// Fail records err, unless there is an earlier one.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) holds(n int64) bool {
	if n < 0 || n > r.Left() {
		r.Fail(fault.Corrupt(r.offset, "%d bytes are needed at byte %d, but the file has %d; was it cut short?", n, r.offset, r.size))
	}
	return r.err == nil
}

// Peek returns the next n bytes, or nil on an error. They stay valid.
func (r *Reader) Peek(n int) []byte {
	if !r.holds(int64(n)) {
		return nil
	}
	if n > len(r.ahead) {
		r.ahead, r.err = ReadAt(r.source, r.offset, min(int64(max(n, refill)), r.Left()))
		if r.err != nil {
			return nil
		}
	}
	return r.ahead[:n:n]
}

// Bytes is Peek, and passes over the bytes.
func (r *Reader) Bytes(n int) []byte {
	data := r.Peek(n)
	if r.err == nil {
		r.ahead = r.ahead[n:]
		r.offset += int64(n)
	}
	return data
}

// Skip passes over n bytes.
func (r *Reader) Skip(n int64) {
	if r.holds(n) {
		r.ahead = r.ahead[min(n, int64(len(r.ahead))):]
		r.offset += n
	}
}

var zeros [8]byte

func (r *Reader) fixed(n int) []byte {
	if data := r.Bytes(n); data != nil {
		return data
	}
	return zeros[:n]
}

func (r *Reader) Uint8() uint8   { return r.fixed(1)[0] }
func (r *Reader) Uint16() uint16 { return binary.LittleEndian.Uint16(r.fixed(2)) }
func (r *Reader) Uint32() uint32 { return binary.LittleEndian.Uint32(r.fixed(4)) }
func (r *Reader) Uint64() uint64 { return binary.LittleEndian.Uint64(r.fixed(8)) }
func (r *Reader) Int32() int32   { return int32(r.Uint32()) }

// Count reads a 32-bit number of items, each of itemSize bytes or more. It
// fails, before anything is allocated, when they cannot fit in the file.
func (r *Reader) Count(items string, itemSize int) int {
	at := r.offset
	n := int64(r.Uint32())
	if n*int64(itemSize) > r.Left() {
		r.Fail(fault.Corrupt(at, "byte %d claims %d %s, but only %d bytes follow; was the file cut short?", at, n, items, r.Left()))
		return 0
	}
	return int(n)
}

// CString reads up to a NUL, and past it. The Reader must come from FromBytes.
func (r *Reader) CString() string {
	n := bytes.IndexByte(r.ahead, 0)
	if n < 0 {
		r.Fail(fault.Corrupt(r.offset, "the string at byte %d has no end; was the file cut short?", r.offset))
	}
	if r.err != nil {
		return ""
	}
	return string(r.Bytes(n + 1)[:n])
}

// SizedCString reads a 32-bit length, which counts the NUL, and the string.
func (r *Reader) SizedCString() string {
	at := r.offset
	data := r.Bytes(r.Count("bytes of text", 1))
	if len(data) == 0 || bytes.IndexByte(data, 0) != len(data)-1 {
		r.Fail(fault.Corrupt(at, "the string at byte %d does not end where its length says", at))
		return ""
	}
	return string(data[:len(data)-1])
}

// AppendCString is the reverse of CString or, if sized, of SizedCString.
func AppendCString(out []byte, s string, sized bool) []byte {
	if sized {
		out = binary.LittleEndian.AppendUint32(out, uint32(len(s)+1))
	}
	return append(append(out, s...), 0)
}

// ReadAt returns exactly n bytes of source.
func ReadAt(source io.ReaderAt, offset, n int64) ([]byte, error) {
	data := make([]byte, n)
	if got, err := source.ReadAt(data, offset); got < len(data) {
		if err == io.EOF {
			err = errShrunk
		}
		return nil, err
	}
	return data, nil
}

// List reads a count and then that many items, each of itemSize bytes or more.
func List[T any](r *Reader, items string, itemSize int, read func() T) []T {
	n := r.Count(items, itemSize)
	if n > limits.Items {
		r.Fail(fault.Unsupported("%d %s are more than the limit of %d", n, items, limits.Items))
	}
	if n == 0 || r.err != nil {
		return nil
	}

	list := make([]T, n)
	for i := 0; i < n && r.err == nil; i++ {
		list[i] = read()
	}
	return list
}

// AppendInt32 appends each number in 4 bytes.
func AppendInt32(out []byte, numbers ...int32) []byte {
	for _, n := range numbers {
		out = binary.LittleEndian.AppendUint32(out, uint32(n))
	}
	return out
}

// CheckScriptSize refuses a script or table that is past the limit.
func CheckScriptSize(size int64) error {
	if size > limits.Script {
		return fault.Unsupported("%d bytes are more than the limit of %d MiB for a script or table", size, limits.Script>>20)
	}
	return nil
}
