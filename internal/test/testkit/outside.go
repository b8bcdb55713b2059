// Package testkit holds what the tests of several packages share.
package testkit

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Missing skips a test that lacks something from outside the project. In CI,
// where a skip would hide a gap, it fails the test.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is required in CI", what)
	}
	t.Skipf("%s is not here", what)
}

// Program returns the path of an outside program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Root returns the folder that holds go.mod.
func Root() string { return root }

// root is found at the start, before a test changes the working folder.
var root = findRoot()

func findRoot() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Corpus returns a path in the corpus of real files, which lies at
// $VNKIT_CORPUS or else at ../shared/corpus from the project's root.
func Corpus(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("VNKIT_CORPUS")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "corpus")
	}
	if _, err := os.Stat(dir); err != nil {
		Missing(t, "the corpus")
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// CorpusFiles lists the files below a corpus folder whose names end in suffix.
func CorpusFiles(t testing.TB, folder, suffix string) []string {
	t.Helper()
	var paths []string
	Must(t, filepath.WalkDir(Corpus(t, folder), func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && strings.HasSuffix(strings.ToLower(path), suffix) {
			paths = append(paths, path)
		}
		return err
	}))

	if len(paths) == 0 {
		t.Fatalf("no *%s in corpus/%s", suffix, folder)
	}
	return paths
}
