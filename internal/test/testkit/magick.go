package testkit

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Other programs are called convert too, such as a disk tool of Windows.
var imageMagick = sync.OnceValue(func() string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		for _, name := range []string{"magick", "convert"} {
			path := filepath.Join(dir, name)
			if out, err := exec.Command(path, "-version").Output(); err == nil && bytes.Contains(out, []byte("Version: ImageMagick")) {
				return path
			}
		}
	}
	return ""
})

// Magick runs ImageMagick on input, which args name as "-", and returns its output.
func Magick(t testing.TB, input []byte, args ...string) []byte {
	t.Helper()
	if imageMagick() == "" {
		Missing(t, "ImageMagick")
	}

	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), imageMagick(), args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("ImageMagick %q: %v\n%s", args, err, &stderr)
	}
	return out
}

// MagickPixels returns ImageMagick's reading of a "tga" or "png": RGBA, top row first.
func MagickPixels(t testing.TB, kind string, data []byte) []byte {
	t.Helper()
	return Magick(t, data, kind+":-", "-auto-orient", "-depth", "8", "rgba:-")
}
