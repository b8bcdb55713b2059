package splice

import (
	"bytes"
	"io"

	"github.com/vnkit/vnkit/internal/binio"
	"github.com/vnkit/vnkit/internal/parallel"
)

// Write writes the area. Files are opened and encoded ahead, on all cores.
// progress may be nil.
func (p *Plan) Write(w io.Writer, progress func(n int64) error) error {
	sizes := make([]int64, len(p.pieces))
	err := parallel.Pipeline[prepared]{
		Weight: func(i int) int64 {
			if p.encoder(p.pieces[i]) == nil {
				return 0
			}
			return 2 * p.pieces[i].size
		},
		Prepare: func(i int) (prepared, error) { return p.prepare(p.pieces[i]) },
		Consume: func(i int, ready prepared) error {
			sizes[i] = ready.size
			if !ready.encoded || progress == nil {
				return binio.Copy(w, ready.ReadCloser, ready.size, progress)
			}
			if err := binio.Copy(w, ready.ReadCloser, ready.size, nil); err != nil {
				return err
			}
			return progress(p.pieces[i].size)
		},
		Release: func(ready prepared) { ready.Close() },
	}.Run(len(p.pieces))
	if err != nil {
		return err
	}
	for i, size := range sizes {
		p.pieces[i].size = size
	}
	p.locate()
	return nil
}

// prepared is a piece that is ready to be copied.
type prepared struct {
	io.ReadCloser
	encoded bool
	size    int64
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
		return prepared{content, false, file.Size}, err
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
	return prepared{binio.NewSection(bytes.NewReader(data), 0, size), true, size}, err
}

// A Keeper is opened content that may remember what a codec made of it.
type Keeper interface {
	Encoded(codec string, data []byte, encode func([]byte) ([]byte, error)) ([]byte, error)
}
