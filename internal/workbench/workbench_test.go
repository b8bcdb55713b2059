package workbench

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/project"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A fixture is a new French project on a sample game.
type fixture struct {
	*testing.T
	task task.Task
	live *LiveProject
}

func newFixture(t *testing.T, game sample.Game) fixture {
	f := fixture{t, task.Task{Context: t.Context()}.Quiet(), &LiveProject{Dir: filepath.Join(t.TempDir(), "project")}}
	gameDir := t.TempDir()
	testkit.Must(t, game.Write(gameDir))

	_, err := project.Init(f.task, gameDir, f.live.Dir, project.InitOptions{Language: "fr"})
	testkit.Must(t, err)
	return f
}

func (f fixture) snapshot() *Snapshot {
	f.Helper()
	s, err := f.live.Open(f.task, "")
	testkit.Must(f, err)
	return s
}

func (f fixture) page(q Query) Page {
	f.Helper()
	page, err := f.snapshot().Lines(q, 0, 500)
	testkit.Must(f, err)
	return page
}

// line returns the first line whose source holds part.
func (f fixture) line(part string) Line {
	f.Helper()
	for _, line := range f.page(Query{}).Lines {
		if strings.Contains(line.Source, part) {
			return line
		}
	}
	f.Fatalf("no source holds %q", part)
	return Line{}
}

// translate saves a target, and the other side of a conflict if aside is one.
func (f fixture) translate(part, target, aside string) Line {
	f.Helper()
	line := f.line(part)
	saved, err := f.live.Save(f.task, "", []project.Edit{{Script: line.Script, ID: line.ID, Source: line.Source, Base: line.Base, Target: target, Aside: aside}})
	testkit.Must(f, err)
	return saved.Lines[0]
}

func (f fixture) plan(r Replacement) Plan {
	f.Helper()
	plan, err := f.snapshot().Plan(r)
	testkit.Must(f, err)
	return plan
}

func (f fixture) catalogPath(line Line) string {
	return filepath.Join(f.live.Dir, project.CatalogName("fr", line.Script))
}

func wantEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestReplaceChangesWhatSearchFinds(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	for _, c := range []struct{ name, target, find, with, want string }{
		{"each match once", "Ann, ann!", "Ann", "Anna", "Anna, Anna!"},
		{"two rows", "Oh Mary@nAnn.", "Mary Ann", "Marie Anne", "Oh Marie@nAnne."},
		{"two rows and more words", "Mary @nAnn.", "Mary Ann", "La belle Anne", "La@nbelle Anne."},
		{"two rows and one word", "Mary@nAnn est là.", "Mary Ann", "Marianne", "Marianne est là."},
		{"a row that ends in a hyphen", "Jean-@nLuc!", "Jean-Luc", "Paul", "Paul!"},
		{"two rows of Japanese", "あの灯@n　台だ", "灯台", "塔", "あの塔だ"},
		{"a code between", "Mary@t0100 Ann", "Mary Ann", "Marie Anne", "Marie@t0100 Anne"},
		{"ruby", "@rAnn@la Ann@ et Ann", "Ann", "Zoe", "@rZoe@la Zoe@ et Zoe"},
		{"into a ruby", "Mary @rAnn@x@.", "Mary Ann", "Marie Anne", "Marie @rAnne@x@."},
		{"decomposed text", "Zoe\u0301 et Rene\u0301e", "Zoé", "Léa", "Léa et Rene\u0301e"},
		{"decomposed words", "Zoé!", "Zoe\u0301", "Léa", "Léa!"},
		{"an apostrophe", "À l’école, l’ami", "l'école", "la fac", "À la fac, l’ami"},
		{"full width", "Le ＢＧＭ！", "bgm", "son", "Le son！"},
		{"half width", "ｶﾞﾗｽだ", "ガラス", "窓", "窓だ"},
		{"a no-break space", "Quoi\u00a0?", "Quoi ?", "Hein ?", "Hein ?"},
		{"spaces alone", "Un  deux", "  ", " ", "Un deux"},
		{"a space first", "Oui !", " !", "!", "Oui!"},
		{"a space last", "M. Li", "M. ", "Dr  ", "Dr  Li"},
		{"signs of a pattern", "a.c (abc)", "a.c (", "$1", "$1abc)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			line := f.translate("霧の港", c.target, "")
			found := f.page(Query{Search: c.find}).Lines
			wantEqual(t, slices.ContainsFunc(found, func(l Line) bool { return l.ID == line.ID }), true)

			var got []string
			for _, change := range f.plan(Replacement{Find: c.find, With: c.with}).Changes {
				got = append(got, change.Edit.Target)
			}
			wantEqual(t, got, []string{c.want})
		})
	}
}

func TestReplaceOptionsAndCodes(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.translate("霧の港", "@t0100Anna, Ann, ann, Annè, Jo@nAnn", "")

	plan := f.plan(Replacement{Find: "Ann", With: "Zoe", WholeWord: true, MatchCase: true})
	wantEqual(t, plan.Changes[0].Edit.Target, "@t0100Anna, Zoe, ann, Annè, Jo@nZoe")
	wantEqual(t, f.plan(Replacement{Find: "JoAnn", With: "x"}).Changes, []Change{})
	wantEqual(t, f.plan(Replacement{Find: "Anna", With: "@x"}).Changes[0].Fails, true)

	plan = f.plan(Replacement{Find: "0100", With: "0200"})
	wantEqual(t, plan, Plan{Changes: []Change{}, InCodes: []Place{{line.Script, line.ID}}, Unreadable: []string{}})
}

func TestReplaceAgreesWithSearchAndKeepsCodes(t *testing.T) {
	syntax := newFixture(t, sample.NeXAS()).snapshot().Rules.Engine.Markup
	letters := []string{"a", "B", " ", "-", "é", "e\u0301", "ｶﾞ", "ガ", "’", "Ａ", "\u1112\u1161\u11ab"}
	pieces := append([]string{"@n", "@t0100"}, letters...)

	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string, count int) (text string) {
		for range count {
			text += from[random.IntN(len(from))]
		}
		return text
	}

	for range 3000 {
		text, words := pick(pieces, 12), pick(letters, 1+random.IntN(3))
		m, err := newMatcher(words, false, false)
		testkit.Must(t, err)

		after, found := readingOf(syntax, text, false).replace(m, "x y")
		if found != m.finds(fold(syntax.Plain(text), false)) || found == (after == text) || syntax.Lost(text, after) != nil {
			t.Fatalf("replacing %q in %q gives %q, %v", words, text, after, found)
		}
	}
}

func TestSearchFindsASpeakersTranslatedName(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	f.translate("ロク", "Roch", "")
	wantEqual(t, f.page(Query{Search: "roch"}).Total, f.page(Query{Search: "ロク"}).Total)
}

func TestSearchAndReplaceSayWhatTheyLeaveOut(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.translate("霧の港", "Matin", "")
	page := f.page(Query{Search: "matin", Filter: "fuzzy"})
	wantEqual(t, [2]int{page.Total, page.Filtered}, [2]int{0, 1})

	testkit.WriteFile(t, f.catalogPath(line), "<<<<<<< HEAD\n")
	name := filepath.Base(f.catalogPath(line))
	testkit.WantText(t, strings.Join(f.page(Query{Search: "matin"}).Unreadable, ""), name)
	testkit.WantText(t, strings.Join(f.plan(Replacement{Find: "matin"}).Unreadable, ""), name)
}

func TestReviewAgreesWithBadges(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.translate("霧の港", "Matin", "Aube")
	wantEqual(t, slices.ContainsFunc(line.Findings, func(found check.Finding) bool { return found.Rule == "conflict" }), true)

	review, err := f.snapshot().Review(Unsaved{Script: line.Script, ID: line.ID, Target: line.Target})
	testkit.Must(t, err)
	wantEqual(t, review.Findings, line.Findings)
}

func TestAFindingAboutAFileIsShownWithItsLines(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.line("霧の港")
	entries := strings.Split(string(testkit.ReadFile(t, f.catalogPath(line))), "\n\n")
	testkit.WriteFile(t, f.catalogPath(line), strings.Join(entries[:len(entries)-1], "\n\n")+"\n")

	for _, q := range []Query{{Script: line.Script}, {Filter: "failing"}} {
		wantEqual(t, f.page(q).Findings[0].Rule, "missing")
	}
}

func TestHintsFollowTheGlossary(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.line("階段")
	for target, want := range map[string][]string{"Staircase | stairs": {"Staircase", "stairs"}, "": {}} {
		testkit.WriteFile(t, filepath.Join(f.live.Dir, "glossary", "fr.csv"), "source,target\n階段,"+target+"\n")
		hints, err := f.snapshot().Hints(line.Script, line.ID)
		testkit.Must(t, err)
		wantEqual(t, hints.Glossary[0].Forms, want)
	}
}

func TestASettingsFileIsReadAgainThoughItsSizeAndTimeAreTheSame(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows shows no trace of a time that was put back")
	}

	f := newFixture(t, sample.NeXAS())
	line := f.line("階段")
	for _, target := range []string{"stair", "steps"} {
		glossary := testkit.WriteFile(t, filepath.Join(f.live.Dir, "glossary", "fr.csv"), "source,target\n階段,"+target+"\n")
		testkit.Must(t, os.Chtimes(glossary, time.Unix(1e9, 0), time.Unix(1e9, 0)))

		hints, err := f.snapshot().Hints(line.Script, line.ID)
		testkit.Must(t, err)
		wantEqual(t, hints.Glossary[0].Forms, []string{target})
	}
}

func TestTokensTellWhatTheEngineKnows(t *testing.T) {
	coloured := newFixture(t, sample.Danganronpa()).line("brass key").SourceTokens
	wantEqual(t, []string{coloured[1].End, coloured[3].End}, []string{"<CLT>", ""})

	ruby := newFixture(t, sample.NeXAS()).line("とうだい").SourceTokens[2]
	wantEqual(t, ruby.Parts, []string{"@r", "灯台", "@", "とうだい", "@"})
}

func TestSaveAndFilterByState(t *testing.T) {
	f := newFixture(t, sample.NeXAS())
	line := f.translate("霧の港", "Matin", "")

	for _, mark := range []string{"reviewed", "translated", "draft"} {
		edit := project.Edit{Script: line.Script, ID: line.ID, Source: line.Source, Base: line.Base, Target: line.Target, Mark: mark}
		saved, err := f.live.Save(f.task, "", []project.Edit{edit})
		testkit.Must(t, err)
		wantEqual(t, saved.Lines[0].Reviewed, mark == "reviewed")

		for _, filter := range []string{"reviewed", "translated", "draft"} {
			wantEqual(t, f.page(Query{Filter: filter}).Total == 1, filter == mark)
		}
	}
}
