package pac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/splice"
)

const (
	invertedHeaderSize = 7
	invertedPrefix     = 3 // bytes at the start of each file that are inverted
)

func (p *prober) inverted() *Reader {
	dataStart := p.word(int64(len(magic)))
	if p.err != nil || dataStart < invertedHeaderSize || dataStart > p.size || dataStart == invertedHeaderSize && p.size > dataStart {
		return nil
	}

	r := &Reader{header: Header{Layout: Inverted}, size: p.size}
	in := binio.NewReader(p.source, invertedHeaderSize, dataStart)
	for in.Left() > 0 {
		var name []byte
		for c := in.Uint8(); c != 0 && len(name) <= limits.NameBytes; c = in.Uint8() {
			name = append(name, ^c)
		}

		f := &format.File{Name: string(name), Offset: dataStart + int64(in.Uint32()), Size: int64(in.Uint32())}
		f.StoredSize = f.Size
		if !errors.Is(in.Err(), format.ErrCorrupt) {
			p.err = in.Err()
		}
		if in.Err() != nil || len(name) == 0 || len(name) > limits.NameBytes || len(r.files) == limits.Entries {
			return nil
		}
		r.files = append(r.files, f)
	}

	r.area = splice.Area{Source: p.source, Start: dataStart, End: p.size, Files: r.files}
	r.damage = r.area.Check(scheme)
	return r
}

// invertStart codes or decodes a file's content.
func invertStart(content io.ReadCloser, size int64) (io.ReadCloser, error) {
	start := make([]byte, min(size, invertedPrefix))
	if _, err := io.ReadFull(content, start); err != nil {
		content.Close()
		return nil, err
	}

	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(invert(start)), content), content}, nil
}

func (r *Reader) writeInverted(w io.Writer, plan *splice.Plan, progress func(int64) error) error {
	out := append([]byte(magic), 0, 0, 0, 0)
	for i := range plan.Entries {
		e := &plan.Entries[i]
		offset := e.Offset
		if e.Outside {
			offset = r.files[e.Old].Offset - r.area.Start
		}

		out = append(append(out, invert([]byte(e.Name))...), 0)
		out = binary.LittleEndian.AppendUint32(out, uint32(offset))
		out = binary.LittleEndian.AppendUint32(out, uint32(e.Size))
		if plain := e.New; plain != nil {
			e.New = &format.File{Size: plain.Size, Open: func() (io.ReadCloser, error) {
				content, err := plain.Open()
				if err != nil {
					return nil, err
				}
				return invertStart(content, plain.Size)
			}}
		}
	}

	binary.LittleEndian.PutUint32(out[len(magic):], uint32(len(out)))
	if _, err := w.Write(out); err != nil {
		return err
	}
	return plan.Write(w, progress)
}
