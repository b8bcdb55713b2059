package vnkit_test

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// start makes a game and a French project of it.
func start(t *testing.T, game sample.Game, observer vnkit.Observer) (p *vnkit.Project, gameDir, dir string) {
	gameDir, dir = t.TempDir(), t.TempDir()
	testkit.Must(t, game.Write(gameDir))

	_, err := vnkit.InitProject(t.Context(), gameDir, dir, vnkit.InitOptions{Language: "fr"})
	testkit.Must(t, err)

	p, err = vnkit.OpenProject(t.Context(), dir, vnkit.ProjectOptions{Observer: observer})
	testkit.Must(t, err)
	return p, gameDir, dir
}

func lineWith(t *testing.T, p *vnkit.Project, source string) vnkit.Line {
	lines, err := p.Lines(t.Context())
	testkit.Must(t, err)
	return lines[slices.IndexFunc(lines, func(line vnkit.Line) bool { return strings.HasPrefix(line.Source, source) })]
}

func TestAGameHasTheLinesOfItsNewProject(t *testing.T) {
	t.Parallel()
	for _, files := range []sample.Game{sample.Danganronpa(), sample.NeXAS(), sample.Force()} {
		p, gameDir, _ := start(t, files, vnkit.Observer{})
		want, err := p.Lines(t.Context())
		testkit.Must(t, err)

		game, err := vnkit.OpenGame(t.Context(), gameDir, vnkit.GameOptions{})
		testkit.Must(t, err)
		got, err := game.Lines(t.Context())
		testkit.Must(t, errors.Join(err, game.Close()))

		byID := func(a, b vnkit.Line) int { return strings.Compare(a.ID, b.ID) }
		slices.SortFunc(got, byID)
		slices.SortFunc(want, byID)
		if len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s has\n%q\nand its project\n%q", game.ID, got, want)
		}
	}
}

func TestSaveKeepsWhatSomeoneElseSaved(t *testing.T) {
	t.Parallel()
	p, _, _ := start(t, sample.Danganronpa(), vnkit.Observer{})
	key, watch := lineWith(t, p, "Brass Key"), lineWith(t, p, "Pocket Watch")
	testkit.Must(t, p.Save(t.Context(), []vnkit.Edit{{Line: key, Target: "Clef", State: vnkit.StateDraft}}))

	problems := vnkit.Problems(p.Save(t.Context(), []vnkit.Edit{{Line: watch, Target: "Montre"}, {Line: key, Target: "Passe"}}))
	if len(problems) != 1 || problems[0].Remedy != "reread" || problems[0].ID != key.ID {
		t.Errorf("a stale edit gave %#v", problems)
	}

	key, watch = lineWith(t, p, "Brass Key"), lineWith(t, p, "Pocket Watch")
	if key.Target != "Clef" || key.State != vnkit.StateDraft || watch.State != vnkit.StateUntranslated {
		t.Errorf("the lines are now %q and %q", key, watch)
	}
}

func TestSaveRefusesSlipsAndMarksAReview(t *testing.T) {
	t.Parallel()
	p, _, _ := start(t, sample.Danganronpa(), vnkit.Observer{})
	key := lineWith(t, p, "Brass Key")

	changed := key
	changed.Target = "Clef"
	testkit.WantError(t, p.Save(t.Context(), []vnkit.Edit{{Line: changed}}), "the edit's Target")
	testkit.WantError(t, p.Save(t.Context(), []vnkit.Edit{{Line: key, Target: "Clef"}, {Line: key, Target: "Passe"}}), "two edits")

	for _, state := range []vnkit.State{vnkit.StateReviewed, vnkit.StateDraft} {
		testkit.Must(t, p.Save(t.Context(), []vnkit.Edit{{Line: lineWith(t, p, "Brass Key"), Target: "Clef", State: state}}))
		key = lineWith(t, p, "Brass Key")
		testkit.Must(t, p.Save(t.Context(), []vnkit.Edit{{Line: key}}))

		if emptied := lineWith(t, p, "Brass Key"); key.State != state || emptied.State != vnkit.StateUntranslated {
			t.Errorf("saved as %s, the line is %q, and then %q", state, key, emptied)
		}
	}
}

func TestCheckAndBuildGiveTheSameProblem(t *testing.T) {
	t.Parallel()
	p, _, _ := start(t, sample.Danganronpa(), vnkit.Observer{})
	line := lineWith(t, p, "Press %CTRL_MAP%")
	testkit.Must(t, p.Save(t.Context(), []vnkit.Edit{{Line: line, Target: "Ouvre <CLT 3 le plan."}}))

	findings, err := p.Check(t.Context())
	testkit.Must(t, err)
	i := slices.IndexFunc(findings, func(f vnkit.Problem) bool { return f.Severity == vnkit.SeverityError })
	if i < 0 || findings[i].ID != line.ID || findings[i].Line == 0 {
		t.Fatalf("the check gave %#v", findings)
	}

	_, err = p.Build(t.Context(), t.TempDir(), vnkit.BuildOptions{})
	if !slices.Contains(vnkit.Problems(err), findings[i]) {
		t.Errorf("the check gave %#v, and the build %#v", findings[i], vnkit.Problems(err))
	}
}

func TestTheObserverHearsOfProgressAndWarnings(t *testing.T) {
	t.Parallel()
	var steps []vnkit.Progress
	var warnings []vnkit.Problem
	p, _, _ := start(t, sample.Danganronpa(), vnkit.Observer{
		Progress: func(step vnkit.Progress) { steps = append(steps, step) },
		Warning:  func(warning vnkit.Problem) { warnings = append(warnings, warning) },
	})

	file := filepath.Join(t.TempDir(), "test.vnpatch")
	for range 2 {
		_, err := p.MakePatch(t.Context(), file, vnkit.PatchOptions{Build: vnkit.BuildOptions{Pseudo: true}})
		testkit.Must(t, err)
	}

	if !slices.ContainsFunc(steps, func(step vnkit.Progress) bool { return step.Stage != "" && step.Done > 0 }) {
		t.Errorf("the progress was %v", steps)
	}
	if !slices.ContainsFunc(warnings, func(w vnkit.Problem) bool { return strings.Contains(w.Message, "made before") }) {
		t.Errorf("the warnings were %v", warnings)
	}
}

func TestARefusedBuildWritesNothing(t *testing.T) {
	t.Parallel()
	p, _, dir := start(t, sample.Danganronpa(), vnkit.Observer{})
	text, out := filepath.Join(dir, "text"), t.TempDir()
	before, pseudo := testkit.ReadTree(t, text), vnkit.BuildOptions{Pseudo: true}

	for _, refused := range []string{"", filepath.Join(text, "fr")} {
		if _, err := p.Build(t.Context(), refused, pseudo); err == nil {
			t.Errorf("a build into %q went through", refused)
		}
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Build(cancelled, out, pseudo); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}

	if len(testkit.ReadTree(t, out)) > 0 || !maps.Equal(before, testkit.ReadTree(t, text)) {
		t.Error("a file was written")
	}
}
