package wad_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"log"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/wad"
)

func Example() {
	var file bytes.Buffer
	w := wad.NewWriter(&file)
	w.Add(&format.File{Name: "data/hello.txt", Size: 5, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("Hello")), nil
	}})
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	r, err := wad.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	text, err := fs.ReadFile(r, "data/hello.txt")
	fmt.Println(r.Info().Variant, string(text), err)
	// Output: AGAR 1.1 Hello <nil>
}
