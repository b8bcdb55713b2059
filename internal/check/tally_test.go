package check

import (
	"fmt"
	"testing"

	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func TestDebateStatementsGoByTheLargeFont(t *testing.T) {
	profile, err := all.Load("dr1")
	testkit.Must(t, err)

	lacking := func(lacked rune) *Font {
		return &Font{Has: func(c rune) bool { return c != lacked }, LookAlike: func(rune) (rune, bool) { return 0, false }, Source: "my.ttf"}
	}
	rules := &Rules{Engine: profile.Engine, Font: lacking('ü')}
	rules.Font.Debate = lacking('é')

	spoken := catalog.Row{File: "a.po", Line: 3, Kind: "dialogue", Source: "One", Target: "é", State: catalog.Translated}
	statement := spoken
	statement.Line, statement.Box, statement.Target = 9, engine.BoxDebate, "éü"

	if findings := rules.Row(spoken); findings != nil {
		t.Errorf("dialogue has %v", findings)
	}
	testkit.WantText(t, fmt.Sprint(rules.Row(statement)), `large font lacks "é" (U+00E9); my.ttf`)

	summed := rules.Unsupplied(rules.Tally([]catalog.Row{spoken, statement, statement}, false), nil)
	if len(summed) != 1 || summed[0].Line != 9 || summed[0].About != "é" {
		t.Errorf("the tally has %v", summed)
	}
}
