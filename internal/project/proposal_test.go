package project

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/check"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func (f *fixture) proposal(changes ...Change) Proposal {
	form, err := f.open().Form("fr")
	testkit.Must(f, err)
	return Proposal{Versions: form.Versions, Changes: changes}
}

func TestTryCountsFindingsAndSavesNothing(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	f.translate("Hello", "Salut")
	proposal := f.proposal()
	proposal.Glossary = &GlossaryTable{Header: []string{"source", "target"}, Rows: [][]string{{"Hello", "Bonjour"}}}
	before := testkit.ReadTree(t, f.dir)

	effect, err := f.open().Try(f.task, "fr", proposal, "")
	testkit.Must(t, err)
	if !slices.Contains(effect.Rules, RuleEffect{Rule: "glossary", After: Tally{Warnings: 1}}) {
		t.Errorf("the effect is %v", effect.Rules)
	}

	// The check of the project as it stands may keep its results.
	testkit.Must(t, os.RemoveAll(filepath.Join(f.dir, localDir, "steps")))
	if !reflect.DeepEqual(testkit.ReadTree(t, f.dir), before) {
		t.Error("a file was changed")
	}
}

func TestAcceptRefusesOnlyAFileThatChanged(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	settings, glossary := f.proposal(change("wrap.split", true)), f.proposal()
	glossary.Glossary = &GlossaryTable{Header: []string{"source", "target"}, Rows: [][]string{{"a", "b"}}}
	f.replace(configName, "[wrap]", "[wrap] # ours")

	if err := f.open().Accept(f.task, "fr", settings); remedy.Of(err) != remedy.Reread {
		t.Errorf("stale settings gave %v", err)
	}
	testkit.Must(t, f.open().Accept(f.task, "fr", glossary))
	if err := f.open().Accept(f.task, "fr", glossary); remedy.Of(err) != remedy.Reread {
		t.Errorf("a stale glossary gave %v", err)
	}
	testkit.WantText(t, f.read(configName), "# ours", "split = false")
}

func TestAcceptLeavesOtherLanguagesAlone(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	testkit.Must(t, f.open().Set(f.task, change("languages", []string{"fr", "de"})))
	testkit.Must(t, f.open().Accept(f.task, "fr", f.proposal(change("wrap.split", true))))

	if p := f.open(); !*p.settings("fr").Wrap.Split || *p.settings("de").Wrap.Split {
		t.Errorf("the settings are:\n%s", f.read(configName))
	}
}

func TestOfferFontKeepsFontsOfOneNameApart(t *testing.T) {
	p := newFixture(t, scenes{"a": {"Hello"}}).open()
	for i, data := range [][]byte{goregular.TTF, gobold.TTF, goregular.TTF} {
		name, err := p.OfferFont("a:b.ttf", data)
		if want := offeredDir + []string{"/a_b.ttf", "/a_b-2.ttf"}[i%2]; name != want || err != nil {
			t.Errorf("got %q, %v; want %q", name, err, want)
		}
	}
	if _, err := p.OfferFont("notes.txt", []byte("no font")); err == nil {
		t.Error("text was taken as a font")
	}
}

func TestAddTermKeepsATeamsOwnColumnsAndTitle(t *testing.T) {
	f := newFixture(t, scenes{"a": {"Hello"}})
	testkit.WriteFile(t, filepath.Join(f.dir, glossaryName("fr")), "Our words;;\r\nTarget;who;Source\r\nclé;us;key\r\n")
	testkit.Must(t, f.open().AddTerm(f.task, "fr", check.Term{Source: "=sum", Target: "a, b", Note: "n"}))

	got, err := f.open().GlossaryTable("fr")
	want := GlossaryTable{
		[][]string{{"Our words", "", "", ""}},
		[]string{"Target", "who", "Source", "note"},
		[][]string{{"clé", "us", "key", ""}, {"a, b", "", "=sum", "n"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
