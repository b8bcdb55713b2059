package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/catalog"
	"github.com/vnkit/vnkit/internal/demo/sample"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// jumpingScript follows each line with opcode 0x1F, which holds its own offset.
func jumpingScript(first string, lines int) []byte {
	var code []forcebin.Instruction
	offset := 0
	for i := range lines {
		text := first
		if i > 0 {
			text = "Line" + strings.Repeat("!", i)
		}
		offset += 31 + len(text)
		code = append(slices.Concat(code, sample.ForceText(text, 19)), forcebin.Instruction{Op: 0x1F, Operand: int32(offset)})
		offset += 6
	}
	return sample.ForceScript(code)
}

const longGreeting = "Good morning, everyone"

func greeted(t *testing.T, path, target string) []catalog.Row {
	return translated(t, export(t, path), map[string]string{"Hi": target})
}

// refusedGrowth returns the messages of an import that must write nothing.
func refusedGrowth(t *testing.T, path, target string, flags ...string) string {
	t.Helper()
	out := temp(t, "out")
	defer wantAbsent(t, out)
	return fails(t, append([]string{"text", "import", path, catalogOf(t, "c.po", greeted(t, path, target)), "-o", out}, flags...)...)
}

func TestGrowRelocatesJumpsInAnArchive(t *testing.T) {
	t.Parallel()
	path := tempFile(t, "Script.pac", sample.PAC("baldr-force", sample.Files{"a.bin": jumpingScript("Hi", 30)}))
	testkit.WantText(t, run(t, "analyze", path).stdout, "text can grow", `opcodes.0x1F = "absolute"`, "not checked against the real game", "old saves")
	testkit.WantText(t, refusedGrowth(t, path, longGreeting), "add --grow")
	testkit.WantText(t, refusedGrowth(t, path, strings.Repeat("a", 4000), "--grow"), "1 byte too long")

	out := temp(t, "Script.pac")
	messages := run(t, "text", "import", path, catalogOf(t, "c.po", greeted(t, path, longGreeting)), "-o", out, "--grow").stderr
	testkit.WantText(t, messages, "opcode 0x1F (absolute)", "not checked against the real game")
	wantEqual(t, run(t, "cat", out, "a.bin").stdout, string(jumpingScript(longGreeting, 30)))

	overruling := tempFile(t, "p.toml", "extends = 'baldr-force'\njumps.opcodes.0x1F = 'none'")
	messages = run(t, "text", "import", path, catalogOf(t, "c.po", greeted(t, path, longGreeting)), "-o", out, "--grow", "--game", overruling).stderr
	testkit.WantText(t, messages, "opcode 0x1F is not relocated")
}

func TestThinEvidenceIsRefusedUntilPinned(t *testing.T) {
	t.Parallel()
	path := tempFile(t, "a.bin", jumpingScript("Hi", 3))
	testkit.WantText(t, refusedGrowth(t, path, longGreeting, "--grow"), "opcode 0x1F (thin)", "a.bin: 1 string cannot grow")
	wantEqual(t, len(testkit.ReadFile(t, imported(t, path, greeted(t, path, "Y"), "--grow"))), len(jumpingScript("Hi", 3)))

	report := decode[struct {
		CanGrow bool `json:"can_grow"`
		Profile string
	}](t, run(t, "analyze", path, "--json").stdout)
	wantEqual(t, report.CanGrow, false)
	testkit.WantText(t, refusedGrowth(t, path, longGreeting, "--grow", "--game", tempFile(t, "p.toml", report.Profile)), "(thin)")

	pinned := strings.Replace(report.Profile, "# opcodes.0x1F", "opcodes.0x1F", 1)
	out := imported(t, path, greeted(t, path, longGreeting), "--grow", "--game", tempFile(t, "p.toml", pinned))
	wantEqual(t, testkit.ReadFile(t, out), jumpingScript(longGreeting, 3))

	wrong := tempFile(t, "p.toml", strings.Replace(pinned, `= "absolute"`, `= "relative"`, 1))
	testkit.WantText(t, refusedGrowth(t, path, longGreeting, "--grow", "--game", wrong), "names no instruction")
	testkit.WantText(t, run(t, "analyze", path, "--game", wrong).stdout, "contradicted")
}

func TestGrowRefusesExtraBytesAndFailedWalks(t *testing.T) {
	t.Parallel()
	patched := tempFile(t, "a.bin", append(jumpingScript("Hi", 30), "BFET"...))
	testkit.WantText(t, refusedGrowth(t, patched, longGreeting, "--grow"), "a.bin", "extra bytes")

	odd := sample.ForceScript(sample.ForceText("Odd", 19), []forcebin.Instruction{{Raw: true, Data: "\x01"}})
	dir := folder(t, sample.Files{"a.bin": jumpingScript("Hi", 30), "b.bin": odd})
	testkit.WantText(t, refusedGrowth(t, dir, longGreeting, "--grow"), "b.bin", "cannot be walked")
	testkit.WantText(t, fails(t, "analyze", folder(t, sample.NeXAS())), "no Baldr Force script")
}
