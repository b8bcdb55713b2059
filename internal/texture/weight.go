package texture

import (
	"encoding/binary"
	"io"
	"runtime/debug"

	"github.com/vnkit/vnkit/internal/vfs"
)

// weight is about the memory that a TGA or PNG takes once decoded. It goes by
// the header, since a small file can be a large picture. Faults are the decoder's to find.
func weight(f *vfs.File) int64 {
	var head [pngDepthAt]byte
	if content, err := f.Open(); err == nil {
		_, _ = io.ReadFull(content, head[:])
		content.Close()
	}

	// A TGA has no magic number, so whatever is no PNG is taken for one.
	width, height := uint32(binary.LittleEndian.Uint16(head[12:])), uint32(binary.LittleEndian.Uint16(head[14:]))
	if string(head[:len(pngMagic)]) == pngMagic {
		width, height = binary.BigEndian.Uint32(head[16:]), binary.BigEndian.Uint32(head[20:])
	}

	const longestSide = 1 << 16
	return f.Size + 4*int64(min(width, longestSide))*int64(min(height, longestSide))
}

// freeAfter gives back the memory of a step that has left so many bytes of garbage, if
// that is much. The collector would come only once the next step had taken as much again.
func freeAfter(garbage int64) {
	const much = 48 << 20
	if garbage >= much {
		debug.FreeOSMemory()
	}
}
