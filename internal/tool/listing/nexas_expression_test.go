package listing_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

const codeHeader = "vnasm 1 nexasbin\n.game baldr-sky-divex\n.code\n"

// relisted assembles code, and returns it as disasm writes it.
func relisted(t *testing.T, code string) string {
	t.Helper()
	s := assemble[*nexasbin.Script](t, codeHeader+strings.ReplaceAll(code, ";", "\n"), nil)
	_, text, _ := strings.Cut(disassemble(t, s, all.Profile("baldr-sky-divex")), ".code\n")
	return strings.NewReplacer("\n    ", ";", "\n", ";").Replace(strings.TrimSpace(text))
}

func TestExpressionsFold(t *testing.T) {
	text := disassemble(t, parse(t, fixtureBytes(t, "nexasbin-expressions")), all.Profile("baldr-sky-divex"))
	wantEqual(t, text, fixture(t, "nexasbin-expressions"))
	for code, want := range map[string]string{
		"val 1;push 0;val -1;pop 1;mul 0;arg 0;call fn01, 1": "fn01(-(1))",
		"fn01(1 -1)":                     "fn01(1, -1)",
		"fn01(((1)+2)+(3+4))":            "fn01(1 + 2 + (3 + 4))",
		"fn01(2 * -1 * 3, 1 - -(2 % 3))": "fn01(-(2) * 3, 1 - -(2 % 3))",
		`fn01(fn02() + "a")`:             `fn01(fn02() + "a")`,
	} {
		wantEqual(t, relisted(t, code), want)
	}
}

func TestOtherCodeStaysPlain(t *testing.T) {
	for _, code := range []string{
		"val 1;push 0;L1:;val 2;pop 1;add 0;arg 0;call fn01, 1;jump L1",
		"val 1;push 0;val 2;pop 0;add 0;arg 0;call fn01, 1",
		"fn02(1);arg 1;call fn01, 1",
	} {
		wantEqual(t, relisted(t, code), code)
	}
}

func TestExpressionNesting(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("fn01(", depth) + strings.Repeat(")", depth) }
	wantEqual(t, relisted(t, nested(64)), nested(64))
	wantEqual(t, relisted(t, nested(64)+";arg 0;call fn01, 1"), nested(64)+";arg 0;call fn01, 1")
	_, err := listing.Assemble("x", codeHeader+nested(65), nil)
	testkit.WantError(t, err, "x:4:321:", "limit of 64")
}

func TestExpressionRefusals(t *testing.T) {
	for args, want := range map[string]string{
		"1 + 2 * 3": "add brackets", "1 + var0 -1": "a comma or an operator", "(1 -1)": "hold one value",
		"1, - 2": "-(var0)", "-var0": "-(var0)", "1 +": "missing after", "1 +, 2": "missing after", "-()": "missing after",
		`"a" + 1`: "only be joined", `-("a")`: "only be joined", "(1": "not closed",
	} {
		_, err := listing.Assemble("x", codeHeader+"fn01("+args+")", nil)
		testkit.WantError(t, err, "x:4:", want)
	}
}

func TestRearrangedExpressionsSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		s := parse(t, fixtureBytes(t, "nexasbin-expressions")).(*nexasbin.Script)
		code := s.Main.Code
		for range 1 + random.IntN(3) {
			code[random.IntN(len(code))] = code[random.IntN(len(code))]
		}
		s.Main.Code = append(code, nexasbin.Instruction{Op: 0x3F, Operand: random.Int32N(2 * int32(len(code)))})
		disassemble(t, s, all.Profile("baldr-sky-divex"))
	}
}
