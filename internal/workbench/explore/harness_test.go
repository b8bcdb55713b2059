package explore

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// These are paths of sample.DanganronpaWithPictures.
const (
	data    = "dr1_data_us.wad/Dr1/data/us/"
	plates  = data + "cg/name_plates.pak"
	library = data + "script/e01_001_000.lin"
	items   = data + "script/04_ItemName.pak"
	fontPAK = data + "font/font.pak"
)

// A fixture is a French project, and its game as the page shows it.
type fixture struct {
	*testing.T
	task    task.Task
	gameDir string
	project *project.Project
	tree    *Tree
}

func newFixture(t *testing.T, game sample.Game) *fixture {
	t.Parallel()
	f := &fixture{T: t, task: task.Task{Context: t.Context()}.Quiet(), gameDir: t.TempDir()}
	testkit.Must(t, game.Write(f.gameDir))

	dir := t.TempDir()
	_, err := project.Init(f.task, f.gameDir, dir, project.InitOptions{Language: "fr"})
	testkit.Must(t, err)
	f.open(dir)
	return f
}

// open reads the project and its game anew.
func (f *fixture) open(dir string) {
	f.Helper()
	testkit.Must(f, project.Use(f.task, dir, project.Read, func(p *project.Project) (err error) {
		f.project = p
		f.tree, err = OpenProject(f.task, p)
		return err
	}))
	f.Cleanup(f.tree.Close)
}

func (f *fixture) entry(path string) *Entry {
	f.Helper()
	e, err := f.tree.Find(path)
	testkit.Must(f, err)
	return e
}

func (f *fixture) original(path string) []byte {
	f.Helper()
	content, err := f.entry(path).file.Bytes()
	testkit.Must(f, err)
	return content
}

// download returns a replacement or else the original, in one of the forms on offer.
func (f *fixture) download(path, form string) string {
	f.Helper()
	e := f.entry(path)
	file, err := f.assets().Replacement(e)
	if err != nil {
		file = e.file
	}

	_, content, err := f.tree.Download(f.task, e, file, form)
	testkit.Must(f, err)
	defer content.Close()

	all, err := io.ReadAll(content)
	testkit.Must(f, err)
	return string(all)
}

func (f *fixture) assets() *Assets {
	f.Helper()
	assets, err := f.tree.Assets(f.project, "fr")
	testkit.Must(f, err)
	return assets
}

func (f *fixture) replace(path, given string, content []byte, consent Consent) error {
	_, err := f.assets().Replace(f.task, f.entry(path), given, bytes.NewReader(content), consent)
	return err
}

// put writes an asset by hand.
func (f *fixture) put(name string, content []byte) string {
	return testkit.WriteFile(f, f.project.Path("assets/fr/"+name), content)
}

func (f *fixture) build(o build.Options) error {
	_, err := build.Run(f.task, f.project, "fr", filepath.Join(f.TempDir(), "out"), o)
	return err
}

// findings returns those of one severity, as text.
func (f *fixture) findings(severity check.Severity) string {
	f.Helper()
	findings, err := build.Check(f.task, f.project, "fr")
	testkit.Must(f, err)

	var text strings.Builder
	for _, finding := range findings {
		if finding.Severity == severity {
			text.WriteString(finding.String() + "\n")
		}
	}
	return text.String()
}

// wantStopped demands that a check and both kinds of build name an asset, and why.
func (f *fixture) wantStopped(name string, why ...string) {
	f.Helper()
	why = append(why, "assets/fr/"+name+":")
	testkit.WantText(f, f.findings(check.Error), why...)
	testkit.WantError(f, f.build(build.Options{}), why...)
	testkit.WantError(f, f.build(build.Options{Override: true}), why...)
}

func (f *fixture) wantSound() {
	f.Helper()
	if found := f.findings(check.Error); found != "" {
		f.Errorf("a check finds %s", found)
	}
	testkit.Must(f, f.build(build.Options{}))
}

// wantRefused offers content for an entry on the page, and then puts it among the
// assets by hand. The ending is what the asset's name has beyond the entry's.
func (f *fixture) wantRefused(path, ending string, content []byte, why string) {
	f.Helper()
	err := f.replace(path, filepath.Base(path)+ending, content, Consent{Resize: true})
	testkit.WantError(f, err, why)
	if stored := f.assets().Names(); len(stored) > 0 {
		f.Fatalf("the page stored %v", stored)
	}

	f.put(path+ending, content)
	f.wantStopped(path+ending, why)
	testkit.Must(f, os.RemoveAll(f.project.Path("assets/fr")))
}

func blankPNG(width, height int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height)))
	return out.Bytes()
}
