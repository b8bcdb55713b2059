package listing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/base/remedy"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

const pinnedJumps = `extends = "baldr-force"
[jumps]
table = "absolute"
opcodes = { 0x05 = "absolute", 0x06 = "relative", 0x1F = "instruction" }
calls.0x20.1 = "absolute"
`

// jumping has a reference of each kind, across a string of 3 bytes.
func jumping() *forcebin.Script {
	return &forcebin.Script{Table: []int32{-1, 51}, Code: slices.Concat(
		[]forcebin.Instruction{{Op: 5, Operand: 51}, {Op: 6, Operand: 45}, {Op: 0x1F, Operand: 8}},
		sample.ForceText("Hi", 2),
		forcebin.Call(0x20, forcebin.PushInt(51)),
	)}
}

func references(s *forcebin.Script) []int32 {
	return []int32{s.Table[0], s.Table[1], s.Code[0].Operand, s.Code[1].Operand, s.Code[2].Operand, s.Code[len(s.Code)-3].Operand}
}

func TestForceRelocates(t *testing.T) {
	pinned := profile(t, pinnedJumps)
	for _, route := range []struct{ disasm, asm *engine.Profile }{{pinned, nil}, {all.Profile("baldr-force"), pinned}} {
		text := disassemble(t, jumping(), route.disasm)
		line := `    text("Hi", Ayane, 0)` + "\n"
		if route.asm != nil {
			line = "@3   " + line
		}

		for replacement, want := range map[string][]int32{
			strings.Replace(line, "Hi", "Hello", 1): {-1, 54, 54, 48, 8, 54},
			line + "fn30()\n":                       {-1, 63, 63, 57, 10, 63},
			"fn30()\n" + line:                       {-1, 63, 63, 57, 10, 63},
			"":                                      {-1, 18, 18, 12, 3, 18},
		} {
			wantEqual(t, references(assemble[*forcebin.Script](t, edit(t, text, line, replacement), route.asm)), want)
		}
	}
}

func TestForceRefusesToMoveCode(t *testing.T) {
	text := disassemble(t, jumping(), all.Profile("baldr-force"))
	for _, change := range [][]string{
		{`"Hi"`, `"Hi!"`},
		{"@1 ", "op09 0\n@1 "},
		{"@1 ", "# "},
		{"@8 ", "# "},
		{"@1 ", "# ", "@3 ", "op09 0\n@3 "}, // the size is as it was
	} {
		changed := edit(t, text, change...)
		_, err := listing.Assemble("x", changed, nil)
		testkit.WantError(t, err, "moves code", string(remedy.Analyze))
		s := assemble[*forcebin.Script](t, edit(t, changed, ".jumps unknown", ".jumps none"), nil)
		wantEqual(t, s.Code[0].Operand, 51)
	}
	s := assemble[*forcebin.Script](t, edit(t, text, `"Hi", Ayane`, `"A", Tohru`), nil)
	wantEqual(t, s.Code[4:6], []forcebin.Instruction{forcebin.PushInt(0), forcebin.PushString("A\x00")})
}

func TestForceRefusesWithAProfile(t *testing.T) {
	pinned := profile(t, pinnedJumps)
	text := disassemble(t, jumping(), all.Profile("baldr-force"))
	for want, change := range map[string][]string{
		"which is gone":        {"@8 ", "# "},
		"give it a label":      {"@1 ", "op06 6\n@1 "},
		"names no instruction": {"op05 51", "op05 52", "Hi", "Hello"},
		"unpatched":            {"Hi", "Hello", ".original", ".tail \"01\"\n.original"},
		"the limit is":         {"Hi", strings.Repeat("a", 4000)},
	} {
		_, err := listing.Assemble("x", edit(t, text, change...), pinned)
		testkit.WantError(t, err, want)
	}
}
