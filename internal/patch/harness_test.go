package patch

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/all"
	"github.com/vnkit/vnkit/format/pac"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

type files = sample.Files

func quiet(t testing.TB) task.Task { return task.Task{Context: t.Context()}.Quiet() }

type warnings struct {
	task.Observer
	strings.Builder
}

func (w *warnings) Warn(warning error) { w.WriteString(warning.Error() + "\n") }

func noise(seed byte, n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func edited(data []byte) []byte {
	return bytes.Join([][]byte{data[:len(data)/2], []byte("a changed line.\n"), data[len(data)/2:]}, nil)
}

func with(base, changes files) files {
	merged := maps.Clone(base)
	maps.Copy(merged, changes)
	return merged
}

func folder(t testing.TB, content files) string {
	dir := t.TempDir()
	testkit.Must(t, content.Write(dir))
	return dir
}

func packPAC(t testing.TB, h pac.Header, best bool, content files, order ...string) []byte {
	var out bytes.Buffer
	w := pac.NewWriter(&out, h)
	w.Best = best
	for _, name := range order {
		w.Add(binio.MemoryFile(name, content[name]))
	}
	testkit.Must(t, w.Close())
	return out.Bytes()
}

func openArchive(t testing.TB, data []byte) format.Archive {
	archive, err := all.OpenArchive(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	return archive
}

func rewritten(t testing.TB, data []byte, changes format.Edit) []byte {
	var out bytes.Buffer
	testkit.Must(t, openArchive(t, data).Rewrite(&out, changes))
	return out.Bytes()
}

func entriesOf(t testing.TB, data []byte) files {
	entries := files{}
	for _, f := range openArchive(t, data).Files() {
		content, err := binio.ReadFile(f)
		testkit.Must(t, err)
		entries[f.Name] = content
	}
	return entries
}

func originalsIn(t testing.TB, game string) *Originals {
	return NewOriginals(quiet(t), func(path string) (string, error) {
		if _, err := os.Stat(filepath.Join(game, path)); err != nil {
			return "", nil
		}
		return filepath.Join(game, path), nil
	})
}

func buildAll(t testing.TB, p *Patch, game string) (files, error) {
	o := originalsIn(t, game)
	defer o.Close()
	p, err := o.Upgrade(p)
	if err != nil {
		return nil, err
	}

	built := files{}
	for _, f := range p.Files {
		part, err := o.Part(p, f)
		if err := errors.Join(err, o.Check(part.Changes)); err != nil {
			return nil, err
		}
		if len(part.Changes) == 0 {
			continue
		}

		out, err := os.CreateTemp("", "patched")
		testkit.Must(t, err)
		_, err = o.Build(part.Changes, out)
		out.Close()
		built[f.Path] = testkit.ReadFile(t, out.Name())
		os.Remove(out.Name())
		if err != nil {
			return nil, err
		}
	}
	return built, nil
}

type trip struct {
	*Patch
	made     Made
	path     string
	built    files
	warnings string
}

// roundTrip makes a patch of at most size bytes, and applies it.
func roundTrip(t testing.TB, from, to files, size int64) (r trip) {
	t.Helper()
	game, heard := folder(t, from), &warnings{Observer: quiet(t)}
	r.path = filepath.Join(t.TempDir(), "p"+Extension)
	var err error
	r.made, err = Make(task.Task{Context: t.Context(), Observer: heard}, game, folder(t, to), r.path, MakeOptions{Name: "Test", Version: "1"})
	testkit.Must(t, err)
	if r.made.Size > size {
		t.Errorf("the patch has %d bytes; want at most %d", r.made.Size, size)
	}

	r.Patch, err = Open(r.path)
	testkit.Must(t, err)
	t.Cleanup(func() { r.Close() })
	r.built, err = buildAll(t, r.Patch, game)
	testkit.Must(t, err)
	r.warnings = heard.String()
	return r
}

func wantFiles(t testing.TB, got, want files) {
	t.Helper()
	if !maps.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("the %d files that were built are not the %d wanted", len(got), len(want))
	}
}
