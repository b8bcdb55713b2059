package markup_test

import (
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/engine/nexas"
)

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		syntax     *markup.Syntax
		text, want string
	}{
		{force.Engine.Markup, "@v100153@f1A0122Hi@n@rよみ@字@!", "code:@v100153 code:@f1A0122 text:Hi break:@n ruby:@rよみ@字@ text:!"},
		{force.Engine.Markup, "@f1A01 me@", "broken:@f text:1A01 me broken:@"},
		{nexas.Engine.Markup, "@r字@yomi@@k@t0100x", "ruby:@r字@yomi@ code:@k code:@t0100 text:x"},
		{nexas.Engine.Markup, "@v00010001a「@v00010001and@hA_1b", "code:@v00010001a text:「 code:@v00010001 text:and code:@hA_1 text:b"},
		{danganronpa.Engine.Markup, "<CLT 04>5% < 6\n<CLT>%CTRL_MAP%", "style:<CLT 04> text:5% < 6 break:\n style:<CLT> placeholder:%CTRL_MAP%"},
		{danganronpa.Engine.Markup, "<CLT 4...<clt>", "broken:<CLT 4 text:... broken:<clt>"},
	} {
		var got []string
		for _, token := range c.syntax.Split(c.text) {
			got = append(got, string(token.Kind)+":"+token.Raw)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q", c.text, got)
		}
	}
}

func FuzzSplitLosesNothing(f *testing.F) {
	f.Add("@v1@r字@じ@@n<CLT 3>%CTRL_A%<CLT")
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range all.Engines {
			var joined strings.Builder
			for _, token := range e.Markup.Split(text) {
				joined.WriteString(token.Raw)
			}
			if joined.String() != text || len(e.Markup.Plain(text)) > len(text) {
				t.Errorf("%s: %q came back as %q", e, text, &joined)
			}
		}
	})
}
