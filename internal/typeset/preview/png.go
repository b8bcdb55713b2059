package preview

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"sync"

	"github.com/klauspost/compress/zlib"
)

var compressors = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return w
}}

// PNG encodes a picture that is not empty. Rows go unfiltered, which suits flat
// colours; image/png has no such setting, and spends most of its time on filters.
func PNG(picture image.Image) []byte {
	bounds := picture.Bounds()
	pixels, ok := picture.(*image.NRGBA)
	if !ok {
		pixels = image.NewNRGBA(bounds)
		draw.Draw(pixels, bounds, picture, bounds.Min, draw.Src)
	}
	var data bytes.Buffer // writing to it cannot fail
	w := compressors.Get().(*zlib.Writer)
	defer compressors.Put(w)
	w.Reset(&data)
	row := make([]byte, 1+4*bounds.Dx()) // after filter type 0
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		copy(row[1:], pixels.Pix[pixels.PixOffset(bounds.Min.X, y):])
		_, _ = w.Write(row)
	}
	_ = w.Close()

	const depth, rgba = 8, 6
	header := binary.BigEndian.AppendUint32(nil, uint32(bounds.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(bounds.Dy()))
	out := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, rgba, 0, 0, 0))
	return appendChunk(appendChunk(out, "IDAT", data.Bytes()), "IEND", nil)
}

func appendChunk(out []byte, kind string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
