package binio

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestReaderRefillsAndItsErrorSticks(t *testing.T) {
	data := append(make([]byte, refill-2), 1, 2, 3, 4, 5)
	in := NewReader(bytes.NewReader(data), 0, int64(len(data)))
	in.Bytes(refill - 2)
	if got := in.Uint32(); got != 0x04030201 {
		t.Errorf("read %#x", got)
	}

	if in.Uint16() != 0 || in.Uint8() != 0 || !errors.Is(in.Err(), format.ErrCorrupt) {
		t.Errorf("read past the end, with error %v", in.Err())
	}
}

func TestCopyBetweenFiles(t *testing.T) {
	src, err := os.Open(testkit.WriteFile(t, filepath.Join(t.TempDir(), "src"), "0123456789"))
	testkit.Must(t, err)
	defer src.Close()

	dst, err := os.Create(filepath.Join(t.TempDir(), "dst"))
	testkit.Must(t, err)
	defer dst.Close()

	testkit.Must(t, Copy(dst, NewSection(NewSection(src, 2, 6), 1, 3), 3, nil))
	testkit.Must(t, Copy(dst, src, 10, nil))
	if got := string(testkit.ReadFile(t, dst.Name())); got != "3450123456789" {
		t.Errorf("copied %q", got)
	}
	testkit.WantError(t, Copy(dst, NewSection(src, 8, 5), 5, nil), "shorter")
	testkit.WantError(t, Copy(dst, NewSection(src, 0, 5), 4, nil), "grew")
}

func TestLongCopiesAtAnyAlignment(t *testing.T) {
	random, data := rand.NewChaCha8([32]byte{}), make([]byte, 1<<20)
	_, _ = random.Read(data)
	src, err := os.Open(testkit.WriteFile(t, filepath.Join(t.TempDir(), "src"), data))
	testkit.Must(t, err)
	defer src.Close()

	for _, flag := range []int{0, os.O_APPEND} { // the kernel refuses to copy to the second
		dst, err := os.OpenFile(filepath.Join(t.TempDir(), "dst"), os.O_WRONLY|os.O_CREATE|flag, 0o666)
		testkit.Must(t, err)
		defer dst.Close()

		var want []byte
		for i := range 20 {
			from, n := []int{len(want) % 4096, 1234}[i%2], rand.New(random).IntN(len(data)/2)
			testkit.Must(t, Copy(dst, NewSection(src, int64(from), int64(n)), int64(n), nil))
			want = append(want, data[from:from+n]...)
		}

		_, err = src.Seek(0, io.SeekStart)
		testkit.Must(t, errors.Join(err, Copy(dst, src, int64(len(data)), nil)))
		if !bytes.Equal(testkit.ReadFile(t, dst.Name()), append(want, data...)) {
			t.Errorf("flag %d: other bytes were copied", flag)
		}
		testkit.WantError(t, Copy(dst, NewSection(src, 1, 1<<20), 1<<20, nil), "shorter")
	}
}

func TestSameContent(t *testing.T) {
	long := strings.Repeat("x", 300<<10)
	for _, pair := range [][2]string{{"", ""}, {"a", "ab"}, {long, long}, {long + "a", long + "b"}} {
		same, err := SameContent(MemoryFile("", []byte(pair[0])), MemoryFile("", []byte(pair[1])))
		if err != nil || same != (pair[0] == pair[1]) {
			t.Errorf("%.5q: got %v, %v", pair, same, err)
		}
	}
}
