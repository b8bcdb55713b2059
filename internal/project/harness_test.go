package project

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// scenes holds the lines of a game's scripts, by a short name.
type scenes map[string][]string

// A fixture is a French project, and the game that it was made from.
type fixture struct {
	*testing.T
	task         task.Task
	gameDir, dir string
	found        Found
}

func newFixture(t *testing.T, game scenes) *fixture {
	t.Helper()
	f := &fixture{T: t, task: task.Task{Context: t.Context()}.Quiet(), gameDir: t.TempDir(), dir: t.TempDir()}
	f.installGame(game)

	var err error
	f.found, err = Init(f.task, f.gameDir, f.dir, InitOptions{Language: "fr"})
	testkit.Must(t, err)
	return f
}

func scriptPath(scene string) string { return "Dr1/data/us/script/" + scene + ".lin" }

func (f *fixture) installGame(game scenes) {
	const nobody = 31
	files := sample.Files{}
	for name, lines := range game {
		scene := new(sample.Scene)
		for _, line := range lines {
			scene.Say(nobody, line)
		}
		files[scriptPath(name)] = scene.Bytes()
	}
	testkit.Must(f, sample.Game{"dr1_data_us.wad": sample.WAD(files)}.Write(f.gameDir))
}

// open reads the project anew, as each command does.
func (f *fixture) open() (project *Project) {
	f.Helper()
	testkit.Must(f, Use(f.task, f.dir, Read, func(p *Project) error {
		project = p
		return nil
	}))
	return project
}

// line finds the first line with a source.
func (f *fixture) line(source string) (*Catalog, int) {
	f.Helper()
	catalogs, err := f.open().Catalogs(f.task, "fr")
	testkit.Must(f, err)

	for _, c := range catalogs {
		for i, row := range c.Rows {
			if row.Source == source {
				return c, i
			}
		}
	}
	f.Fatalf("no line has the source %q", source)
	return nil, 0
}

// edit returns an edit of a line as it stands now.
func (f *fixture) edit(source, target string) Edit {
	f.Helper()
	c, i := f.line(source)
	return Edit{Script: c.Path, ID: c.Rows[i].ID, Source: source, Base: c.Rows[i].Version(), Target: target}
}

func (f *fixture) save(edits ...Edit) (conflicts []string) {
	f.Helper()
	conflicts, err := f.open().Save(f.task, "fr", edits)
	testkit.Must(f, err)
	return conflicts
}

func (f *fixture) translate(source, target string) {
	f.Helper()
	f.save(f.edit(source, target))
}

func (f *fixture) want(source, target string, state catalog.State) {
	f.Helper()
	c, i := f.line(source)
	if row := c.Rows[i]; row.Target != target || row.State != state {
		f.Errorf("%q is %q (%s), want %q (%s)", source, row.Target, row.State, target, state)
	}
}

func (f *fixture) read(name string) string { return string(testkit.ReadFile(f, f.dir, name)) }

// replace edits a file of the project, as a person would.
func (f *fixture) replace(name, old, new string) {
	f.Helper()
	testkit.WantText(f, f.read(name), old)
	testkit.WriteFile(f, filepath.Join(f.dir, name), strings.Replace(f.read(name), old, new, 1))
}
