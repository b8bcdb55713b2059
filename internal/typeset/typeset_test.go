package typeset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/danganronpa"
	"github.com/vnkit/vnkit/internal/engine/force"
	"github.com/vnkit/vnkit/internal/engine/markup"
	"github.com/vnkit/vnkit/internal/engine/nexas"
)

var engines = []*markup.Syntax{nexas.Engine.Markup, force.Engine.Markup, danganronpa.Engine.Markup}

func TestWidths(t *testing.T) {
	for _, c := range []struct {
		syntax  *markup.Syntax
		charset *charset.Charset
		text    string
		want    []int
	}{
		{nexas.Engine.Markup, charset.ShiftJIS, strings.Repeat("ж", 30), []int{60}},
		{nexas.Engine.Markup, charset.UTF8, strings.Repeat("ж", 30), []int{30}},
		{nexas.Engine.Markup, charset.ShiftJIS, "@v00010001…ｱ @n@r字@よみかた@a@n", []int{3, 3, 0}},
		{nexas.Engine.Markup, charset.ShiftJIS.WithCodes(map[rune]string{'é': "\xB1", 'è': "\x88\x9F"}), "éè", []int{3}},
		{danganronpa.Engine.Markup, charset.UTF16, "<CLT 4>é…字\n%CTRL_MAP%\n<CLT>", []int{4, 2}},
	} {
		if got := (Box{Measure: Columns(c.charset)}).Widths(c.syntax, c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q in %s: got %v, want %v", c.text, c.charset, got, c.want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		syntax     *markup.Syntax
		text, want string
	}{
		{force.Engine.Markup, "@v100153Go to @rthe gate@a b c@ now, please", "@v100153Go to@n@rthe gate@a b c@@nnow,@nplease"},
		{force.Engine.Markup, "one two @v1 2345", "one two@v1@n2345"},
		{nexas.Engine.Markup, "a @nb@nwell-known words", "a @nb@nwell-known@nwords"},
		{nexas.Engine.Markup, "あいうえお。かきくけ", "あいうえ@nお。かきく@nけ"},
		{nexas.Engine.Markup, "  unbreakableword ok", "  unbreakableword@nok"},
		{nexas.Engine.Markup, "@rone two three four five six", "@rone two three four five six"},
		{danganronpa.Engine.Markup, "<CLT 3>Bonjour<CLT> toi !\n", "<CLT 3>Bonjour<CLT>\ntoi !\n"},
	} {
		if got := (Box{Width: 10}).Wrap(c.syntax, c.text); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func checkLaws(t *testing.T, box Box, syntax *markup.Syntax, text string) string {
	t.Helper()
	got := box.Wrap(syntax, text)
	squeeze := strings.NewReplacer("\n", "", " ", "", "\u3000", "", "\r", "").Replace
	switch before, after := syntax.Plain(text), syntax.Plain(got); {
	case box.Wrap(syntax, got) != got:
		t.Errorf("a second pass changed %q", got)
	case !slices.Equal(codes(syntax, text), codes(syntax, got)):
		t.Errorf("%q has other codes than %q", got, text)
	case squeeze(before) != squeeze(after) || strings.Count(after, "\n") < strings.Count(before, "\n"):
		t.Errorf("%q lost part of %q", got, text)
	case got != text && slices.Max(box.Widths(syntax, text)) <= box.Width:
		t.Errorf("%q fitted already", text)
	}
	return got
}

func TestWrapLaws(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"a", "word", "été,", "да!", "12", "-3", "「字」", "。", "", "@n", "\n", "@v100153", "@hA_1", "@r字 a@b c@", "<CLT 3>", "<CLT>", "%CTRL_A%", "@", "@r", "\"", "\u0301", "\u3000"}
	for range 5000 {
		var loose, spaced string
		for range random.IntN(30) {
			loose += words[random.IntN(len(words))] + " "[:random.IntN(2)]
			spaced += words[random.IntN(7)] + " "
		}

		box, syntax := Box{Width: 8 + random.IntN(20)}, engines[random.IntN(3)]
		checkLaws(t, box, syntax, loose)
		if got := checkLaws(t, box, syntax, spaced); slices.Max(box.Widths(syntax, got)) > box.Width {
			t.Fatalf("%q is wider than %d", got, box.Width)
		}
	}
}

func TestShortcutAgreesWithSegmenter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	others := []rune("    .,!?\"«(-1字a\u200b")
	for letter := rune(0); letter < 0x500; letter++ {
		for range 30 {
			l := &line{}
			for range 8 {
				l.runes = append(l.runes, []rune{letter, others[random.IntN(len(others))]}[random.IntN(2)])
			}

			for i := 1; i < len(l.runes); i++ {
				if may, sure := plainBreak(l.runes, i); sure && may != l.unicodeBreak(i) {
					t.Fatalf("%q at %d: got %v", string(l.runes), i, may)
				}
			}
		}
	}
}

func FuzzWrap(f *testing.F) {
	f.Add("@v1 one two@n@r字@じ@ <CLT 3>three-four\n", uint8(5))
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		for _, syntax := range engines {
			if box := (Box{Width: int(width)}); utf8.ValidString(text) {
				checkLaws(t, box, syntax, text)
			} else {
				box.Wrap(syntax, text)
			}
		}
	})
}
