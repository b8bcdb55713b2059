package explore

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"
	"io"
	"runtime"

	_ "golang.org/x/image/bmp" // for image.Decode
	"golang.org/x/image/draw"

	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/texture"
	"github.com/vnkit/vnkit/internal/vfs"
)

// A Kind is what an entry seems to be by its name.
type Kind string

// The kinds of entries.
const (
	Folder  Kind = "folder"
	Archive Kind = "archive"
	Image   Kind = "image"
	Sound   Kind = "sound"
	Script  Kind = "script"
	Table   Kind = "table"
	Text    Kind = "text"
	Binary  Kind = "binary"
)

// known holds the only media types that a game's file is ever given.
var known = map[string]struct {
	kind  Kind
	media string
}{
	".tga": {Image, "image/png"}, ".png": {Image, "image/png"}, ".bmp": {Image, "image/bmp"},
	".jpg": {Image, "image/jpeg"}, ".jpeg": {Image, "image/jpeg"},
	".ogg": {Sound, "audio/ogg"}, ".opus": {Sound, "audio/ogg"}, ".wav": {Sound, "audio/wav"},
	".mp3": {Sound, "audio/mpeg"}, ".flac": {Sound, "audio/flac"},
	".lin": {kind: Script}, ".bin": {kind: Script}, ".binu8": {kind: Script},
	".dat": {kind: Table}, ".datu8": {kind: Table},
	".txt": {kind: Text}, ".ini": {kind: Text}, ".csv": {kind: Text},
}

func kindOf(f *vfs.File) Kind {
	if k, ok := known[f.Extension()]; ok {
		return k.kind
	}
	return Binary
}

// File returns the entry's content.
func (e *Entry) File() (*vfs.File, error) {
	if e.file == nil {
		return nil, task.Usagef("%s is a folder, and a file is needed", e.Name)
	}
	return e.file, nil
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

// Content opens a file for reading at any place.
func Content(f *vfs.File) (io.ReadSeekCloser, error) {
	content, err := f.Open()
	if err != nil {
		return nil, f.Blame(err)
	}
	if seeker, ok := content.(io.ReadSeekCloser); ok {
		return seeker, nil
	}

	content.Close()
	data, err := f.Bytes()
	return inMemory{bytes.NewReader(data)}, err
}

// Media opens an image or a sound in a form that browsers know, and names its type.
func Media(f *vfs.File) (content io.ReadSeekCloser, media string, err error) {
	media = known[f.Extension()].media
	if media == "" {
		return nil, "", task.Usagef("%s is neither an image nor a sound", f.Base())
	}

	open := Content
	if texture.Named(f) {
		open = AsPNG
	}
	content, err = open(f)
	return content, media, err
}

// AsPNG opens a TGA as a PNG, and a PNG as it is.
func AsPNG(f *vfs.File) (io.ReadSeekCloser, error) {
	if texture.IsPNG(f) {
		return Content(f)
	}

	data, err := texture.PNG(f)
	return inMemory{bytes.NewReader(data)}, err
}

func decodeImage(f *vfs.File) (image.Image, error) {
	if texture.Named(f) {
		return texture.Decode(f)
	}

	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}

	c, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, f.Blame(err)
	}
	if int64(c.Width)*int64(c.Height) > limits.Pixels {
		return nil, f.Blame(fmt.Errorf("%dx%d pixels are more than the limit of %d", c.Width, c.Height, limits.Pixels))
	}

	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, f.Blame(err)
}

// decoding bounds the whole pictures that a page of thumbnails holds in memory.
var decoding = make(chan struct{}, min(runtime.NumCPU(), 4))

// Thumbnail returns a small PNG of an image.
func Thumbnail(t task.Task, f *vfs.File) (io.ReadSeekCloser, error) {
	const side = 256
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-t.Done():
		return nil, t.Err()
	}

	picture, err := decodeImage(f)
	if err != nil {
		return nil, err
	}

	size := picture.Bounds().Size()
	if longest := max(size.X, size.Y); longest > side {
		small := image.NewRGBA(image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1)))
		draw.ApproxBiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = small
	}

	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&out, picture)
	return inMemory{bytes.NewReader(out.Bytes())}, err
}
