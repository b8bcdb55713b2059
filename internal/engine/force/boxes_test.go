package force

import (
	"slices"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/vfs"
)

func say(text string) []forcebin.Instruction {
	return forcebin.Call(0x53, forcebin.PushString(text), forcebin.PushInt(2), forcebin.PushInt(0))
}

func read(model *forcebin.Script) *engine.Reading {
	profile := Engine.Profile("baldr-force")
	r := &engine.Reading{File: vfs.OpenContent("a.bin", &format.File{}).File, Text: script{model}, Profile: profile, Charset: profile.Encoding.Charset}
	r.Analysis = func() engine.Analysis { return analyse([]*engine.Reading{r}) }
	return r
}

func TestFurtherBoxesKeepTheColourAndTheFace(t *testing.T) {
	r := read(&forcebin.Script{Code: slices.Concat(say("Hi"), say("Bye"))})
	uses := r.Text.Uses(r)
	boxes := []string{"@v000001@f1A0001One", "Two", "@f1A0002Three", "Four"}
	model, err := r.Text.Rewrite(r, uses, []engine.Edit{{Use: uses[0], Boxes: boxes}})
	testkit.Must(t, err)

	want := slices.Concat(say(boxes[0]), say("@f1A0001Two"), say(boxes[2]), say("@f1A0002Four"), say("Bye"))
	if got := model.(*forcebin.Script).Code; !uses[0].Splits || !slices.Equal(got, want) {
		t.Errorf("the code is %v", got)
	}
}

func TestOnlyAWholeStatementInCodeThatCanMoveSplits(t *testing.T) {
	for name, model := range map[string]*forcebin.Script{
		"extra bytes":         {Code: say("Hi"), Extra: []byte("BFET")},
		"a computed argument": {Code: slices.Replace(say("Hi"), 1, 2, forcebin.Instruction{Op: 0x0D})},
		"a result in use":     {Code: slices.Replace(say("Hi"), 4, 5, forcebin.Instruction{Op: 0x05})},
	} {
		r := read(model)
		if use := r.Text.Uses(r)[0]; use.Kind != engine.KindDialogue || use.Splits {
			t.Errorf("with %s, the use is %+v", name, use)
		}
	}
}
