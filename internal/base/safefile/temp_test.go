package safefile

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestLeftoversOfAKilledRunGoAndLiveOnesStay(t *testing.T) {
	const dieIn = "VNKIT_TEST_DIE_IN"
	if dir := os.Getenv(dieIn); dir != "" {
		scratch, _, _ := Scratch(dir)
		testkit.WriteFile(t, filepath.Join(scratch, "big.wad"), "data")
		tree, _ := NewTree(dir)
		testkit.Must(t, tree.WriteBytes("staged", nil))
		_ = Write(filepath.Join(dir, "half"), func(*os.File) error { os.Exit(3); return nil })
	}

	dir := t.TempDir()
	live, discard, err := Scratch(dir)
	testkit.Must(t, err)

	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), dieIn+"="+dir)
	testkit.WantError(t, child.Run(), "exit status 3")

	testkit.Must(t, WriteBytes(filepath.Join(dir, "out"), nil))
	_, err = os.Stat(live)
	testkit.Must(t, err)

	discard()
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestFileInTheCloudIsAFile(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0: true, fs.ModeIrregular: true,
		fs.ModeIrregular | fs.ModeDir: false, fs.ModeSymlink: false, fs.ModeNamedPipe: false, fs.ModeDevice: false,
	} {
		info, err := fstest.MapFS{"f": {Mode: mode}}.Lstat("f")
		testkit.Must(t, err)
		if IsFile(info) != want {
			t.Errorf("IsFile of mode %v is not %v", mode, want)
		}
	}
}
