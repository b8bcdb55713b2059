// Package texture turns a game's TGA images into PNGs, and puts PNGs back.
package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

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

	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, picture)
	return out.Bytes(), err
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
	if is == was {
		result, err = original.With(withHiddenColours(picture, original.NRGBA()))
		if err != nil {
			return nil, nil, err
		}
	} else {
		warnings = append(warnings, fmt.Sprintf("it is %dx%d and the original is %dx%d; the game may stretch or cut it", is.X, is.Y, was.X, was.Y))
	}

	// Hidden colours are not worth a palette that would fit without them.
	if result == nil || result.Info() != original.Info() {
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

// withHiddenColours undoes what editors do to the colour of transparent pixels,
// which shows at the edges when the game scales a texture. The result takes
// the place of original.
func withHiddenColours(picture, original *image.NRGBA) *image.NRGBA {
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i+3] != 0 || original.Pix[i+3] != 0 {
			copy(original.Pix[i:i+4], picture.Pix[i:])
		}
	}
	return original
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
	case !picture.Opaque() && original.NRGBA().Opaque():
		return "it has transparency"
	}
	return "its colours do not fit"
}
