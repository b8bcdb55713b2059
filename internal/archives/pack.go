package archives

import (
	"errors"
	"io"
	"os"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/charset"
	"github.com/vnkit/vnkit/internal/gamefs"
	"github.com/vnkit/vnkit/internal/safefile"
	"github.com/vnkit/vnkit/internal/task"
)

// Pack makes the archive out from folders, and returns how many files it holds.
func Pack(t task.Task, dirs []string, out string, shape Shape) (int, error) {
	sources, err := gather(dirs, out)
	errs := []error{err}
	var files []*format.File
	foreign := 0
	for _, source := range sources {
		f, err := NewEntry(shape.Scheme(), source.Path, source.File)
		if err != nil {
			errs = append(errs, source.Blame(err))
			continue
		}
		files = append(files, f)
		if shape.PAC == nil && !charset.IsASCII(f.Name) {
			foreign++
		}
	}
	if err := errors.Join(errs...); err != nil {
		// A dry run adds the writer's own objections, so one run reports all.
		stop := errors.New("dry run")
		if late := shape.Write(io.Discard, files, func(int64) error { return stop }); !errors.Is(late, stop) {
			err = errors.Join(err, late)
		}
		return 0, err
	}
	if foreign > 0 {
		t.Warnf("%s: %s outside ASCII; every known path in the games is ASCII, so they may not be found", out, task.Count(foreign, "name"))
	}
	t.Begin("packing", gamefs.TotalSize(sources))
	return len(files), safefile.Write(out, func(f *os.File) error { return shape.Write(f, files, t.Step) })
}
