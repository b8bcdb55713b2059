package testkit

import (
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantError requires an error whose message holds every one of parts.
// The id of its remedy counts as a part of the message.
func WantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	WantText(t, err.Error()+"\n"+string(remedy.Of(err)), parts...)
}

// WantText requires text to hold every one of parts.
func WantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// Hex decodes hexadecimal digits, ignoring white space.
func Hex(digits string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(digits), ""))
	if err != nil {
		panic(err)
	}
	return data
}

// ReadFile returns a file's content.
func ReadFile(t testing.TB, elem ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	Must(t, err)
	return data
}

// WriteFile writes a file, and the folders above it, and returns its path.
func WriteFile[T string | []byte](t testing.TB, path string, content T) string {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

// WriteTree writes files, keyed by slash path, to a new folder.
func WriteTree(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		WriteFile(t, filepath.Join(dir, name), content)
	}
	return dir
}

// ReadTree returns the files below dir, keyed by slash path.
func ReadTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path] = string(ReadFile(t, dir, path))
		}
		return err
	}))
	return files
}
