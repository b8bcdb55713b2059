package lin

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vnkit/vnkit/format"
	ft "github.com/vnkit/vnkit/format/internal/formattest"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

const a, b = "\xFF\xFEa\x00\x00\x00", "\xFF\xFEb\x00\x00\x00"

var (
	code = testkit.Hex("7000 0000 701a 0000")
	ab   = []String{{Text: "a\x00"}, {Text: "b\x00"}}
)

// withTable builds a script whose header is right.
func withTable(parts ...any) []byte {
	table := ft.Bytes(parts...)
	return ft.Bytes(2, 16, 24, 24+len(table), code, table)
}

func text(strings []String, quirks Quirks) Script {
	return Script{Code: code, HasTable: true, Strings: strings, Quirks: quirks}
}

func rawTable(strings []String, parts ...any) example {
	return example{withTable(parts...), text(strings, Quirks{RawTable: ft.Bytes(parts...)})}
}

type example struct {
	data []byte
	want Script
}

var handBuilt = map[string]example{
	"no text":              {ft.Bytes(1, 12, 20, code), Script{Code: code}},
	"no text, wrong size":  {ft.Bytes(1, 12, 24, code), Script{Code: code, Quirks: Quirks{SizeError: 4}}},
	"no text, stray table": {ft.Bytes(1, 12, 20, code, 0, 8), Script{Code: code, Tail: ft.Bytes(0, 8)}},
	"empty table":          {withTable(0, 8), text(nil, Quirks{})},
	"text":                 {withTable(2, 16, 22, 28, a, b), text(ab, Quirks{})},
	"padded":               {withTable(1, 12, 18, a, "\x00\x00"), Script{Code: code, HasTable: true, Strings: ab[:1], Tail: []byte{0, 0}}},
	"unpadded code":        {ft.Bytes(2, 16, 22, 40, code[:6], 1, 12, 18, a), Script{Code: code[:6], HasTable: true, Strings: ab[:1]}},
	"wrong size":           {ft.Bytes(2, 16, 24, 99, code, 1, 12, 18, a), text(ab[:1], Quirks{SizeError: 57})},
	"zero last offset":     {withTable(2, 16, 22, 0, a, b), text(ab, Quirks{EndError: -28})},
	"no last offset":       {withTable(2, 12, 18, a, b), text(ab, Quirks{NoEnd: true})},
	"slack and no mark":    {withTable(2, 16, 24, 28, a, "xx", b[2:]), text([]String{{Text: "a\x00", Slack: "xx"}, {Text: "b\x00", Unmarked: true}}, Quirks{})},
	"out of order":         rawTable(ab, 2, 22, 16, 28, b, a),
	"shared string":        rawTable([]String{ab[0], ab[0]}, 2, 16, 16, 22, a),
	"no terminator":        rawTable(ab[:1], 1, 12, 16, a[:4]),
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func parse(t *testing.T, data []byte) *Script {
	t.Helper()
	s, err := Parse(data)
	testkit.Must(t, err)
	return s
}

// wantStringsToGrow lengthens every string, and reads them back.
func wantStringsToGrow(t *testing.T, s *Script) {
	t.Helper()
	for i := range s.Strings {
		s.Strings[i].Text += "!\x00"
	}
	again := parse(t, ft.Marshal(t, s))
	wantEqual(t, again.Strings, s.Strings)
	ft.WantBytes(t, again.Code, s.Code)
}

func TestHandBuilt(t *testing.T) {
	for name, c := range handBuilt {
		t.Run(name, func(t *testing.T) {
			s := parse(t, c.data)
			wantEqual(t, *s, c.want)
			wantEqual(t, s.Info().Variant == "no text", len(c.want.Strings) == 0)
			ft.WantBytes(t, ft.Marshal(t, s), c.data)
			wantStringsToGrow(t, s)
		})
	}
}

func TestRefusedFiles(t *testing.T) {
	for _, data := range [][]byte{
		nil, ft.Bytes(3, 20, 0, 0, 0, code), ft.Bytes(2, 12, 20, code),
		ft.PAK(16, false, "one", "two"), ft.PAK(16, false, "plain", "two"), ft.PAK(4, true, a, b),
	} {
		ft.WantKind(t, ft.ScriptLaws(t, Parse, data), format.ErrUnrecognized)
	}

	ft.WantKind(t, ft.ScriptLaws(t, Parse, withTable(-1<<31, 0, 0)), format.ErrCorrupt, "does not fit")
	ft.WantKind(t, ft.ScriptLaws(t, Parse, withTable(1, 4, 18, a)), format.ErrCorrupt, "string 0")
	ft.WantKind(t, ft.ScriptLaws(t, Parse, ft.Bytes(1, 12, 20, code[:4])), format.ErrCorrupt, "cut short")
	whole := handBuilt["text"].data
	for n := 17; n < len(whole); n++ {
		ft.WantKind(t, ft.ScriptLaws(t, Parse, whole[:n]), format.ErrCorrupt, "cut short")
	}

	const count = 1000 // all are the same long string
	overlapping := withTable(count, bytes.Repeat(ft.Bytes(4+4*count), count), strings.Repeat("x", 1<<16), 0)
	ft.WantKind(t, ft.ScriptLaws(t, Parse, overlapping), format.ErrUnsupported, "limit")
}

func TestRefusedScripts(t *testing.T) {
	for _, s := range []Script{{}, {Code: code, Strings: ab}, text([]String{{Text: "a"}}, Quirks{}), text([]String{{Text: "\x00\x00"}}, Quirks{})} {
		_, err := s.MarshalBinary()
		ft.WantKind(t, err, format.ErrUnsupported)
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		game       Game
		code, want string
	}{
		{DR1, "7002 0070 7021 70 701a 0000", "02:0070 21:70 1a: |0000"},
		{DR1, "7035 01020304 06 70707070 07 01020304 703c", "35:0102030406707070700701020304 3c: |"},
		{DR2, "7047 0102030405 07 0102030405 704d", "47:0102030405070102030405 4d: |"},
		{DR2, "701d 701d 01 701a", "1d: 1d:01 1a: |"},
		{DR1, "703a 703b 701a", "3a: 3b: 1a: |"},
		{DR2, "703b 0001 704c", "3b:0001 4c: |"},
		{DR1, "703a 70ee 01 701a", "3a: |70ee01701a"},
		{DR1, "703a 7021 0102 701a", "3a: |70210102701a"},
		{DR1, "703a 7035 01020304 06 01", "3a: |7035010203040601"},
	} {
		list, rest := Decode(testkit.Hex(c.code), c.game)
		var got []byte
		for _, in := range list {
			got = fmt.Appendf(got, "%02x:%x ", in.Op, in.Args)
		}
		wantEqual(t, fmt.Sprintf("%s|%x", got, rest), c.want)
	}
}

func TestRandomScriptsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		game, list := Game(1+round%2), []Instruction{{OpCount, []byte{0, 0}}}
		s := &Script{HasTable: true, Quirks: Quirks{SizeError: random.Int32N(9) - 4}}
		for range random.IntN(40) {
			op := byte(random.IntN(0x50))
			if n, known := lengths[game][op]; known && n >= 0 {
				list = append(list, Instruction{op, bytes.Repeat([]byte{marker * byte(random.IntN(2))}, n)})
			} else {
				s.Strings = append(s.Strings, String{Text: strings.Repeat("x\x00\x00\x30", random.IntN(4)), Unmarked: op%5 == 0})
			}
		}

		s.Code, s.Quirks.NoEnd = Encode(list), round%3 == 0
		again := parse(t, ft.Marshal(t, s))
		wantEqual(t, again, s)
		decoded, _ := Decode(again.Code, game)
		wantEqual(t, decoded, list)
	}
}

func TestCorpus(t *testing.T) {
	for folder, game := range map[string]Game{"dr1": DR1, "dr2": DR2, "dr2-psp": DR2} {
		files := testkit.CorpusFiles(t, folder, ".lin")
		if len(files) == 0 {
			t.Errorf("%s has no scripts", folder)
		}

		for _, file := range files {
			data := testkit.ReadFile(t, file)
			s := parse(t, data)
			ft.WantBytes(t, ft.Marshal(t, s), data)
			list, rest := Decode(s.Code, game)
			if len(bytes.Trim(rest, "\x00")) > 0 || list[0].Op != OpCount || list[len(list)-1].Op != OpEnd {
				t.Errorf("%s: %d instructions, and then %.20x", file, len(list), rest)
			}
			wantStringsToGrow(t, s)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range handBuilt {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { ft.ScriptLaws(t, Parse, data) })
}

func FuzzDecode(f *testing.F) {
	f.Add(testkit.Hex("701d 7035 01020304 06 01020304 7046 01020304 701a"))
	f.Fuzz(func(t *testing.T, code []byte) {
		for game := range lengths {
			list, rest := Decode(code, game)
			ft.WantBytes(t, append(Encode(list), rest...), code)
		}
	})
}
