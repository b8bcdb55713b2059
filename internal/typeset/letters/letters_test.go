package letters

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

func needs(text, kept string) Needs {
	n := Needs{Counts: map[rune]int{}, Kept: map[rune]bool{}, Drawable: func(rune) bool { return true }}
	for _, c := range text {
		n.Counts[c]++
	}
	for _, c := range kept {
		n.Kept[c] = true
	}
	return n
}

func span(first rune, n int) string {
	var out strings.Builder
	for i := range rune(n) {
		out.WriteRune(first + i)
	}
	return out.String()
}

func encode(t *testing.T, p *Plan, text string) string {
	t.Helper()
	raw, err := p.Charset().Encode(text)
	testkit.Must(t, err)
	return raw
}

func TestCodesAreSafeDistinctAndStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(first rune, among, n int) (text string) {
		for range n {
			text += string(first + rune(random.IntN(among)))
		}
		return text
	}

	game := some(0x4E00, 0x5000, 6000) + "ｱｲｳ"
	var table Table
	var text string
	for round := range 4 {
		text += some(0x4E00, 0x5000, 700) + some(0x1EA0, 90, 25)
		p := Give(table, charset.ShiftJIS, needs(text, game))

		for code, letter := range table {
			if p.Table[code] != letter {
				t.Fatalf("round %d: %X changed", round, code)
			}
		}
		for _, letter := range p.Added {
			code := encode(t, p, string(letter))
			if strings.ContainsRune(game+text, original(code)) || strings.ContainsAny(code[1:], "@[\\]^_`{|}~") {
				t.Errorf("round %d: %c got %X", round, letter, code)
			}
		}

		// Later rounds use kanji whose codes the earlier ones gave away.
		owners := map[string]rune{}
		for _, c := range text {
			code := encode(t, p, string(c))
			if owner := owners[code]; owner != 0 && owner != c || p.Table[code] != 0 && p.Table[code] != c {
				t.Fatalf("round %d: %c does not have %X to itself", round, c, code)
			}
			owners[code] = c
		}

		var err error
		table, err = Parse("t", string(p.Table.Bytes()))
		if err != nil || !maps.Equal(table, p.Table) {
			t.Fatalf("round %d: the file gives another table: %v", round, err)
		}
	}
}

func TestCommonestNarrowLettersGetOneByte(t *testing.T) {
	russian := span('А', 64) + "Ёё"
	p := Give(nil, charset.ShiftJIS, needs(russian+span('А', 61)+"ё们", "ｱ"))

	if string(p.Spaced) != "Ёэюя" || len(encode(t, p, "Жё")) != 2 || encode(t, p, "я") != standard('я') {
		t.Errorf("spaced: %q", string(p.Spaced))
	}
	if code := encode(t, p, "们"); code < "\x98\x9F" || code[1] < 0x80 {
		t.Errorf("%X is no rare kanji with a high second byte", code)
	}
}

func TestForecastHasTheSizesOfThePlan(t *testing.T) {
	before := Give(nil, charset.ShiftJIS, needs("", ""))
	after := Give(nil, charset.ShiftJIS, needs("éЖ们亜…髙", ""))
	for _, c := range "aéЖ们亜…髙\u200B" {
		if before.Forecast().Size(c) != after.Charset().Size(c) {
			t.Errorf("%q was foreseen at %d bytes", c, before.Forecast().Size(c))
		}
	}

	_, err := before.Charset().Encode("é们")
	testkit.WantError(t, err, `"é"`, `"们"`)
}

func TestCodesSetByHandStay(t *testing.T) {
	base := charset.ShiftJIS.WithCodes(map[rune]string{'é': "\xA1", 'ü': "\x88\x9F"})
	p := Give(Table{"\xA2": 0}, base, needs("éü亜"+span(0x100, 70), ""))

	if encode(t, p, "éü") != "\xA1\x88\x9F" || encode(t, p, "亜") == "\x88\x9F" || p.Table["\xA1"] != 0 || p.Table["\xA2"] != 0 {
		t.Errorf("the table is %s", p.Table.Bytes())
	}
	if p.Glyphs()[0]['é'] != "\xA1" {
		t.Error("é is not drawn at its code")
	}
	if got := Give(Table{"\xA1": 'à'}, base, needs("", "")).Overruled(); string(got) != "à" {
		t.Errorf("overruled: %q", string(got))
	}
}

// Of the 6,355 kanji, 370 have an ASCII sign as their second byte.
func TestRunningOut(t *testing.T) {
	p := Give(nil, charset.ShiftJIS, needs(span(0xAC00, 7000), ""))
	if len(p.Added) != 5985 || len(p.Added)+len(p.Homeless) != 7000 {
		t.Errorf("%d got a code, and %d none", len(p.Added), len(p.Homeless))
	}
}

func TestTwoPeopleMerge(t *testing.T) {
	start := Give(nil, charset.ShiftJIS, needs(span(0xAC00, 300), "")).Table
	ours := Give(start, charset.ShiftJIS, needs("éà们这", ""))
	theirs := Give(start, charset.ShiftJIS, needs("ççé这说", ""))

	merged, err := Parse("t", string(theirs.Table.Bytes())+string(ours.Table.Bytes()))
	if err != nil || len(merged) != len(start)+6 {
		t.Errorf("%d lines: %v", len(merged), err)
	}

	twice, err := Parse("t", "989F=é\r\n\rA2=\ra1 = é\r\n")
	testkit.Must(t, err)
	p := Give(twice, charset.ShiftJIS, needs("é", ""))
	if want := []map[rune]string{{'é': "\xA1"}, {'é': "\x98\x9F"}}; encode(t, p, "é") != "\xA1" || !reflect.DeepEqual(p.Glyphs(), want) {
		t.Errorf("glyphs: %q", p.Glyphs())
	}

	_, err = Parse("t", "A1=é\nA1=à\n=======\n995C=ü\nA2=a\n")
	testkit.WantError(t, err, `t:2: A1 stands for "à"`, "at line 1", "t:3: a merge left", "t:4: 995C", `t:5: "a"`)
}

func FuzzParse(f *testing.F) {
	f.Add("A1=é\n989F=\nE080=们\n")
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Parse("t", text)
		if err != nil {
			return
		}
		if again, err := Parse("t", string(table.Bytes())); err != nil || !maps.Equal(table, again) {
			t.Errorf("%q does not read back: %v", table.Bytes(), err)
		}
	})
}
