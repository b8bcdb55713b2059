package names

import (
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
)

// Fold returns the form under which Windows or macOS would see two paths as one.
func Fold(path string) string {
	if !charset.IsASCII(path) {
		path = norm.NFC.String(strings.ToUpper(path))
	}
	return strings.ToLower(path)
}

// Assign returns a path for each file. A file whose path is taken, by an
// earlier file or by a folder, gets "%~2", "%~3" and so on before its extension.
func (s Scheme) Assign(files []*format.File) []string {
	paths := make([]string, len(files))
	keys := make([]string, len(files))
	taken := make(map[string]int, len(files))
	for i, f := range files {
		paths[i] = s.Escape(f.Name)
		keys[i] = Fold(paths[i])
		if i > 0 && Parent(keys[i]) == Parent(keys[i-1]) {
			continue // Its folders are taken already.
		}

		for folder := Parent(keys[i]); folder != "" && taken[folder] == 0; folder = Parent(folder) {
			taken[folder] = 1
		}
	}

	for i, key := range keys {
		taken[key]++
		if taken[key] > 1 {
			extension := path.Ext(paths[i])
			paths[i] = strings.TrimSuffix(paths[i], extension) + "%~" + strconv.Itoa(taken[key]) + extension
		}
	}
	return paths
}

// Parent returns all before the last slash, or "" at the top.
func Parent(path string) string {
	return path[:max(strings.LastIndexByte(path, '/'), 0)]
}

// Extension returns the lower-case extension of a path, with its dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }
