package pak_test

import (
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/pak"
)

func Example() {
	file := strings.NewReader("\x02\x00\x00\x00\x0C\x00\x00\x00\x0F\x00\x00\x00" + "one" + "OggS")
	r, err := pak.NewReader(file, file.Size())
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range r.Files() {
		fmt.Println(f.Name, f.Size)
	}

	first := &format.File{Size: 5, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("first")), nil
	}}
	var out strings.Builder
	err = r.Rewrite(&out, format.Edit{Replace: map[int]*format.File{0: first}})
	fmt.Println(out.String()[12:], err)
	// Output:
	// 0000.raw 3
	// 0001.ogg 4
	// firstOggS <nil>
}
