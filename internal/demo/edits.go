package demo

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"

	"github.com/vnkit/vnkit/internal/base/safefile"
)

// rewrite writes to a file what change makes of another.
func (t *tour) rewrite(from, to string, change func([]byte) ([]byte, error)) {
	t.say("(editing " + t.path(to) + ")")
	t.do(func() error {
		data, err := os.ReadFile(t.path(from))
		if err == nil {
			data, err = change(data)
		}
		if err != nil {
			return err
		}
		return safefile.WriteBytes(t.path(to), data)
	})
}

func (t *tour) edit(name, old, new string) {
	t.rewrite(name, name, func(data []byte) ([]byte, error) {
		return bytes.Replace(data, []byte(old), []byte(new), 1), nil
	})
}

// recolour stands in for an image editor. The names lack their ".png".
func (t *tour) recolour(from, to string) {
	t.rewrite(from+".png", to+".png", func(data []byte) ([]byte, error) {
		old, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}

		picture := image.NewNRGBA(old.Bounds())
		for y := range old.Bounds().Dy() {
			for x := range old.Bounds().Dx() {
				c := color.NRGBAModel.Convert(old.At(x, y)).(color.NRGBA)
				picture.SetNRGBA(x, y, color.NRGBA{R: c.B, G: c.G, B: c.R, A: c.A})
			}
		}

		var out bytes.Buffer
		err = png.Encode(&out, picture)
		return out.Bytes(), err
	})
}
