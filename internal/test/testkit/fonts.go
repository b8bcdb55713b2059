package testkit

import (
	"os"
	"testing"
)

// These are fonts that Debian installs.
const (
	DejaVu  = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
	NotoCJK = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
)

// Installed returns the path that it is given, once it knows that the file is there.
func Installed(t testing.TB, path string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		Missing(t, path)
	}
	return path
}
