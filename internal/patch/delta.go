package patch

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

const (
	// smallDelta is the size, of content and dictionary together, up to which
	// the second-best level is used: the best clears 68 MiB of tables for each
	// dictionary. BenchmarkLevels compares them.
	smallDelta = 256 << 10
	// wholeDelta is the most that is not cut into pieces. It is below the
	// format's limit, as a player holds a piece and its dictionary in memory.
	wholeDelta = 16 << 20
	// leastDictionary is the shortest that the reference decoder takes.
	leastDictionary = 8
)

type randomReader interface {
	io.ReaderAt
	io.Closer
}

// openRandom opens f for reading at any offset. A nil f is empty.
func openRandom(f *vfs.File) (randomReader, int64, error) {
	if f == nil {
		return binio.NewSection(bytes.NewReader(nil), 0, 0), 0, nil
	}

	content, err := f.Open()
	if err != nil {
		return nil, 0, f.Blame(err)
	}
	if random, ok := content.(randomReader); ok {
		return random, f.Size, nil
	}

	content.Close()
	data, err := f.Bytes()
	return binio.NewSection(bytes.NewReader(data), 0, f.Size), f.Size, err
}

func readSpan(r io.ReaderAt, s span) ([]byte, error) {
	if s[1] == 0 {
		return nil, nil
	}
	return binio.ReadAt(r, s[0], s[1])
}

// applyPieces writes the content that pieces make from base, which may be nil.
func applyPieces(w io.Writer, pieces []piece, base *vfs.File, deltas io.ReaderAt) error {
	old, size, err := openRandom(base)
	if err != nil {
		return err
	}
	defer old.Close()

	for _, p := range pieces {
		if !p.Base.within(size) {
			return errMisfit
		}

		var content io.Reader = binio.NewSection(old, p.Base[0], p.Base[1])
		if p.Delta[1] > 0 {
			data, err := decode(p, old, deltas)
			if err != nil {
				return err
			}
			content = bytes.NewReader(data)
		}

		if err := binio.Copy(w, content, p.Size, nil); err != nil {
			return err
		}
	}
	return nil
}

func decode(p piece, old, deltas io.ReaderAt) ([]byte, error) {
	dictionary, err := readSpan(old, p.Base)
	if err != nil {
		return nil, err
	}

	frame, err := readSpan(deltas, p.Delta)
	if err != nil {
		return nil, err
	}

	options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(2 * limits.PatchPiece)}
	if len(dictionary) > 0 {
		options = append(options, zstd.WithDecoderDictRaw(0, dictionary))
	}

	decoder, err := zstd.NewReader(nil, options...)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()

	data, err := decoder.DecodeAll(frame, make([]byte, 0, p.Size))
	if err != nil || int64(len(data)) != p.Size {
		return nil, errMisfit
	}
	return data, nil
}

// A compressor keeps an encoder of each kind, as they are costly to set up.
type compressor map[encoderKind]*zstd.Encoder

type encoderKind struct{ best, dictionary bool }

func (c compressor) encode(data, dictionary []byte, best bool) (_ []byte, err error) {
	kind := encoderKind{best, len(dictionary) > 0}
	if c[kind] == nil {
		level, window := zstd.SpeedBetterCompression, 8<<20
		if best {
			level, window = zstd.SpeedBestCompression, 2*limits.PatchPiece
		}
		c[kind], err = zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithWindowSize(window),
			zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	}

	if err == nil && kind.dictionary {
		err = c[kind].ResetWithOptions(nil, zstd.WithEncoderDictRaw(0, dictionary))
	}
	if err != nil {
		return nil, err
	}
	return c[kind].EncodeAll(data, nil), nil
}

// A spool gathers frames in a temporary file.
type spool struct {
	file     *os.File
	size     int64
	encoders compressor
	quick    bool // as in MakeOptions
}

// pieces returns those that make content from base, which may be nil.
func (s *spool) pieces(t task.Task, base, content *vfs.File) ([]piece, error) {
	old, oldSize, err := openRandom(base)
	if err != nil {
		return nil, err
	}
	defer old.Close()

	changed, size, err := openRandom(content)
	if err != nil {
		return nil, err
	}
	defer changed.Close()

	// Short content is one piece, with the whole base as its dictionary.
	next := func(int64) (cut, error) {
		data, err := readSpan(changed, span{0, size})
		return cut{data: data, dictionary: span{0, oldSize}}, err
	}
	if max(size, oldSize) > wholeDelta {
		a, err := newAligner(t.Quiet(), old, oldSize)
		if err != nil {
			return nil, err
		}
		next = func(at int64) (cut, error) {
			data, err := readSpan(changed, span{at, min(size-at, longPiece)})
			return a.cut(data, at), err
		}
	}

	var pieces []piece
	for at := int64(0); at < size; {
		c, err := next(at)
		if err != nil {
			return nil, content.Blame(err)
		}

		p, err := s.piece(c, old)
		if err == nil {
			err = t.Step(p.Size)
		}
		if err != nil {
			return nil, err
		}

		pieces = append(pieces, p)
		at += p.Size
	}
	return pieces, nil
}

func (s *spool) piece(c cut, old io.ReaderAt) (piece, error) {
	dictionary, err := readSpan(old, c.dictionary)
	if err != nil {
		return piece{}, err
	}

	// Content that is unchanged where it was expected needs no frame.
	size := int64(len(c.data))
	expected := span{c.expected - c.dictionary[0], size}
	if expected.within(c.dictionary[1]) && bytes.Equal(c.data, dictionary[expected[0]:][:size]) {
		return piece{Size: size, Base: span{c.expected, size}}, nil
	}

	if s.quick || len(dictionary) < leastDictionary {
		dictionary, c.dictionary = nil, span{}
	}
	frame, err := s.frame(c.data, dictionary)
	if err != nil {
		return piece{}, err
	}

	p := piece{Size: size, Base: c.dictionary, Delta: span{s.size, int64(len(frame))}}
	_, err = s.file.WriteAt(frame, s.size)
	s.size += p.Delta[1]
	return p, err
}

func (s *spool) frame(data, dictionary []byte) ([]byte, error) {
	if s.quick {
		return storedFrame(data)
	}

	best := dictionary != nil && len(data)+len(dictionary) > smallDelta
	return s.encoders.encode(data, dictionary, best)
}

// storedFrame returns a zstd frame of raw blocks, for which the library has no level.
// The data is not empty.
func storedFrame(data []byte) ([]byte, error) {
	const largestBlock = 128 << 10
	header := zstd.Header{SingleSegment: true, FrameContentSize: uint64(len(data))}
	frame, err := header.AppendTo(make([]byte, 0, zstd.HeaderMaxSize+len(data)))

	left := len(data)
	for block := range slices.Chunk(data, largestBlock) {
		// A block's three bytes have its size, the type 0, and in the lowest bit whether it is the last.
		head := len(block) << 3
		left -= len(block)
		if left == 0 {
			head |= 1
		}
		frame = append(frame, byte(head), byte(head>>8), byte(head>>16))
		frame = append(frame, block...)
	}
	return frame, err
}
