package standin

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"
	"regexp"
	"slices"

	"golang.org/x/image/bmp"

	"github.com/vnkit/vnkit/format/tga"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A medium is a format of pictures or sounds.
type medium struct {
	name       string
	extensions []string
	// start matches the hexadecimal digits of a file's first bytes.
	start *regexp.Regexp
	// verify, which is optional, finds damage in a file that starts well.
	verify func(f *vfs.File) error
}

var media = []*medium{
	{"a PNG picture", []string{".png"}, regexp.MustCompile(`^89504e47`), verifyPicture},
	{"a JPEG picture", []string{".jpg", ".jpeg"}, regexp.MustCompile(`^ffd8ff`), verifyPicture},
	{"a BMP picture", []string{".bmp"}, regexp.MustCompile(`^424d.{26}000000`), verifyPicture},
	{"a WAV sound", []string{".wav"}, regexp.MustCompile(`^52494646.{8}57415645`), nil},
	{"an Ogg sound", []string{".ogg", ".opus"}, regexp.MustCompile(`^4f676753`), nil},
}

// targa has no signature, so a file is one only if it parses.
var targa = &medium{name: "a TGA picture", extensions: []string{".tga"}}

// headSize is that of a TGA's header, which is longer than any signature.
const headSize = 18

// head returns a file's first bytes, or as many of them as can be read.
func head(f *vfs.File) []byte {
	content, err := f.Open()
	if err != nil {
		return nil
	}
	defer content.Close()

	start := make([]byte, headSize)
	n, _ := io.ReadFull(content, start)
	return start[:n]
}

// mediumOf returns what f holds, or nil. It is tried as a TGA only if asked.
func mediumOf(f *vfs.File, tryTGA bool) *medium {
	start := fmt.Sprintf("%x", head(f))
	for _, m := range media {
		if m.start.MatchString(start) {
			return m
		}
	}
	if !tryTGA {
		return nil
	}

	data, err := f.Bytes()
	if err == nil {
		_, err = tga.Parse(data)
	}
	if err != nil {
		return nil
	}
	return targa
}

// judgeMedia is for an original that is neither an archive nor a script.
func judgeMedia(original, other *vfs.File) error {
	want := mediumOf(original, texture.Named(original))
	got := mediumOf(other, want == targa)
	switch {
	case want == nil && got == nil:
		return nil
	case want == nil && !slices.Contains(got.extensions, original.Extension()):
		return fmt.Errorf("it is %s, and %s is not", got.name, original.Base())
	case other.Size == 0:
		return fmt.Errorf("it is empty, and %s is %s", original.Base(), want.name)
	case got == nil:
		return fmt.Errorf("it cannot be read as %s, which %s is", want.name, original.Base())
	case want != nil && got != want:
		return fmt.Errorf("it is %s, and %s is %s; save it in that format", got.name, original.Base(), want.name)
	case got.verify != nil:
		return got.verify(other)
	}
	return nil
}

func verifyPicture(f *vfs.File) error {
	data, err := f.Bytes()
	if err != nil {
		return err
	}

	size, _ := pictureSize(f)
	if int64(size.X)*int64(size.Y) > limits.Pixels {
		return fmt.Errorf("%dx%d pixels are more than the limit of %d", size.X, size.Y, limits.Pixels)
	}

	// The decoder lacks some kinds of BMP that games read.
	_, _, err = image.Decode(bytes.NewReader(data))
	if err != nil && !errors.Is(err, bmp.ErrUnsupported) {
		return fmt.Errorf("the picture is damaged: %w", err)
	}
	return nil
}

// pictureSize reads only the header of a picture.
func pictureSize(f *vfs.File) (size image.Point, ok bool) {
	content, err := f.Open()
	if err != nil {
		return size, false
	}
	defer content.Close()

	if config, _, err := image.DecodeConfig(content); err == nil {
		return image.Pt(config.Width, config.Height), true
	}

	header := head(f)
	if !texture.Named(f) || len(header) < headSize {
		return size, false
	}
	return image.Pt(int(binary.LittleEndian.Uint16(header[12:])), int(binary.LittleEndian.Uint16(header[14:]))), true
}

// Resized gives both sizes if two pictures differ in size, and else returns "".
func Resized(original, other *vfs.File) string {
	was, isPicture := pictureSize(original)
	if !isPicture {
		return ""
	}

	is, isPicture := pictureSize(other)
	if !isPicture || is == was {
		return ""
	}
	return fmt.Sprintf("it is %dx%d and the original is %dx%d", is.X, is.Y, was.X, was.Y)
}
