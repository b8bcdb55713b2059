package check

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/nexas"
	"github.com/vnkit/vnkit/internal/typeset"
)

func splitting(e *engine.Engine) *Rules {
	return &Rules{Engine: e, Box: typeset.Box{Width: 20, Lines: 2}, Wrap: true, Split: true, Grow: true}
}

func splittable(source, target string) catalog.Row {
	row := dialogue(source, target)
	row.Splits = true
	return row
}

func TestBoxesAreFinished(t *testing.T) {
	dr, nexas := splitting(danganronpa.Engine), splitting(nexas.Engine)
	for _, c := range []struct {
		rules                *Rules
		source, target, want string
	}{
		{dr, "a\n", "One \n{box} two", "One\n|two\n"},
		{dr, "a", "One{BOX}two", "One|two"},
		{dr, "<CLT 4>a\n<CLT>", "<CLT 4>One{box}two<CLT>", "<CLT 4>One\n<CLT>|<CLT 4>two\n<CLT>"},
		{dr, "<CLT 3>a<CLT>\n", "<CLT 3>One {box}<CLT> two", "<CLT 3>One<CLT>\n|two\n"},
		{dr, "<CLT 3>a<CLT>", "One <CLT 3>{box}two<CLT>", "One|<CLT 3>two<CLT>"},
		{dr, "a\n\n", "It was late. We all went home, and slept well.\n\n", "It was late.\n|We all went home,\nand slept well.\n"},
		{dr, "a", "Aaaaaaaaaaaaah! ...Nooooooooo!", "Aaaaaaaaaaaaah!\n...Nooooooooo!"},
		{dr, "Type {box}.", "Tapez {box} ici.", "Tapez {box} ici."},
		{dr, "a", "It was late. We all went home, and slept well.", "It was late.|We all went home,\nand slept well."},
		{dr, "a", "When the night had come, we all went home to sleep", "When the night had\ncome,|we all went home to\nsleep"},
		{dr, "a", "Go on home. We will all sleep there. Yes.", "Go on home.|We will all sleep\nthere. Yes."},
		{dr, "a", "We all went to see Mr. Oak at his old house by the sea", "We all went to see\nMr. Oak|at his old house by\nthe sea"},
		{nexas, "@v0001あ@k", "@v0001「今日は雨が降っている。」明日はきっと晴れるだろう。@k", "@v0001「今日は雨が降ってい@nる。」|明日はきっと晴れるだ@nろう。@k"},
		{nexas, "@v0001あ", "That was all I knew then. @v0001 And now I know more.", "That was all I knew@nthen.|@v0001 And now I know@nmore."},
	} {
		row := splittable(c.source, c.target)
		if got := strings.Join(c.rules.ShippedBoxes(row), "|"); got != c.want {
			t.Errorf("%q ships as %q, want %q", c.target, got, c.want)
		}
		if found := summary(c.rules.Row(row)); strings.TrimSpace(strings.ReplaceAll(found, "moved-markup?", "")) != "" {
			t.Errorf("%q: %s", c.target, found)
		}
	}
}

func TestFindingsOnBoxes(t *testing.T) {
	const long = "It was late. We all went home, and slept well."
	manual, fixed := splitting(nexas.Engine), splitting(force.Engine)
	manual.Split, fixed.Grow = false, false

	old, slotted := dialogue("a", "b{box}c"), splittable("a", strings.Repeat("Some words here.{box}", 40)+"End")
	old.SplitsUnknown, slotted.Room = true, 8

	for _, c := range []struct {
		rules      *Rules
		row        catalog.Row
		rule, says string
		mend       remedy.Remedy
	}{
		{manual, splittable("a", long), "lines", "3 lines", remedy.SetSplit},
		{manual, splittable("a", "Oh.{box}"+long), "lines", "box 2", remedy.SetSplit},
		{manual, dialogue("a", long), "lines", "cannot take a second box", remedy.None},
		{manual, dialogue("a", "b{box}c"), "box", "cannot take a second box", remedy.None},
		{manual, splittable("a", "b{box} "), "box", "empty", remedy.None},
		{manual, splittable("a", "@rb{box}c@d@"), "box", "inside a ruby", remedy.None},
		{manual, old, "box", "earlier release", remedy.Sync},
		{fixed, splittable("a", "b{box}c"), "box", "longer", remedy.SetGrow},
		{fixed, splittable("a", long), "lines", "longer", remedy.SetGrow},
		{splitting(force.Engine), slotted, "", "", remedy.None},
	} {
		found := c.rules.Row(c.row)
		if summary(found) != c.rule || len(found) > 0 && (found[0].Remedy != c.mend || !strings.Contains(found[0].Message, c.says)) {
			t.Errorf("%q: %+v", c.row.Target, found)
		}
	}
}

func TestSplitMessagesFitAndLoseNothing(t *testing.T) {
	words := []string{"a ", "word ", "longer, ", "End. ", "雨が", "降る。", "@r字@じ@", "@n", "@w0100", "« oui » ", "ends?! "}
	rules := splitting(nexas.Engine)
	squeeze := strings.NewReplacer(" ", "", "@n", "", "{box}", "").Replace

	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		message, typed := &catalog.Message{}, ""
		for i := range 1 + random.IntN(3) {
			target := "so "
			for range random.IntN(25) {
				target += words[random.IntN(len(words))]
			}

			piece := splittable("x", target+"on ")
			piece.ID, piece.Message = string(rune('a'+i)), message
			message.Pieces, typed = append(message.Pieces, &piece), typed+piece.Target
		}

		shipped := ""
		for _, piece := range message.Pieces {
			shipped += rules.Ship(*piece)
		}
		if squeeze(shipped) != squeeze(typed) {
			t.Fatalf("%q ships as %q", typed, shipped)
		}

		syntax := nexas.Engine.Markup
		for _, box := range syntax.Boxes("x", shipped) {
			if widths := rules.Box.Widths(syntax, box); len(widths) > 2 || slices.Max(widths) > 20 || syntax.IsBlank(box) {
				t.Fatalf("%q has the box %q", typed, box)
			}
		}
	}
}
