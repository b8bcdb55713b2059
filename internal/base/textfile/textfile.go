// Package textfile reads the text files that users hand in.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/safefile"
)

// ReadBytes returns a file that is within the limit for text files.
func ReadBytes(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, and a file is needed", path)
	case info.Size() > limits.TextFile:
		return nil, fmt.Errorf("%s has %d bytes; the limit is %d MiB", path, info.Size(), limits.TextFile>>20)
	case safefile.IsFile(info):
		return readRegular(path, info.Size())
	}

	pipe, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()

	data, err := io.ReadAll(io.LimitReader(pipe, limits.TextFile+1))
	if len(data) > limits.TextFile {
		return nil, fmt.Errorf("%s is past the limit of %d MiB", path, limits.TextFile>>20)
	}
	return data, err
}

// readRegular is os.ReadFile with half the system calls, for a project's thousands of
// files. O_NONBLOCK means nothing to a regular file, and spares Go four of them.
func readRegular(path string, size int64) ([]byte, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()

	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = content.ReadFrom(f)
	return content.Bytes(), err
}

// Read returns the text of a file in UTF-8, or in UTF-16 with a BOM.
func Read(path string) (string, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return "", err
	}
	return Decode(path, data, encoding.Nop)
}

// Decode returns data as text, in the encoding that its BOM names or else in
// unmarked. With encoding.Nop, that is UTF-8.
func Decode(name string, data []byte, unmarked encoding.Encoding) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}

	text := string(decoded)
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}

	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			break
		}
	}
	return "", &EncodingError{name, number}
}

// An EncodingError says where a file stops being UTF-8 text.
type EncodingError struct {
	Name string
	Line int
}

func (e *EncodingError) Error() string {
	return fmt.Sprintf("%s:%d: this is not UTF-8 text; save the file as UTF-8", e.Name, e.Line)
}
