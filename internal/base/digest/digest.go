// Package digest hashes the files of a game.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"sync"

	"github.com/vnkit/vnkit/internal/base/task"
)

var buffers = sync.Pool{New: func() any { return new([256 << 10]byte) }}

// Bytes returns the SHA-256 of data, in hexadecimal.
func Bytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Stream hashes what open gives.
func Stream[R io.ReadCloser](t task.Task, open func() (R, error)) (string, error) {
	r, err := open()
	if err != nil {
		return "", err
	}
	defer r.Close()

	buffer := buffers.Get().(*[256 << 10]byte)
	defer buffers.Put(buffer)

	hash := sha256.New()
	for err == nil {
		var n int
		n, err = r.Read(buffer[:])
		hash.Write(buffer[:n])
		if stopped := t.Step(int64(n)); stopped != nil {
			return "", stopped
		}
	}
	if err != io.EOF {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// File hashes a file on disk.
func File(t task.Task, path string) (string, error) {
	return Stream(t, func() (*os.File, error) { return os.Open(path) })
}

// A Stamp tells, without reading a file, that it has not been written since.
type Stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"`
}

// StampOf returns a file's stamp, which is zero if it is not there.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}
