package all_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/build"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// TestConformance holds every engine to the contract. Each has a small game of
// its own making in testdata/game.
func TestConformance(t *testing.T) {
	for _, e := range all.Engines {
		t.Run(e.ID, func(t *testing.T) { conform(t, e, filepath.Join("..", e.ID, "testdata", "game")) })
	}

	ids := all.Games()
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
		t.Errorf("two games have one id: %v", ids)
	}
}

func conform(t *testing.T, e *engine.Engine, gameDir string) {
	if missing := unset(e); missing != nil {
		t.Fatalf("the engine leaves unset: %s", strings.Join(missing, ", "))
	}

	folder, err := game.Open(quiet(t), gameDir, game.Options{})
	testkit.Must(t, err)
	defer folder.Close()
	g, err := folder.Load(quiet(t), false)
	testkit.Must(t, err)
	if g.Profile.Engine != e {
		t.Fatalf("its game is taken for one of %s", g.Profile.Engine)
	}

	t.Run("profiles", func(t *testing.T) { checkProfiles(t, e) })
	t.Run("markup", func(t *testing.T) { checkMarkup(t, e.Markup) })
	t.Run("override", func(t *testing.T) { checkOverride(t, g) })
	for _, kind := range e.Formats {
		t.Run(kind.Name, func(t *testing.T) { checkFormat(t, kind, g.Set) })
	}
	t.Run("project", func(t *testing.T) { checkProject(t, gameDir) })
}

// unset names the parts of the contract that an engine lacks.
func unset(e *engine.Engine) (missing []string) {
	need := func(name string, present bool) {
		if !present {
			missing = append(missing, name)
		}
	}

	need("ID", e.ID != "")
	need("Games", len(e.Games) > 0)
	need("Profiles", e.Profiles != nil)
	need("Recognise", e.Recognise != nil)
	need("Markup", e.Markup != nil && e.Markup.LineBreak != "")
	need("Archives.Rank", e.Archives.Rank != nil)
	need("Archives.Override", e.Archives.Override != nil)
	need("Archives.Shape", e.Archives.Shape != nil)
	need("Growth", e.Growth == nil || e.Growth.Largest > 0 && e.Growth.Analyse != nil)
	if f := e.Fonts; f != nil {
		need("Fonts", f.Find != nil && f.Read != nil && f.Add != nil && (f.ByCode || f.Common != nil && f.Height > 0))
	}
	need("Fonts or DrawsInCells", e.Fonts != nil || e.DrawsInCells)
	need("Formats", len(e.Formats) > 0)
	for _, kind := range e.Formats {
		need("a format's Name, Extensions or Parse", kind.Name != "" && len(kind.Extensions) > 0 && kind.Parse != nil)
	}
	return missing
}

func quiet(t *testing.T) task.Task { return task.Task{Context: t.Context()}.Quiet() }

func checkProfiles(t *testing.T, e *engine.Engine) {
	for _, id := range e.Games {
		p := e.Profile(id)
		if p.ID != id || p.Name == "" || p.EngineID != e.ID || len(p.Claims) == 0 {
			t.Errorf("%s needs its id, a name, its engine and claims", id)
		}
		if e.Charset == nil && p.Encoding.Charset == nil {
			t.Errorf("%s needs an encoding", id)
		}

		own, err := all.Load(testkit.WriteFile(t, filepath.Join(t.TempDir(), "own.toml"), fmt.Sprintf("extends = %q", id)))
		testkit.Must(t, err)
		if own.ID != "own" || own.Engine != e || !slices.Equal(own.Claims, p.Claims) {
			t.Errorf("a profile that extends %s is %+v", id, own)
		}
	}
}

func checkMarkup(t *testing.T, syntax *markup.Syntax) {
	text := syntax.Conform("source", "one\ntwo")
	if text != "one"+syntax.LineBreak+"two" || syntax.Plain(text) != "one\ntwo" {
		t.Errorf("a typed line break becomes %q, and reads as %q", text, syntax.Plain(text))
	}

	for _, rule := range syntax.Rules {
		pattern := regexp.MustCompile(rule.Pattern)
		if pattern.MatchString("") {
			t.Errorf("%s matches empty text", rule.Pattern)
		}
		if rule.Kind == markup.Ruby && pattern.NumSubexp() != 2 {
			t.Errorf("%s needs a group for each part of a ruby", rule.Pattern)
		}
		if rule.Kind == markup.Style && syntax.StyleEnd == "" {
			t.Errorf("%s is a style, and nothing ends one", rule.Pattern)
		}
	}
}

func checkOverride(t *testing.T, g *game.Game) {
	top := g.Archives()[0]
	override := g.Profile.Engine.Archives.Override(g.Profile, top, g.Source())
	if override.Name != top.Base() && all.Rank(override.Name) <= all.Rank(top.Base()) {
		t.Errorf("%s does not outrank %s", override.Name, top.Base())
	}
}

func checkFormat(t *testing.T, kind *engine.Format, set *game.Set) {
	if _, err := kind.Parse([]byte("\xFF\xFEplain words, in no format")); kind.Holds == nil && !errors.Is(err, format.ErrUnrecognized) {
		t.Errorf("another file gives %v, and not ErrUnrecognized", err)
	}

	edited := 0
	for _, s := range set.Scripts {
		if s.Format != kind {
			continue
		}

		original, err := s.File.Bytes()
		testkit.Must(t, err)
		if written, err := s.Text.MarshalBinary(); err != nil || !bytes.Equal(written, original) || s.Text.Info().Format != kind.Name {
			t.Errorf("%s does not come back as it was: %v", s.File.Where(), err)
		}

		uses := s.Text.Uses(&s.Reading)
		for i, use := range uses {
			if slices.ContainsFunc(uses[:i], func(other engine.Use) bool { return other.Position == use.Position }) {
				t.Errorf("%s has two uses at %q", s.File.Where(), use.Position)
			}
			if use.Kind != engine.KindHidden && use.Raw != "" && !use.Echo {
				checkEdit(t, s, uses, i)
				edited++
			}
		}

		if written, _ := s.Text.MarshalBinary(); !bytes.Equal(written, original) {
			t.Errorf("a rewrite modified the parsed %s", s.File.Where())
		}
	}

	if edited == 0 {
		t.Error("the engine's game has no line in this format")
	}
}

// checkEdit gives one use new text, in two boxes if it can take them. That text
// must be read back, and all other lines must stay as they were.
func checkEdit(t *testing.T, s *game.Script, uses []engine.Use, i int) {
	boxes := []string{"Ab"}
	if limit := s.Engine.Syntax(uses[i].Markup).Limit; limit != nil && limit.Firm {
		boxes[0] = strings.ReplaceAll(s.Charset.Decode(uses[i].Raw), "1", "2") // Such a line keeps its form.
	}
	if uses[i].Splits {
		boxes = append(boxes, "Cd")
	}
	edit := engine.Edit{Use: uses[i]}
	for _, box := range boxes {
		raw, err := s.Charset.Encode(box)
		testkit.Must(t, err)
		edit.Boxes = append(edit.Boxes, raw)
	}
	if uses[i].Splits && uses[i].Kind != engine.KindDialogue {
		t.Errorf("%s#%s is no dialogue, and splits", s.File.Where(), edit.Position)
	}

	model, err := s.Text.Rewrite(&s.Reading, uses, []engine.Edit{edit})
	testkit.Must(t, err)
	data, err := model.MarshalBinary()
	testkit.Must(t, err)
	after, err := s.With(data)
	testkit.Must(t, err)

	want := slices.Concat(shown(s, uses[:i]), boxes, shown(s, uses[i+1:]))
	if got := shown(after, after.Text.Uses(&after.Reading)); !slices.Equal(got, want) {
		t.Errorf("%s#%s: the lines are %q, want %q", s.File.Where(), edit.Position, got, want)
	}
}

// shown leaves out the names that a new box repeats.
func shown(s *game.Script, uses []engine.Use) (texts []string) {
	for _, use := range uses {
		text := s.Charset.Decode(use.Raw)
		if use.Kind != engine.KindHidden && text != "" && (use.Kind != engine.KindName || text == "Ab") {
			texts = append(texts, text)
		}
	}
	return texts
}

// checkProject goes from a game to a build, both as whole archives and as an override.
func checkProject(t *testing.T, gameDir string) {
	for _, override := range []bool{false, true} {
		dir := filepath.Join(t.TempDir(), "project")
		found, err := project.Init(quiet(t), gameDir, dir, project.InitOptions{Language: "fr"})
		testkit.Must(t, err)

		played := testkit.WriteTree(t, testkit.ReadTree(t, gameDir))
		testkit.Must(t, project.Use(quiet(t), dir, project.Read, func(p *project.Project) error {
			_, err := build.Run(quiet(t), p, "fr", played, build.Options{Pseudo: true, Override: override})
			return err
		}))

		before, after := dialogue(t, gameDir), dialogue(t, played)
		if found.Lines == 0 || len(before) == 0 || len(after) != len(before) {
			t.Fatalf("%d lines were found; the dialogue was %q, and is %q", found.Lines, before, after)
		}
		for _, line := range after {
			if slices.Contains(before, line) {
				t.Errorf("with override %t, the game still shows %q", override, line)
			}
		}
	}
}

// dialogue returns what the game in a folder would show.
func dialogue(t *testing.T, dir string) (sources []string) {
	folder, err := game.Open(quiet(t), dir, game.Options{})
	testkit.Must(t, err)
	defer folder.Close()
	g, err := folder.Load(quiet(t), false)
	testkit.Must(t, err)

	for _, s := range g.Set.Scripts {
		for _, line := range s.Lines() {
			if line.Kind == engine.KindDialogue {
				sources = append(sources, line.Source)
			}
		}
	}
	return sources
}
