package project

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/task"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/typeset/font"
)

func TestStatementsAreMeasuredInTheLargeFont(t *testing.T) {
	const letters = "ab 01234567"
	profile, err := all.Load("dr1")
	testkit.Must(t, err)

	p := &Project{Dir: t.TempDir(), Profile: profile}
	p.Lock.Font = &LockedFont{
		Path:     "font.pak",
		Dialogue: font.Metrics{Height: 39, ByWidth: map[int]string{10: letters}},
		Debate:   &font.Metrics{Height: 75, ByWidth: map[int]string{30: letters}},
	}

	script := &game.Template{}
	for i := range 8 {
		script.Add(game.Line{Kind: "dialogue", Box: engine.BoxDebate, Source: fmt.Sprintf("aaaa %d\nbb", i)})
	}
	p.Lock.Boxes = p.lockBoxes(&game.Game{Profile: profile}, []*game.Template{script})

	v, err := p.Previewer(task.Task{Context: t.Context()}, "fr")
	testkit.Must(t, err)

	statement := script.Rows()[0]
	statement.Target = "bbb aaa bbb"
	if got := v.Rules.Ship(statement); got != "bbb\naaa\nbbb" {
		t.Errorf("the statement ships as %q", got)
	}

	statement.Target = "bbbbbbb"
	if found := v.Rules.Row(statement); len(found) != 1 || !strings.Contains(found[0].Message, `210 pixels wide, and the box "debate" has 180`) {
		t.Errorf("got %v", found)
	}

	spoken := statement
	spoken.Box = ""
	if v.Rules.Row(spoken) != nil || slices.Equal(v.Draw(spoken), v.Draw(statement)) {
		t.Error("ordinary dialogue is treated as a statement")
	}
}
