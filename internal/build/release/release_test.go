package release

import (
	"path/filepath"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestAReleaseIsReplacedOnlyWithConsent(t *testing.T) {
	quiet := task.Task{Context: t.Context()}.Quiet()
	from := testkit.WriteTree(t, map[string]string{"a.txt": "old"})
	to := testkit.WriteTree(t, map[string]string{"a.txt": "new"})
	o := Options{Out: filepath.Join(t.TempDir(), "mod-1.0.vnpatch"), Consent: func(error) bool { return false }}
	testkit.WriteFile(t, o.Out, "released")

	_, err := FromFolders(quiet, from, to, o)
	testkit.WantError(t, err, "was made before")
	testkit.WantText(t, string(testkit.ReadFile(t, o.Out)), "released")

	o.Consent = nil
	_, err = FromFolders(quiet, from, to, o)
	testkit.Must(t, err)
}

func TestAPseudoPatchSaysSo(t *testing.T) {
	quiet := task.Task{Context: t.Context()}.Quiet()
	gameDir, dir := t.TempDir(), t.TempDir()
	testkit.Must(t, sample.NeXAS().Write(gameDir))
	_, err := project.Init(quiet, gameDir, dir, project.InitOptions{Language: "fr"})
	testkit.Must(t, err)

	how := build.Options{Pseudo: true}
	o, err := Named(t.TempDir(), "french", "1.0", how)
	testkit.Must(t, err)
	testkit.Must(t, project.Use(quiet, dir, project.Read, func(p *project.Project) error {
		made, _, err := FromProject(quiet, p, "fr", how, o)
		if !made.Pseudo || made.Name != "french" || filepath.Base(made.Path) != "french-1.0-pseudo.vnpatch" {
			t.Errorf("got %+v", made)
		}
		return err
	}))
}
