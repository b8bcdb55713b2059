package pac

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/vnkit/vnkit/internal/base/huffman"
	"github.com/vnkit/vnkit/internal/base/lzss"
)

// smallEntry bounds the entries that get a second try at shrinking.
const smallEntry = 4 << 10

// encode compresses data. Unless data is empty, the result never has the same
// length, because several readers take equal sizes to mean "stored".
func (c Compression) encode(data []byte, best bool) ([]byte, error) {
	stored, err := c.encodeOnce(data, best, false)

	// The fast setting hardly tries on little data, and one reader of this type
	// unpacks only what has shrunk. Storing is no way out: the engine goes by the name.
	if err == nil && c == ZlibMixed && !best && len(stored) >= len(data) && len(data) <= smallEntry {
		return c.encode(data, true)
	}

	if err == nil && len(stored) == len(data) && len(data) > 0 {
		return c.encodeOnce(data, best, true)
	}
	return stored, err
}

// encodeOnce makes the result a few bytes longer if padded is set.
func (c Compression) encodeOnce(data []byte, best, padded bool) ([]byte, error) {
	var stored []byte
	switch c {
	case LZSS:
		stored = lzss.Encode(data, best)
	case Huffman:
		stored = huffman.Encode(data)
	case Zlib, ZlibMixed:
		return deflate(data, best, padded)
	default:
		encoder, err := zstdEncoders[zstdKind{best, padded}]()
		if err != nil {
			return nil, err
		}
		return encoder.EncodeAll(data, nil), nil
	}

	if padded {
		stored = append(stored, 0) // both decoders stop at the unpacked size
	}
	return stored, nil
}

var fastDeflaters, bestDeflaters sync.Pool

func deflate(data []byte, best, padded bool) ([]byte, error) {
	pool, level := &fastDeflaters, 6
	if best {
		pool, level = &bestDeflaters, zlib.BestCompression
	}

	w, _ := pool.Get().(*zlib.Writer)
	if w == nil {
		var err error
		w, err = zlib.NewWriterLevel(nil, level)
		if err != nil {
			return nil, err
		}
	}
	defer pool.Put(w)

	var out bytes.Buffer // writing to it cannot fail, so only Close is checked
	w.Reset(&out)
	if padded {
		_ = w.Flush() // an empty block
	}

	_, _ = w.Write(data)
	err := w.Close()
	return out.Bytes(), err
}

type zstdKind struct{ best, checksum bool }

var zstdEncoders = map[zstdKind]func() (*zstd.Encoder, error){
	{false, false}: zstdEncoder(zstd.SpeedBetterCompression, false),
	{false, true}:  zstdEncoder(zstd.SpeedBetterCompression, true),
	{true, false}:  zstdEncoder(zstd.SpeedBestCompression, false),
	{true, true}:   zstdEncoder(zstd.SpeedBestCompression, true),
}

func zstdEncoder(level zstd.EncoderLevel, checksum bool) func() (*zstd.Encoder, error) {
	return sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(checksum), zstd.WithZeroFrames(true))
	})
}
