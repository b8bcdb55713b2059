package all_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/wad"
)

func ExampleOpenArchive() {
	var file bytes.Buffer
	if err := wad.NewWriter(&file).Close(); err != nil {
		log.Fatal(err)
	}

	archive, err := all.OpenArchive(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", archive.Info())
	// Output: {Format:wad Variant:AGAR 1.1 Compression:none}
}

func ExampleParseScript() {
	_, err := all.ParseScript([]byte("plain text"))
	fmt.Println(errors.Is(err, format.ErrUnrecognized), err)
	// Output: true not a known script or table
}
