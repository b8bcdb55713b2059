package splice

import (
	"bytes"
	"io"
	"sync"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/parallel"
)

// Small files are gathered and written together: handing each from one core to
// another costs more than copying it.
const (
	smallFile   = 64 << 10
	gatherBytes = 128 << 10
	gatherFiles = 256
)

var gatherings = sync.Pool{New: func() any { return new([gatherBytes]byte) }}

// A run is the pieces that one job writes: several small ones, or any one other.
type run struct {
	pieces []piece
	size   int64 // before encoding
	small  bool
}

// prepared is a run that is ready to be copied.
type prepared struct {
	io.ReadCloser
	encoded bool
	size    int64
	buffer  *[gatherBytes]byte // holds a small run, which has no reader
}

// Write writes the area. Files are opened and encoded ahead, on all cores.
// progress may be nil.
func (p *Plan) Write(w io.Writer, progress func(n int64) error) error {
	runs, stored := p.runs()
	binio.Reserve(w, stored)
	err := parallel.Pipeline[prepared]{
		Weight: func(i int) int64 {
			if runs[i].small {
				return gatherBytes
			}
			if p.encoder(runs[i].pieces[0]) != nil {
				return 2 * runs[i].size
			}
			return 0
		},
		Prepare: func(i int) (prepared, error) {
			if runs[i].small {
				return gather(runs[i])
			}
			return p.prepare(runs[i].pieces[0])
		},
		Consume: func(i int, ready prepared) (err error) {
			switch {
			case ready.buffer != nil:
				_, err = w.Write(ready.buffer[:ready.size])
			case ready.encoded:
				runs[i].pieces[0].size = ready.size
				err = binio.Copy(w, ready.ReadCloser, ready.size, nil)
			default:
				return binio.Copy(w, ready.ReadCloser, ready.size, progress)
			}
			if err != nil || progress == nil {
				return err
			}
			return progress(runs[i].size)
		},
		Release: func(ready prepared) {
			if ready.buffer != nil {
				gatherings.Put(ready.buffer)
			} else {
				ready.Close()
			}
		},
	}.Run(len(runs))

	if err == nil {
		p.locate()
	}
	return err
}

// runs groups the pieces into jobs. It also returns how many bytes need no encoding.
func (p *Plan) runs() (runs []run, stored int64) {
	for i, piece := range p.pieces {
		plain := p.encoder(piece) == nil
		if plain {
			stored += piece.size
		}

		small := plain && piece.entry != nil && piece.size < smallFile
		if n := len(runs); n > 0 && small {
			last := &runs[n-1]
			if last.small && last.size+piece.size <= gatherBytes && len(last.pieces) < gatherFiles {
				last.pieces = p.pieces[i-len(last.pieces) : i+1]
				last.size += piece.size
				continue
			}
		}
		runs = append(runs, run{p.pieces[i : i+1], piece.size, small})
	}
	return runs, stored
}

func gather(r run) (prepared, error) {
	buffer := gatherings.Get().(*[gatherBytes]byte)
	rest := buffer[:]
	for _, piece := range r.pieces {
		if err := binio.ReadInto(rest[:piece.size], piece.entry.New); err != nil {
			return prepared{}, err
		}
		rest = rest[piece.size:]
	}
	return prepared{size: r.size, buffer: buffer}, nil
}

func (p *Plan) encoder(piece piece) func([]byte) ([]byte, error) {
	if piece.entry == nil || p.Encoder == nil {
		return nil
	}
	return p.Encoder(piece.entry)
}

func (p *Plan) prepare(piece piece) (prepared, error) {
	if piece.entry == nil {
		return prepared{ReadCloser: binio.NewSection(p.source, piece.from, piece.size), size: piece.size}, nil
	}

	file := piece.entry.New
	content, err := file.Open()
	encode := p.encoder(piece)
	if encode == nil || err != nil {
		return prepared{ReadCloser: content, size: file.Size}, err
	}
	defer content.Close()

	data, err := binio.ReadAll(content, file.Size)
	if err != nil {
		return prepared{}, err
	}
	if keeper, ok := content.(Keeper); ok {
		data, err = keeper.Encoded(p.Codec, data, encode)
	} else {
		data, err = encode(data)
	}
	size := int64(len(data))
	return prepared{ReadCloser: binio.NewSection(bytes.NewReader(data), 0, size), encoded: true, size: size}, err
}

// A Keeper is opened content that may remember what a codec made of it.
type Keeper interface {
	Encoded(codec string, data []byte, encode func([]byte) ([]byte, error)) ([]byte, error)
}
