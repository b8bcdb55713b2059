package project

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/digest"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// largeGame starts a project on an archive that is too large to be hashed whole.
func largeGame(t *testing.T) (f *fixture, archive string) {
	scene := new(sample.Scene)
	scene.Say(1, "One\n")

	var wad bytes.Buffer
	testkit.Must(t, vfs.Shape{}.Write(&wad, []*format.File{
		binio.MemoryFile("Dr1/data/all/film.raw", append(make([]byte, hashedWhole), "unused"...)),
		binio.MemoryFile("Dr1/data/all/sound.raw", []byte("replaced")),
		binio.MemoryFile("Dr1/data/us/script/e01.lin", scene.Bytes()),
	}, nil))

	f = newFixture(t, scenes{"a": {"One"}})
	f.startFrom(sample.Game{"dr1_data_us.wad": wad.Bytes()})
	return f, filepath.Join(f.gameDir, "dr1_data_us.wad")
}

// overwrite changes some bytes of a file, and neither its size nor its time.
func overwrite(t *testing.T, path, old, new string) {
	info, err := os.Stat(path)
	testkit.Must(t, err)
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%s has no %q", path, old)
	}

	testkit.Must(t, os.WriteFile(path, bytes.Replace(data, []byte(old), []byte(new), 1), 0o666))
	testkit.Must(t, os.Chtimes(path, time.Time{}, info.ModTime()))
}

func (f *fixture) wantChanged(want bool) {
	f.Helper()
	if changes := f.open().GameChanges(f.task); len(changes) > 0 != want {
		f.Errorf("the game's changes are %v", changes)
	}
}

func (f *fixture) unverified() string {
	p := f.open()
	g, err := p.OpenGame(f.task)
	testkit.Must(f, err)
	defer g.Close()
	return p.Unverified(g.Folder)
}

func TestALargeArchiveGoesByItsIndexAndTheEntriesInUse(t *testing.T) {
	f, archive := largeGame(t)
	if lock := f.open().Lock; lock.Version != 2 || lock.Files[0].Entries != "2" || lock.Files[0].SHA256 != "" {
		t.Fatalf("the lock has version %d and %+v", lock.Version, lock.Files)
	}

	for old, new := range map[string]string{"O\x00n\x00e": "O\x00n\x00o", "film.raw": "flim.raw"} {
		f.wantChanged(false)
		overwrite(t, archive, old, new)
		f.wantChanged(true)
		overwrite(t, archive, new, old)
	}

	// What is not used may change, but then nothing that was built from it is reused.
	before := f.unverified()
	overwrite(t, archive, "unused", "UNUSED")
	if f.unverified() == before {
		t.Error("a build would take the old archive for the new")
	}

	asset := filepath.Join(f.dir, AssetsDir("fr"), "dr1_data_us.wad/Dr1/data/all/sound.raw")
	testkit.Must(t, os.MkdirAll(filepath.Dir(asset), 0o777))
	testkit.Must(t, os.WriteFile(asset, []byte("ours"), 0o666))
	_, err := f.open().Sync(f.task, SyncOptions{})
	testkit.Must(t, err)
	overwrite(t, archive, "replaced", "REPLACED")
	f.wantChanged(true)
}

func TestAnOldLockOfALargeArchiveHoldsUntilTheGameChanges(t *testing.T) {
	f, archive := largeGame(t)
	lock := f.open().Lock
	sum, err := digest.File(f.task, archive)
	testkit.Must(t, err)

	lock.Version, lock.Files[0] = 1, Original{Path: lock.Files[0].Path, Size: lock.Files[0].Size, SHA256: sum}
	old, err := catalog.MarshalJSON(lock)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(filepath.Join(f.dir, lockName), old, 0o666))

	_, err = f.open().Sync(f.task, SyncOptions{})
	if err != nil || f.read(lockName) != string(old) {
		t.Fatalf("a sync of the same game changed the lock, or failed: %v", err)
	}

	overwrite(t, archive, "unused", "UNUSED")
	f.wantChanged(true)
	_, err = f.open().Sync(f.task, SyncOptions{})
	if err != nil || !strings.Contains(f.read(lockName), `"version": 2`) {
		t.Errorf("the lock did not follow the update: %v", err)
	}
}
