package inspect

import (
	"errors"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

// readImage returns the TGA in f with its bytes, or nil if f is none. As a TGA
// has no magic number, damage counts only in a file that is named as one.
func readImage(f *vfs.File) (*tga.Image, []byte, error) {
	if f.Size > limits.Whole && !texture.Named(f) {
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

// describePicture returns nil, nil if f is neither an image nor holds glyphs.
func describePicture(f *vfs.File) (*Description, error) {
	m, data, err := readImage(f)
	if err != nil {
		return nil, err
	}
	if m == nil {
		parsed, glyphs, err := parseGlyphs(data)
		if parsed == nil {
			return nil, f.Blame(err)
		}
		return describe(f, parsed.Info(), map[string]int64{"glyphs": int64(glyphs)}), nil
	}

	counts := map[string]int64{"width": int64(m.Bounds().Dx()), "height": int64(m.Bounds().Dy())}
	if palette := m.Palette(); palette != nil {
		counts["palette_colours"] = int64(len(palette))
	}
	return describe(f, m.Info(), counts), nil
}

// parseGlyphs returns nil, and no error, for data that no engine knows as glyphs.
func parseGlyphs(data []byte) (parsed format.Script, glyphs int, err error) {
	for _, e := range all.WithFonts() {
		if e.Fonts.Describe == nil {
			continue
		}

		parsed, glyphs, err = e.Fonts.Describe(data)
		if !errors.Is(err, format.ErrUnrecognized) {
			return parsed, glyphs, err
		}
	}
	return nil, 0, nil
}

func namedAsFont(f *vfs.File) bool {
	return slices.ContainsFunc(all.Engines, func(e *engine.Engine) bool { return e.Fonts != nil && e.Fonts.Names(f) })
}
