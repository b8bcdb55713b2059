package typeset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vnkit/vnkit/internal/charset"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/markup"
)

var engines = []game.Engine{game.NeXAS, game.Force, game.Danganronpa}

func TestWidths(t *testing.T) {
	for _, c := range []struct {
		engine  game.Engine
		charset *charset.Charset
		text    string
		want    []int
	}{
		{game.NeXAS, charset.ShiftJIS, strings.Repeat("ж", 30), []int{60}},
		{game.NeXAS, charset.UTF8, strings.Repeat("ж", 30), []int{30}},
		{game.NeXAS, charset.ShiftJIS, "@v00010001…ｱ @n@r字@よみかた@a@n", []int{3, 3, 0}},
		{game.NeXAS, charset.ShiftJIS.WithCodes(map[rune]string{'é': "\xB1", 'è': "\x88\x9F"}), "éè", []int{3}},
		{game.Danganronpa, charset.UTF16, "<CLT 4>é…字\n%CTRL_MAP%\n<CLT>", []int{4, 2}},
	} {
		if got := (Box{Measure: Columns(c.charset)}).Widths(c.engine, c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q in %s: got %v, want %v", c.text, c.charset, got, c.want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		engine     game.Engine
		text, want string
	}{
		{game.Force, "@v100153Go to @rthe gate@a b c@ now, please", "@v100153Go to@n@rthe gate@a b c@@nnow,@nplease"},
		{game.Force, "one two @v1 2345", "one two@v1@n2345"},
		{game.NeXAS, "a @nb@nwell-known words", "a @nb@nwell-known@nwords"},
		{game.NeXAS, "あいうえお。かきくけ", "あいうえ@nお。かきく@nけ"},
		{game.NeXAS, "  unbreakableword ok", "  unbreakableword@nok"},
		{game.NeXAS, "@rone two three four five six", "@rone two three four five six"},
		{game.Danganronpa, "<CLT 3>Bonjour<CLT> toi !\n", "<CLT 3>Bonjour<CLT>\ntoi !\n"},
	} {
		if got := (Box{Width: 10}).Wrap(c.engine, c.text); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func checkLaws(t *testing.T, box Box, engine game.Engine, text string) string {
	t.Helper()
	got := box.Wrap(engine, text)
	squeeze := strings.NewReplacer("\n", "", " ", "", "\u3000", "", "\r", "").Replace
	switch before, after := markup.Plain(engine, text), markup.Plain(engine, got); {
	case box.Wrap(engine, got) != got:
		t.Errorf("%s: a second pass changed %q", engine, got)
	case !slices.Equal(codes(engine, text), codes(engine, got)):
		t.Errorf("%s: %q has other codes than %q", engine, got, text)
	case squeeze(before) != squeeze(after) || strings.Count(after, "\n") < strings.Count(before, "\n"):
		t.Errorf("%s: %q lost part of %q", engine, got, text)
	case got != text && slices.Max(box.Widths(engine, text)) <= box.Width:
		t.Errorf("%s: %q fitted already", engine, text)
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
		box, engine := Box{Width: 8 + random.IntN(20)}, engines[random.IntN(3)]
		checkLaws(t, box, engine, loose)
		if got := checkLaws(t, box, engine, spaced); slices.Max(box.Widths(engine, got)) > box.Width {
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
		for _, engine := range engines {
			if box := (Box{Width: int(width)}); utf8.ValidString(text) {
				checkLaws(t, box, engine, text)
			} else {
				box.Wrap(engine, text)
			}
		}
	})
}
