package game

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

func quiet(t *testing.T) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func load(t *testing.T, files sample.Files, options Options) (*Game, error) {
	t.Helper()
	dir := t.TempDir()
	testkit.Must(t, files.Write(dir))
	folder, err := Open(quiet(t), dir, options)
	if err != nil {
		return nil, err
	}
	t.Cleanup(folder.Close)
	return folder.Load(quiet(t), false)
}

func mustLoad(t *testing.T, files sample.Files) *Game {
	t.Helper()
	g, err := load(t, files, Options{})
	testkit.Must(t, err)
	return g
}

func TestTheLatestUpdateWinsAndSpareCopiesAreLeftOut(t *testing.T) {
	files := sample.NeXAS()
	maps.Copy(files, sample.NeXASUpdate())
	files["Update - Copy.pac"] = files["Script.pac"]
	files["old/Script.pac"] = files["Script.pac"]
	g := mustLoad(t, files)

	if len(g.Skipped) != 2 || g.Archives()[0].Path != "Update.pac" {
		t.Errorf("skipped %q, and %s wins", g.Skipped, g.Archives()[0].Path)
	}
	if len(g.Shadowed) != 1 || g.Shadowed[0].OnDisk().Path != "Script.pac" {
		t.Errorf("%d files are hidden, want the one script of Script.pac", len(g.Shadowed))
	}
}

func TestTemplatesHaveEachNameOnceAndOneCatalogForATextPAK(t *testing.T) {
	describe := func(files sample.Files) (described []string) {
		templates, err := mustLoad(t, files).Set.Templates(quiet(t))
		testkit.Must(t, err)
		for _, template := range templates {
			described = append(described, fmt.Sprint(path.Base(template.Path), " ", template.Len()))
		}
		return described
	}

	if got := describe(sample.NeXAS()); got[0] != "names 2" {
		t.Errorf("got %q", got)
	}
	if got := describe(sample.Danganronpa()); !slices.Contains(got, "04_ItemName.pak 2") {
		t.Errorf("got %q", got)
	}
}

func TestAFileIsTriedInItsOwnFormatFirstAndThenInOthers(t *testing.T) {
	root, err := vfs.Open(testkit.WriteFile(t, filepath.Join(t.TempDir(), "a.bin"), new(sample.Scene).Say(1, "Hi").Bytes()), vfs.Options{})
	testkit.Must(t, err)
	defer root.Close()

	set := &Set{options: ScriptOptions{Game: all.Profile("baldr-force")}}
	if guesses := set.guesses(root.File); guesses[0].Format.Name != "forcebin" || guesses[1].Format.Name != "nexasbin" {
		t.Errorf("%s and %s come first", guesses[0].Format.Name, guesses[1].Format.Name)
	}

	set, err = OpenScripts(quiet(t), root.File, ScriptOptions{}, false)
	testkit.Must(t, err)
	if got := set.Scripts[0].Format.Name; got != "lin" {
		t.Errorf("a renamed LIN is read as %s", got)
	}
}

func TestGamesThatCannotBeRead(t *testing.T) {
	cut := sample.Files{"a.bin": new(sample.Unit).Say("", "あ").Bytes(), "b.bin": []byte("cut")}
	_, err := load(t, sample.Files{"Script.pac": sample.PAC("nexas", cut)}, Options{})
	testkit.WantError(t, err, "b.bin")

	_, err = load(t, sample.Danganronpa(), Options{Source: "jp"})
	testkit.WantError(t, err, `no archive in the language "jp"`)

	_, err = load(t, sample.NeXAS(), Options{Scripts: ScriptOptions{Game: all.Profile("dr1")}})
	testkit.WantError(t, err, "which dr1 does not use")
}

func TestTranslateReportsEveryLineThatCannotGoIn(t *testing.T) {
	s := mustLoad(t, sample.Force()).Set.Scripts[1]
	lines := s.Lines()
	targets := map[string]string{lines[0].ID: strings.Repeat("long ", 20), lines[1].ID: "é", lines[2].ID: "fits"}
	how := Translation{Target: func(line Line) string { return targets[line.ID] }}

	_, _, err := s.Translate(how)
	testkit.WantError(t, err, lines[0].ID+": the translation is", lines[1].ID, "U+00E9")

	delete(targets, lines[0].ID)
	targets[lines[1].ID] = lines[1].Source
	file, changed, err := s.Translate(how)
	testkit.Must(t, err)
	if !slices.Equal(changed, []string{lines[2].ID}) || int64(len(file)) != s.File.Size {
		t.Errorf("%q changed, in %d bytes", changed, len(file))
	}
}

func TestPoolHasASharedStringOnceWithAllItsLines(t *testing.T) {
	script := new(sample.Unit).Call(0x177, "Bell", 0, 0, 0, 0).Say("", "はい").Say("", "はい").If(0x3F, func() {}).Bytes()
	pool := mustLoad(t, sample.Files{"a.bin": script}).Set.Scripts[0].Pool()
	if len(pool) != 3 || pool[0].IDs != nil || pool[2].Text != "はい" || len(pool[2].IDs) != 2 {
		t.Errorf("got %+v", pool)
	}
}
