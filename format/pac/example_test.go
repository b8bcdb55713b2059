package pac_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"log"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pac"
)

func Example() {
	var file bytes.Buffer
	w := pac.NewWriter(&file, pac.Header{Layout: pac.Tail, Compression: pac.ZlibMixed})
	w.Add(&format.File{Name: "hello.txt", Size: 5, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("Hello")), nil
	}})
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	r, err := pac.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	text, err := fs.ReadFile(r, "hello.txt")
	fmt.Println(r.Header().Layout, r.Header().Compression, string(text), err)
	// Output: tail zlib-mixed Hello <nil>
}
