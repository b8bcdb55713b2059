package all_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

// This file is a whole engine, and nothing else in vnkit knows of it. Its
// scripts are the line "TOY", and then a line "speaker: text" for each box.

func toyEngine() *engine.Engine {
	const profile = `
id = "toybox"
name = "Toy Box"
engine = "toy"
encoding = "utf-8"
claims = [".toy"]
box = { width = 20, lines = 3 }
`
	return &engine.Engine{
		DrawsInCells: true,
		ID:           "toy",
		Games:        []string{"toybox"},
		Profiles:     fstest.MapFS{"profiles/toybox.toml": {Data: []byte(profile)}},
		Recognise:    engine.FirstGame,
		Formats:      []*engine.Format{{Name: "toy", Extensions: []string{".toy"}, Parse: parseToy}},
		Markup: &markup.Syntax{LineBreak: "[br]", Starts: "[", Rules: []*markup.Rule{
			{Kind: markup.Break, Pattern: `\[br\]`},
			{Kind: markup.Code, Pattern: `\[wait \d+\]`},
		}},
		Archives: engine.Archives{
			Rank:     func(name string) int { return strings.Count(name, "toymod.wad") },
			Override: func(*engine.Profile, *vfs.File, string) engine.Override { return engine.Override{Name: "toymod.wad"} },
			Shape:    func(*engine.Profile, *vfs.Container) (vfs.Shape, error) { return vfs.Shape{}, nil },
		},
	}
}

// A toyScript holds the lines of its file, after the first.
type toyScript []string

func parseToy(data []byte) (engine.Text, error) {
	body, ok := strings.CutPrefix(string(data), "TOY\n")
	if !ok {
		return nil, fault.Unrecognized("not a toy script")
	}
	return toyScript(strings.Split(body, "\n")), nil
}

func (s toyScript) Info() format.Info   { return format.Info{Format: "toy"} }
func (s toyScript) Facts() engine.Facts { return engine.Facts{Model: s} }

func (s toyScript) MarshalBinary() ([]byte, error) {
	return []byte("TOY\n" + strings.Join(s, "\n")), nil
}

func (s toyScript) Uses(*engine.Reading) (uses []engine.Use) {
	for i, line := range s {
		speaker, text, _ := strings.Cut(line, ": ")
		uses = append(uses, engine.Use{
			Position: strconv.Itoa(i), Kind: engine.KindDialogue, Raw: text, Speaker: speaker, Splits: true, Stored: engine.Place{Index: i},
		})
	}
	return uses
}

func (s toyScript) Rewrite(_ *engine.Reading, _ []engine.Use, edits []engine.Edit) (format.Script, error) {
	out := slices.Clone(s)
	for _, edit := range edits {
		start := edit.Speaker + ": "
		out[edit.Stored.Index] = start + strings.Join(edit.Boxes, "\n"+start)
	}
	return out, nil
}

// addToy puts the engine in the list for one test, and returns it with a game.
func addToy(t *testing.T) (toy *engine.Engine, gameDir string) {
	known := all.Engines
	t.Cleanup(func() { all.Engines = known })
	toy = toyEngine()
	all.Engines = append(slices.Clone(known), toy)

	script := []byte("TOY\nBear: Good morning.[wait 5]\nDoll: Write to me@home.")
	gameDir = t.TempDir()
	testkit.WriteFile(t, filepath.Join(gameDir, "toys.wad"), sample.WAD(sample.Files{"nursery.toy": script}))
	return toy, gameDir
}

func TestToyEngineConforms(t *testing.T) {
	toy, gameDir := addToy(t)
	conform(t, toy, gameDir)
}

func TestToyEngineGetsOnlyItsOwnMarkupAndOverride(t *testing.T) {
	_, gameDir := addToy(t)
	dir, out := filepath.Join(t.TempDir(), "project"), t.TempDir()
	_, err := project.Init(quiet(t), gameDir, dir, project.InitOptions{Language: "fr"})
	testkit.Must(t, err)

	catalog := filepath.Join(dir, "text", "fr", "nursery.toy.po")
	const source = "msgid \"Write to me@home.\"\nmsgstr \""
	testkit.WriteFile(t, catalog, strings.Replace(string(testkit.ReadFile(t, catalog)), source, source+"Écris-moi vite à moi@nid, mon ami.", 1))
	testkit.Must(t, project.Use(quiet(t), dir, project.Read, func(p *project.Project) error {
		_, err := build.Run(quiet(t), p, "fr", out, build.Options{Override: true})
		return err
	}))

	testkit.WantText(t, string(testkit.ReadFile(t, out, "toymod.wad")), "Doll: Écris-moi vite à[br]moi@nid, mon ami.")
}

func TestWhatAnEngineLeavesUnsetIsNamed(t *testing.T) {
	toy := toyEngine()
	toy.Markup, toy.Archives.Override = nil, nil
	if got := unset(toy); !slices.Equal(got, []string{"Markup", "Archives.Override"}) {
		t.Errorf("got %q", got)
	}
}
