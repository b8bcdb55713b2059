// Package pac reads and writes the PAC archives of the NeXAS engine.
package pac

import (
	"slices"
	"strconv"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/names"
)

const magic = "PAC"

var scheme = names.Scheme{Charset: charset.ShiftJIS}

// A Layout says where the index lies and how it is coded.
type Layout string

// The layouts.
const (
	Front    Layout = "front"    // before the data, with 64-byte names
	Front32  Layout = "front32"  // before the data, with 32-byte names
	Tail     Layout = "tail"     // after the data, Huffman-coded
	Inverted Layout = "inverted" // the oldest: inverted names, and no compression
)

func (l Layout) nameSize() int {
	if l == Front32 {
		return 32
	}
	return 64
}

func (l Layout) recordSize() int { return l.nameSize() + 12 }

// Compression is the type number in the header, which holds for all entries.
type Compression uint32

// The compression types. The mixed ones store sounds, PNG images, fonts and
// films, as told by their extension, and compress everything else.
const (
	None      Compression = 0
	LZSS      Compression = 1
	Huffman   Compression = 2
	Zlib      Compression = 3
	ZlibMixed Compression = 4
	Zstd      Compression = 6
	ZstdMixed Compression = 7

	// disputed is read as ZlibMixed and never written: sources disagree on it.
	disputed Compression = 5
)

var compressionNames = []string{"none", "lzss", "huffman", "zlib", "zlib-mixed", "type 5", "zstd", "zstd-mixed"}

// String returns a name such as "zlib-mixed".
func (c Compression) String() string {
	if c > ZstdMixed {
		return "type " + strconv.FormatUint(uint64(c), 10)
	}
	return compressionNames[c]
}

func (c Compression) mixed() bool { return c == ZlibMixed || c == disputed || c == ZstdMixed }

var storedExtensions = []string{".ogg", ".wav", ".png", ".fnt", ".mpg", ".mpeg", ".avi"}

// stores applies the engine's rule, which goes by the name and not by the sizes.
func (c Compression) stores(name string) bool {
	return c == None || c.mixed() && slices.Contains(storedExtensions, names.Extension(name))
}

// A Header holds the choices that apply to a whole archive.
type Header struct {
	Layout      Layout
	Compression Compression
	// Mark is the byte after "PAC". The engine ignores it, but some tools
	// insist on 'w' for Baldr Force.
	Mark byte
}
