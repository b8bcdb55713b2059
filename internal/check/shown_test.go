package check

import (
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/nexas"
	"github.com/vnkit/vnkit/internal/typeset"
)

func TestCuesAndKinds(t *testing.T) {
	nexas, force := &Rules{Engine: nexas.Engine}, &Rules{Engine: force.Engine}
	for _, c := range []struct {
		rules                      *Rules
		kind, source, target, want string
	}{
		{nexas, "dialogue", "あ@p@k", "@p@kAh", "moved-markup?"},
		{nexas, "dialogue", "@pあ@k", "@pAh@k!", ""},
		{nexas, "dialogue", "あ@kい", "@kAh", ""},
		{nexas, "dialogue", "あ@k", "Ah", "lost-markup"},
		{nexas, "dialogue", "@v00010001「あ」", "Ah@v00010001", "moved-markup?"},
		{force, "dialogue", "@v100153あ", "Ah@v100153", "moved-markup?"},
		{nexas, "choice", "あ", " \u3000", "empty?"},
		{nexas, "dialogue", "あ", " ", ""},
		{nexas, "name", "あ", "A\nB", "lines"},
		{nexas, "name", "あ", "A@nB", "lines"},
		{nexas, "name", "あ", "A\n", ""},
	} {
		row := dialogue(c.source, c.target)
		row.Kind = c.kind
		if got := summary(c.rules.Row(row)); got != c.want {
			t.Errorf("%q for the %s %q: got %q, want %q", c.target, c.kind, c.source, got, c.want)
		}
	}
}

func TestLookAlikesAreMeasuredAndKeepTheirWordsTogether(t *testing.T) {
	box := typeset.Box{Width: 10}
	encoding := &Rules{Engine: nexas.Engine, Box: box, Wrap: true, LookAlikes: true}
	font := &Rules{Engine: danganronpa.Engine, Box: box, Wrap: true, LookAlikes: true, Font: &Font{Has: func(c rune) bool { return c < 127 }}}
	for _, c := range []struct {
		rules        *Rules
		target, want string
	}{
		{encoding, "Hello Mr\u00A0Lee", "Hello@nMr Lee"},
		{encoding, "Il a « Oui »", `Il a@n" Oui "`},
		{font, "Well so…… no", "Well\nso......\nno"},
		{font, "“It’s”—é", `"It's"--é`},
	} {
		if got := c.rules.Ship(dialogue("あ", c.target)); got != c.want {
			t.Errorf("%q ships as %q, want %q", c.target, got, c.want)
		}
	}
}

func TestAFuzzyPieceCountsAsItsSource(t *testing.T) {
	rules := &Rules{Engine: nexas.Engine, Box: typeset.Box{Width: 10, Lines: 1}, Wrap: true}
	first, second := dialogue("あ", "12345678 "), dialogue("い", "four")
	first.ID, second.ID = "1", "2"
	second.Message = &catalog.Message{Pieces: []*catalog.Row{&first, &second}}

	if got := rules.Ship(second); got != "@nfour" || summary(rules.Row(second)) != "lines" {
		t.Errorf("after a translation, it ships as %q with %v", got, rules.Row(second))
	}
	first.State = catalog.Fuzzy
	if got := rules.Shown(second); got != "あfour" || rules.Row(second) != nil {
		t.Errorf("after a fuzzy piece, the box shows %q with %v", got, rules.Row(second))
	}
}
