package listing_test

import (
	"math/rand/v2"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine/all"
	"github.com/vnkit/vnkit/internal/test/testkit"
	"github.com/vnkit/vnkit/internal/tool/listing"
)

func TestForceSource(t *testing.T) {
	text, want := sourceFixture(t, "forcebin.vnasm"), testkit.Hex(sourceFixture(t, "forcebin.hex"))
	got, err := listing.Assemble("x", text, nil)
	testkit.Must(t, err)
	wantEqual(t, got, want)

	pinned := profile(t, "extends = \"baldr-force\"\n[jumps.opcodes]\n0x05 = \"relative-end\"\n0x06 = \"absolute\"\n")
	wantEqual(t, structure(t, parse(t, want), pinned), text)
	testkit.WantText(t, structure(t, parse(t, want), all.Profile("baldr-force")), "jumps are not known", "op05 14")

	grown := assemble[*forcebin.Script](t, edit(t, text, `"a"`, `"abc"`), nil)
	wantEqual(t, grown.Code[0].Operand, 16)

	_, err = listing.Assemble("x", edit(t, text, "back op06, absolute", "while (1)"), nil)
	testkit.WantError(t, err, "x:7:5: besides instructions")
	_, err = listing.Assemble("x", edit(t, text, "absolute", "far"), nil)
	testkit.WantError(t, err, "x:7:16: say how this jump counts")
}

func TestTangledForceJumpsHaveSource(t *testing.T) {
	pinned := profile(t, "extends = \"baldr-force\"\n[jumps]\ntable = \"instruction\"\n[jumps.opcodes]\n0x05 = \"instruction\"\n")
	for seed := range uint64(300) {
		const length = 12
		random := rand.New(rand.NewPCG(seed, 0))
		s := &forcebin.Script{Table: []int32{random.Int32N(length + 1)}}
		for range length {
			kinds := []forcebin.Instruction{
				{Op: 5, Operand: random.Int32N(length + 1)},
				forcebin.PushInt(1),
				{Op: forcebin.OpCall, Operand: 1},
				{Op: forcebin.OpEndCall, Operand: -1},
			}
			s.Code = append(s.Code, kinds[random.IntN(len(kinds))])
		}
		structure(t, s, pinned)
	}
}
