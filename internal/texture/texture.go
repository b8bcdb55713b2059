// Package texture turns a game's TGA images into PNGs, and puts PNGs back.
package texture

import (
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/vfs"
)

// The extensions of an image in the game, and of one that is being edited.
const (
	tgaExtension = ".tga"
	pngExtension = ".png"
)

// Named reports whether f should be a TGA by its name, which in a PAK is a guess.
func Named(f *vfs.File) bool { return f.Extension() == tgaExtension }

func parse(f *vfs.File) (*tga.Image, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	m, err := tga.Parse(data)
	freeAfter(f.Size)
	return m, f.Blame(err)
}

// Decode returns the pixels of a TGA.
func Decode(f *vfs.File) (*image.NRGBA, error) {
	m, err := parse(f)
	if err != nil {
		return nil, err
	}
	return m.NRGBA(), nil
}

// PNG returns a TGA as a PNG. Even transparent pixels keep their colour.
func PNG(f *vfs.File) ([]byte, error) {
	picture, err := Decode(f)
	if err != nil {
		return nil, err
	}
	freeAfter(f.Size)

	var out blocks
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, picture)
	freeAfter(int64(len(picture.Pix)))
	return slices.Concat(out...), err
}

// blocks gathers what is written to it. Unlike a buffer that grows, it leaves no garbage.
type blocks [][]byte

func (b *blocks) Write(data []byte) (int, error) {
	*b = append(*b, slices.Clone(data))
	return len(data), nil
}

// Import returns the TGA that shows a PNG in the place of original. If the
// picture has not changed, that is original itself. Its errors are the PNG's.
func Import(original *tga.Image, pngData []byte) (result *tga.Image, warnings []string, err error) {
	picture, rounded, err := decodePNG(pngData)
	if err != nil {
		return nil, nil, err
	}
	if rounded {
		warnings = append(warnings, "it has 16 bits a channel, which were rounded to the 8 of a TGA")
	}

	was, is := original.Bounds().Size(), picture.Rect.Size()
	restored := false
	if is == was {
		restored = restoreHiddenColours(picture, original)
	} else {
		warnings = append(warnings, fmt.Sprintf("it is %dx%d and the original is %dx%d; the game may stretch or cut it", is.X, is.Y, was.X, was.Y))
	}

	result, err = original.With(picture)
	if err != nil {
		return nil, nil, err
	}

	// Hidden colours are not worth a palette that would fit without them.
	if restored && result.Info() != original.Info() {
		freeAfter(int64(len(picture.Pix)))
		picture, _, _ = decodePNG(pngData) // It has been decoded once.
		result, err = original.With(picture)
		if err != nil {
			return nil, nil, err
		}
	}

	if result.Info() != original.Info() {
		warnings = append(warnings, fmt.Sprintf("%s, so the image goes from %s to %s", misfit(original, picture), original.Info().Variant, result.Info().Variant))
	}
	return result, warnings, nil
}

// restoreHiddenColours undoes what editors do to the colour of transparent pixels,
// which shows at the edges when the game scales a texture. It reports whether that
// changed the picture.
func restoreHiddenColours(picture *image.NRGBA, original *tga.Image) (changed bool) {
	for y, was := range original.Rows() {
		row := picture.Pix[y*picture.Stride:]
		for i := 0; i < len(was); i += 4 {
			if row[i+3] == 0 && was[i+3] == 0 && [4]byte(row[i:]) != [4]byte(was[i:]) {
				copy(row[i:i+4], was[i:])
				changed = true
			}
		}
	}
	return changed
}

func isOpaque(m *tga.Image) bool {
	for _, row := range m.Rows() {
		for i := 3; i < len(row); i += 4 {
			if row[i] != 0xFF {
				return false
			}
		}
	}
	return true
}

// misfit says why a picture could not be stored as the original is.
func misfit(original *tga.Image, picture *image.NRGBA) string {
	const mostInPalette = 256
	colours := map[[4]byte]bool{}
	for i := 0; i < len(picture.Pix) && len(colours) <= mostInPalette; i += 4 {
		colours[[4]byte(picture.Pix[i:])] = true
	}

	switch {
	case original.Palette() != nil && len(colours) > mostInPalette:
		return "it has more than 256 colours"
	case !picture.Opaque() && isOpaque(original):
		return "it has transparency"
	}
	return "its colours do not fit"
}
