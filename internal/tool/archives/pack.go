package archives

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/base/safefile"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/vfs"
)

// Pack makes the archive out from folders, and returns how many files it holds.
func Pack(t task.Task, dirs []string, out string, shape vfs.Shape) (int, error) {
	sources, err := gather(dirs, out)
	amongSources := slices.ContainsFunc(dirs, func(dir string) bool { return safefile.Within(out, dir) })
	if err == nil && amongSources && holdsNoneOf(out, sources) {
		return 0, remedy.UpdateArchive.For(task.Usagef("%s lies among the files to pack and holds none of them, so all in it would be lost; to replace it, delete it first", out))
	}

	errs := []error{err}
	var files []*format.File
	foreign := 0
	for _, source := range sources {
		f, err := NewEntry(shape.Scheme(), source.Path, source.File)
		if err != nil {
			errs = append(errs, blameSource(source, err))
			continue
		}

		files = append(files, f)
		if shape.PAC == nil && !charset.IsASCII(f.Name) {
			foreign++
		}
	}

	if err := errors.Join(errs...); err != nil {
		return 0, errors.Join(err, Objections(func(stop func(int64) error) error { return shape.Write(io.Discard, files, stop) }))
	}
	if foreign > 0 {
		t.Warnf("%s: %s outside ASCII; every known path in the games is ASCII, so they may not be found", out, task.Count(foreign, "name"))
	}

	warnOfStrays(t, sources)
	t.Begin("packing", vfs.TotalSize(sources))
	err = safefile.Write(out, func(f *os.File) error { return shape.Write(f, files, t.Step) })
	if err == nil && shape.PAC != nil {
		warnOfGrown(t, out, shape.Names, sources)
	}
	return len(files), err
}

// holdsNoneOf tells a game's own archive from what an earlier pack of the files made.
func holdsNoneOf(archive string, files []*vfs.File) bool {
	root, err := vfs.Open(archive, vfs.Options{})
	if err != nil {
		return false
	}
	defer root.Close()

	c, err := root.Enter()
	if err != nil || c.Archive == nil || len(c.Files) == 0 {
		return false
	}
	return !slices.ContainsFunc(files, func(f *vfs.File) bool { return c.Find(f.Path) != nil })
}

// Objections stops a writer at its first progress, and returns what it refused
// before that. This lets a run that has already failed report all its problems.
func Objections(write func(progress func(int64) error) error) error {
	stop := errors.New("dry run")
	if err := write(func(int64) error { return stop }); !errors.Is(err, stop) {
		return err
	}
	return nil
}
