package inspect

import (
	"errors"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

// readImage returns the TGA in f with its bytes, or nil if f is none. As a TGA
// has no magic number, damage counts only in a file that is named as one.
func readImage(f *vfs.File) (*tga.Image, []byte, error) {
	if f.Size > limits.Decoded && !texture.Named(f) {
		return nil, nil, nil
	}

	data, err := f.Bytes()
	if err != nil {
		return nil, nil, err
	}

	m, err := tga.Parse(data)
	if errors.Is(err, format.ErrUnrecognized) || !texture.Named(f) {
		err = nil
	}
	return m, data, f.Blame(err)
}

// describePicture returns nil, nil if f is neither an image nor a glyph table.
func describePicture(f *vfs.File) (*Description, error) {
	m, data, err := readImage(f)
	if err != nil {
		return nil, err
	}
	if m == nil {
		return describeGlyphs(f, data)
	}

	counts := map[string]int64{"width": int64(m.Bounds().Dx()), "height": int64(m.Bounds().Dy())}
	if palette := m.Palette(); palette != nil {
		counts["palette_colours"] = int64(len(palette))
	}
	return describe(f, m.Info(), counts), nil
}

func describeGlyphs(f *vfs.File, data []byte) (*Description, error) {
	for _, e := range all.WithFonts() {
		if e.Fonts.Describe == nil {
			continue
		}

		info, glyphs, err := e.Fonts.Describe(data)
		if err == nil {
			return describe(f, info, map[string]int64{"glyphs": int64(glyphs)}), nil
		}
		if !errors.Is(err, format.ErrUnrecognized) {
			return nil, f.Blame(err)
		}
	}
	return nil, nil
}
