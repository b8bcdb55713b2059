package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

const (
	pngMagic   = "\x89PNG\r\n\x1a\n"
	pngEnd     = "IEND\xAE\x42\x60\x82"
	pngDepthAt = 24
	// deflateRatio is the most that one compressed byte can stand for.
	deflateRatio = 1032
)

// decodePNG also reports whether 16-bit values had to be rounded.
func decodePNG(data []byte) (picture *image.NRGBA, rounded bool, err error) {
	if err := checkPNG(data); err != nil {
		return nil, false, err
	}

	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, false, damagedPNG(err)
	}
	switch picture := decoded.(type) {
	case *image.NRGBA:
		return picture, false, nil
	case *image.RGBA: // The decoder gives this only for an opaque picture, where the two are alike.
		return (*image.NRGBA)(picture), false, nil
	}

	picture = image.NewNRGBA(decoded.Bounds())
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			c, exact := eightBits(decoded.At(x, y))
			picture.SetNRGBA(x, y, c)
			rounded = rounded || !exact
		}
	}
	return picture, rounded, nil
}

// checkPNG comes first because the decoder allocates whatever a header claims.
func checkPNG(data []byte) error {
	if !bytes.HasPrefix(data, []byte(pngMagic)) {
		return fault.Unrecognized("not a PNG image; save it as one from an image editor")
	}

	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return damagedPNG(err)
	}

	pixels := int64(config.Width) * int64(config.Height)
	if pixels > limits.Pixels {
		return fault.Unsupported("a size of %dx%d is more than the limit of %d pixels", config.Width, config.Height, limits.Pixels)
	}

	leastBytes := pixels * int64(data[pngDepthAt]) / 8
	if !bytes.Contains(data, []byte(pngEnd)) || leastBytes > deflateRatio*int64(len(data)) {
		return fault.Corrupt(int64(len(data)), "the PNG of %dx%d pixels is not whole at %d bytes; was it cut short?", config.Width, config.Height, len(data))
	}
	return nil
}

func damagedPNG(err error) error {
	return fault.Corrupt(fault.Nowhere, "the PNG is damaged (%v); save it again", err)
}

// eightBits avoids color.NRGBAModel, which goes through premultiplied values
// and so alters translucent colours.
func eightBits(c color.Color) (_ color.NRGBA, exact bool) {
	var r, g, b, a uint32
	switch c := c.(type) {
	case color.NRGBA:
		return c, true
	case color.NRGBA64:
		r, g, b, a = uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A)
	default: // The decoder's other kinds are opaque.
		r, g, b, a = c.RGBA()
	}

	const step = 0x101
	round := func(v uint32) uint8 { return uint8((v + step/2) / step) }
	exact = a == 0 || r%step+g%step+b%step+a%step == 0
	return color.NRGBA{round(r), round(g), round(b), round(a)}, exact
}
