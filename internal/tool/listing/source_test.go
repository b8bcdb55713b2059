package listing_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/base/limits"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/engine/vnasm"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

const divexHeader = "vnasm 2 nexasbin\n.game baldr-sky-divex\n"

var version2 = &listing.Folder{Dir: filepath.Join("testdata", "v2"), Name: "v2"}

func sourceFixture(t testing.TB, name string) string {
	return string(testkit.ReadFile(t, version2.Dir, name))
}

// structure also proves the round trip, and that it took no plain listing to make it.
func structure(t testing.TB, model format.Script, profile *engine.Profile) string {
	t.Helper()
	text, err := listing.Structure(scriptOf(model, profile))
	testkit.Must(t, err)
	if strings.HasPrefix(string(text), vnasm.Unstructured) {
		t.Fatalf("this has no structured source:\n%s", text)
	}
	return string(text)
}

func compile(t testing.TB, body string) *nexasbin.Script {
	t.Helper()
	return assemble[*nexasbin.Script](t, divexHeader+body, nil)
}

// The expected bytes come from the same script, written by hand as a version 1 listing.
func TestVersion2(t *testing.T) {
	text, want := sourceFixture(t, "nexasbin.vnasm"), testkit.Hex(sourceFixture(t, "nexasbin.hex"))
	for _, saved := range []string{
		text,
		"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		strings.ReplaceAll(text, "    ", "\t"),
		edit(t, text, ".game ", ".game gone-"),
		edit(t, text, "route == -1 && !i", "route==-1&&!i", "for (i = 0; i < 3; i++) {", "for(i=0;i<3;i++){", "while (1)", "while 1", "[1] = 5", "[1] = 5; # five"),
	} {
		got, err := version2.Assemble("x", "x", saved, nil)
		testkit.Must(t, err)
		wantEqual(t, got, want)
	}
}

func TestSourceReadsAsItWasWritten(t *testing.T) {
	p := profile(t, "extends = \"baldr-sky-divex\"\n[calls]\n0x8001 = { name = \"greet\" }\n[variables]\nvar9 = \"route\"\n")
	got := structure(t, parse(t, testkit.Hex(sourceFixture(t, "nexasbin.hex"))), p)

	_, main, _ := strings.Cut(sourceFixture(t, "nexasbin.vnasm"), "fn8004\n")
	testkit.WantText(t, got, main, "function greet(face, name: string) {\n    message(fn8002(face), 0, name, \"Hi\")\n}", "return n * 2")
}

func TestVersion1ListingsAreVersion2Too(t *testing.T) {
	for _, name := range fixtures {
		// In version 2, a -1 in a NeXAS call is what the games' compiler writes for it.
		if strings.HasPrefix(name, "nexasbin") {
			continue
		}

		got, err := listing.Assemble(name, edit(t, fixture(t, name), "vnasm 1", "vnasm 2"), nil)
		testkit.Must(t, err)
		wantEqual(t, got, fixtureBytes(t, name))
	}
}

func TestStatementsKeepTheirSpelling(t *testing.T) {
	for _, body := range []string{
		"fn01(1 - (2 - 3), 1 - 2 - 3, (1 + 2) * 3, (1 | 2) & 3, (1 + 2) << 3, 1 || (2 && 3), -(-var0), ~(1 + 2), 1 - -1)",
		`fn01(string(fn02()), string(fn02()) + fn03(), "a" + fn02(), str0 == "a", str1[var0], to_string(5))`,
		"str0[1] += \"a\"\nvar0[var1] <<= 2\nvar0--\n--var0\nlet var0 *= 2",
		"fn01(1, fn02(), fn03())  @:7:0:9",
		"function fn8000() {\n    return \"a\"\n}",
		"if (var0) {\n} else {\n    fn01()\n    if (var1) {\n    }\n}",
		"for (; var0; var0 -= 1) {\n    if (var1) {\n        continue\n    }\n}",
		"switch (var0) {\ndefault:\n    fn01()\ncase 1:\n    break\ncase 2:\n    fn02()\n}",

		// What fits no pattern stays plain, in that place alone.
		"if (var0) {\n    jump L1\n}\nwhile (var1) {\nL1:\n    fn01()\n}",
		"L1:\nfn01()\neval var0 < 3\njump_nonzero L1\nfn02()",
		"int if.1, a, a.2, suffix: \"?\"\n.var_name \"1st\"  # var3\nif.1 = a + a.2 + var3",
	} {
		testkit.WantText(t, structure(t, compile(t, body), all.Profile("baldr-sky-divex")), "\n"+body+"\n")
	}
}

func marksAround(code []nexasbin.Instruction) map[int32][2]int32 {
	marks := map[int32][2]int32{}
	for at, in := range code {
		if in.Op == 0x07 {
			marks[in.Operand] = [2]int32{code[at-1].Operand, code[at+1].Operand}
		}
	}
	return marks
}

func TestEditsKeepReadMarks(t *testing.T) {
	text := structure(t, compile(t, ".marks 0\nfn01()\nfn02()\nfn03()\nfn04()"), all.Profile("baldr-sky-divex"))
	text = edit(t, text, "fn01", "fn10()\nif (var0) {\nfn11()\n}\nfn01", "fn02()  @2\n", "", "fn04()  @6\n", "fn12()\n")

	// Not even the numbers of the lines that are gone are given out again.
	got := marksAround(assemble[*nexasbin.Script](t, text, nil).Main.Code)
	wantEqual(t, got, map[int32][2]int32{1: {0, 1}, 3: {4, 5}, 0x10: {8, 9}, 0x11: {10, 11}, 0x12: {12, 13}})
}

func TestFunctionsMayStandInAnyOrder(t *testing.T) {
	const first, second = "function fn8001() {\nfn01()\n}\n", "function fn8002() {\n}\n"
	wantEqual(t, compile(t, second+"fn02()\n"+first+"fn03()"), compile(t, "fn02()\nfn03()\n"+first+second))
}

func TestProfileNamesVariables(t *testing.T) {
	p := profile(t, "extends = \"baldr-sky-divex\"\n[variables]\nnSel = \"answer\"\nvar7 = \"true route\"\n")
	model := compile(t, "int nSel\nnSel = var7\nfunction fn8000() {\nfn01(var7)\n}")
	text := structure(t, model, p)
	testkit.WantText(t, text, "answer = true_route", "fn01(var7)")

	// The listing needs no profile. With one, a script can use names that it has not shown yet.
	wantEqual(t, assemble[*nexasbin.Script](t, text, nil), model)
	wantEqual(t, assemble[*nexasbin.Script](t, divexHeader+"int nSel\nanswer = true_route", p).Main, model.Main)
}

func TestSourceErrors(t *testing.T) {
	deep := limits.Blocks + 1
	for body, want := range map[string]string{
		"if (var0 = 1) {\n}":                  `x:3:10: "=" is out of place; to compare, write ==`,
		"if (var0)\n{\n}":                     `x:3:1: this line must read like "if (a == 1) {"`,
		"if (var0) { fn01() }":                "x:3:11: \"{\" is out of place; a block's statements",
		"if (var0) {\n}\nelse {\n}":           "x:5:1: else stands on the line of the closing brace",
		"while (1) {\n} else {\n}":            "x:4:1: else can only follow",
		"while (1) {\n  fn01()":               "x:3:11: this block is not closed",
		"}":                                   "x:3:1: this brace closes no block",
		"fn01(1 +)":                           `x:3:9: ")" is out of place; a value is missing`,
		"fn01(1 2)":                           `x:3:8: "2" is out of place`,
		"  count = 1":                         `x:3:3: "count" is not a variable`,
		"int a\nint a":                        `x:4:5: "a" is declared already`,
		"int a = 1":                           "x:3:7: a declaration takes no value",
		"int a\nvar0 = 1":                     `x:4:1: "var0" is the variable that is declared as "a"`,
		"var0 = \"a\"":                        `x:3:6: "var0" cannot take this value`,
		"fn01(\"a\" + 1)":                     `x:3:10: "+" cannot take these values`,
		"fn01(\"é\")":                         "x:3:7: ",
		"if (\"a\") {\n}":                     "x:3:5: a number belongs here",
		"break":                               `x:3:1: "break" belongs inside a loop`,
		"case 1:":                             `x:3:1: "case" belongs straight inside a switch`,
		"switch (1) {\nfn01()\n}":             "x:3:1: a switch starts with",
		"switch (1) {\ndefault:\ndefault:\n}": "x:5:1: this switch has a default already",
		"fn01()  @x":                          `x:3:9: "x" is not a note`,
		"function fn8000() {\n}\nfunction fn8000() {\n}": `x:5:10: the function "fn8000" is defined twice`,
		"function fn01() {\n}":                           `x:3:10: "fn01" is a call of the engine`,
		"if (1) {\nfunction fn8000() {\n}\n}":            "x:4:1: a function cannot stand inside a block",
		"if (1) {\n.code\n}":                             `x:4:1: ".code" cannot stand inside a block`,
		".game nexas\nif (1) {\n}":                       `x:4:1: "if" needs the instruction jump`,
		".include \"shared.vninc\"":                      "x:3:10: no file can be included here",
		"int a[4000000], suffix: \"abcdefgh\"":           "x:3:5: the names of the variables pass the limit",

		strings.Repeat("if (1) {\n", deep):             fmt.Sprintf("x:%d:8: the blocks nest deeper", deep+2),
		"fn01" + strings.Repeat("(", 5000):             "the brackets nest deeper",
		"var0 = " + strings.Repeat("!", 5000) + "1":    "the brackets nest deeper",
		"var0 = " + strings.Repeat("1 + ", 9999) + "1": "words and signs",
	} {
		_, err := listing.Assemble("x", divexHeader+body, nil)
		testkit.WantError(t, err, want)
	}
}

func TestOneRunReportsAllOfABlock(t *testing.T) {
	_, err := listing.Assemble("x", divexHeader+"while (a) {\n  fn01(,)\n  if (1) {\n    b = 1\n  }\n}\nnope()", nil)
	var places []string
	for line := range strings.Lines(err.Error()) {
		place, _, _ := strings.Cut(line, ": ")
		places = append(places, place)
	}
	wantEqual(t, places, strings.Fields("x:3:8 x:4:8 x:6:5 x:9:1"))
}

// Code past the limits of source is written in parts, and is not refused.
func TestCodePastTheLimitsHasSource(t *testing.T) {
	const n = 200
	var nested strings.Builder
	for i := range n {
		fmt.Fprintf(&nested, "val 1\njump_zero L%d\n", i)
	}
	for i := range n {
		fmt.Fprintf(&nested, "jump L%d\nL%[1]d:\n", n-1-i)
	}

	for _, code := range []string{
		nested.String(),
		"val 1\n" + strings.Repeat("is_zero 0\n", n) + "store 0",
		"val 1\n" + strings.Repeat("push 0\nval 1\npop 1\nsub 0\n", 9000) + "store 0",
		"val 1\n" + strings.Repeat("push 0\nval -1\npop 1\nmul 0\n", n) + "store 0",
		"val 1\n" + strings.Repeat("push 0\nval -1\npop 1\nmul 0\npush 0\nval 2\npop 1\nmul 0\n", n) + "store 0",
		"call fn01, 0\n" + strings.Repeat("arg 1\ncall fn01, 1\n", n),
		"fn01(" + strings.Repeat("1, ", 9000) + "1)",
	} {
		model := assemble[*nexasbin.Script](t, "vnasm 1 nexasbin\n.game baldr-sky-divex\n.code\n"+code, nil)
		structure(t, model, all.Profile("baldr-sky-divex"))
	}

	chain := "if (var0) {\n" + strings.Repeat("} else if (var1) {\n", n) + "}\n"
	testkit.WantText(t, structure(t, compile(t, chain), all.Profile("baldr-sky-divex")), chain)
}

// conditionsOf returns the phrases by their strings.
func conditionsOf(t *testing.T, model format.Script) map[string]string {
	data, err := model.MarshalBinary()
	testkit.Must(t, err)
	s := scriptOf(model, all.Profile("baldr-sky-divex"))
	s.Text, err = s.Format.Parse(data)
	testkit.Must(t, err)

	uses := s.Text.Uses(&s.Reading)
	got := map[string]string{}
	for i, phrase := range s.Format.Conditions(&s.Reading, uses) {
		if phrase != "" {
			got[uses[i].Raw] = phrase
		}
	}
	return got
}

func TestConditions(t *testing.T) {
	model := compile(t, `int answer, n
start 1 {
fn01("top")
choice(1, "Up", 0)
choice(2, "Wait", 0)
choice(3, "Go", 0)
answer = show_menu()
if (answer == 1) {
    fn01("up")
    if (fn02("test") > n) {
        fn01("deep")
    }
} else if (answer == 2) {
    fn01("wait")
} else {
    fn01("go")
}
answer = 0
if (answer == 1) {
    while (n) {
        fn01("stale")
    }
} else {
    fn01("else")
}
choice(1, "Yes", 0)
choice(2, "No", 0)
switch (show_menu()) {
case 1:
    fn01("yes")
    break
default:
    fn01("no")
}
switch (n) {
case 4:
    fn01("four")
case 5:
    fn01("five")
    break
default:
    fn01("other")
}
}
function fn8000(a) {
    if (a) {
        fn01("inner")
    }
}`)

	wantEqual(t, conditionsOf(t, model), map[string]string{
		"up":    `after the choice "Up"`,
		"test":  `after the choice "Up"`,
		"deep":  `after the choice "Up", if fn02("test") > n`,
		"wait":  `after the choice "Wait"`,
		"go":    `after the choice "Go"`,
		"stale": "if answer == 1",
		"else":  "unless answer == 1",
		"yes":   `after the choice "Yes"`,
		"no":    `after the choice "No"`,
		"four":  "if n is 4",
		"five":  "if n is one of 4, 5",
		"other": "unless n is one of 4, 5",
		"inner": "if a",
	})
}

func FuzzSource(f *testing.F) {
	f.Add(sourceFixture(f, "nexasbin.vnasm"))
	f.Add(sourceFixture(f, "shared.vninc"))
	f.Add(sourceFixture(f, "lin.vnasm"))
	f.Add(sourceFixture(f, "forcebin.vnasm"))
	for seed := range uint64(3) {
		f.Add(dr1Header + randomScene(seed).text)
		f.Add(divexHeader + randomProgram(seed).source())
	}

	f.Fuzz(func(t *testing.T, text string) {
		data, err := version2.Assemble("x", "x", text, nil)
		if err != nil && !strings.HasPrefix(err.Error(), "x:") {
			t.Fatalf("no place in %q", err)
		}
		if len(data) < 1<<16 {
			survives(t, data)
		}
	})
}
