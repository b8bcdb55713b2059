package pac

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/huffman"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/lzss"
)

// open decides whether an entry is stored or compressed, which the index does not say.
func (r *Reader) open(f *format.File) (io.ReadCloser, error) {
	stored, err := r.area.Stored(f)
	sameSize := f.Size == f.StoredSize
	switch {
	case err != nil:
		return nil, err
	case r.header.Layout == Inverted:
		return invertStart(stored, f.Size)
	case sameSize && (f.Size == 0 || r.header.Compression.stores(f.Name)):
		return stored, nil
	case r.header.Compression == None:
		return nil, fault.Corrupt(f.Offset, "it is not compressed, yet the index gives two sizes, %d and %d", f.Size, f.StoredSize)
	case sameSize && r.header.Compression == Zlib:
		// Only the header decides, so that damage further on is still reported.
		start, err := binio.ReadAt(stored, 0, min(f.Size, 2))
		if err != nil {
			return nil, err
		}
		if !isZlibHeader(start) {
			return stored, nil
		}
	case sameSize && r.header.Compression.mixed():
		err := r.tryDecoding(f)
		if _, ofContent := errors.AsType[*format.Error](err); ofContent {
			return stored, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return r.decode(f, stored)
}

// isZlibHeader follows RFC 1950: deflate, a window of at most 32 KiB, no preset
// dictionary, and check bits that make a multiple of 31.
func isZlibHeader(h []byte) bool {
	return len(h) == 2 && h[0]&0x8F == 8 && h[1]&0x20 == 0 && (int(h[0])<<8|int(h[1]))%31 == 0
}

// tryDecoding tells a stream that happens to be as long as its content from
// a file that a tool stored against the engine's rule.
func (r *Reader) tryDecoding(f *format.File) error {
	content, err := r.decode(f, binio.NewSection(r.area.Source, f.Offset, f.StoredSize))
	if err != nil {
		return err
	}
	defer content.Close()
	return binio.Copy(io.Discard, content, f.Size, nil)
}

func (r *Reader) decode(f *format.File, stored *binio.Section) (io.ReadCloser, error) {
	if f.Size > limits.Decoded || f.StoredSize > 2*limits.Decoded {
		return nil, fault.Unsupported("it claims to unpack to %d bytes from %d; the limit for a compressed entry is %d MiB", f.Size, f.StoredSize, limits.Decoded>>20)
	}

	decodeWhole := lzss.Decode
	switch r.header.Compression {
	case LZSS:
	case Huffman:
		decodeWhole = huffman.Decode
	default:
		return newStream(f, r.header.Compression, stored)
	}

	data, err := binio.ReadAt(stored, 0, f.StoredSize)
	if err != nil {
		return nil, err
	}

	data, err = decodeWhole(data, int(f.Size))
	if err != nil {
		return nil, damaged(f, r.header.Compression, err)
	}
	return binio.NewSection(bytes.NewReader(data), 0, f.Size), nil
}

func damaged(f *format.File, c Compression, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || err == io.EOF {
		err = errors.New("it is cut short")
	}
	return fault.Corrupt(f.Offset, "the %s data at byte %d does not unpack to %d bytes: %v", c, f.Offset, f.Size, err)
}

// An inflater holds the decoders' tables, which cost more to make than a small
// entry does to decode.
type inflater struct {
	input *bufio.Reader
	zlib  io.ReadCloser
	zstd  *zstd.Decoder
}

var inflaters = sync.Pool{New: func() any { return &inflater{input: bufio.NewReaderSize(nil, 32<<10)} }}

func (in *inflater) start(c Compression, stored io.Reader) (_ io.Reader, err error) {
	in.input.Reset(stored)
	switch {
	case c >= Zstd && in.zstd == nil:
		in.zstd, err = zstd.NewReader(in.input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(limits.Decoded/2))
		return in.zstd, err
	case c >= Zstd:
		return in.zstd, in.zstd.Reset(in.input)
	case in.zlib == nil:
		fresh, err := zlib.NewReader(in.input)
		if err == nil {
			in.zlib = fresh
		}
		return fresh, err
	}
	return in.zlib, in.zlib.(zlib.Resetter).Reset(in.input, nil)
}

// A stream holds a zlib or zstd entry to the size in the index.
type stream struct {
	file        *format.File
	compression Compression
	inflater    *inflater
	source      watched
	decoded     io.Reader
	left        int64
}

// A watched reader keeps its own failure, which a decoder would pass off as damage.
type watched struct {
	io.Reader
	err error
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && err != io.EOF {
		w.err = err
	}
	return n, err
}

func newStream(f *format.File, c Compression, stored io.Reader) (io.ReadCloser, error) {
	s := &stream{file: f, compression: c, source: watched{Reader: stored}, inflater: inflaters.Get().(*inflater), left: f.Size}
	var err error
	s.decoded, err = s.inflater.start(c, &s.source)
	if err != nil {
		return nil, cmp.Or(s.source.err, damaged(f, c, err))
	}
	return s, nil
}

func (s *stream) Read(p []byte) (int, error) {
	if s.inflater == nil {
		return 0, fs.ErrClosed
	}

	n, err := s.decoded.Read(p)
	if int64(n) > s.left {
		n, err = int(s.left), errors.New("it holds more")
	}

	s.left -= int64(n)
	if err == nil || err == io.EOF && s.left == 0 {
		return n, err
	}
	// Holding back the last bytes keeps io.ReadFull from dropping the error.
	return 0, cmp.Or(s.source.err, damaged(s.file, s.compression, err))
}

func (s *stream) Close() error {
	if s.inflater != nil {
		inflaters.Put(s.inflater)
		s.inflater = nil
	}
	return nil
}
