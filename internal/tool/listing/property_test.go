package listing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/all"
)

func TestDamagedFilesSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtures {
		original, parsed := fixtureBytes(t, name), 0
		for range 400 {
			data := append(slices.Clone(original), make([]byte, random.IntN(8)/6*random.IntN(6))...)
			for range 1 + random.IntN(3) {
				data[random.IntN(len(data))] = byte(random.IntN(256) >> random.IntN(8))
			}
			if survives(t, data) {
				parsed++
			}
		}

		if parsed < 40 {
			t.Errorf("%s: only %d variants parsed", name, parsed)
		}
	}
}

func randomUnit(random *rand.Rand) (u nexasbin.Unit) {
	for range 1 + random.IntN(6) {
		u.Constants = append(u.Constants, []string{"", "a", "b", "\x82\xA0", "\x81"}[random.IntN(5)])
	}

	for range 1 + random.IntN(20) {
		n := random.Int32N(int32(len(u.Constants)))
		u.Code = append(u.Code, [][]nexasbin.Instruction{
			{{Operand: n}, {Op: 5, Operand: 1}},
			{{Operand: n}, {Op: 5}},
			{{Op: 7, Operand: n<<16 | 0x60}},
			{{Op: 0x41}},
		}[random.IntN(4)]...)
	}

	for i, in := range u.Code {
		if in.Op == 0x41 {
			u.Code[i].Operand = random.Int32N(int32(len(u.Code)))
		}
	}
	return u
}

// meaning describes code with no indexes, leaving out the calls of function 1.
func meaning(u nexasbin.Unit) (steps []string) {
	var kept []nexasbin.Instruction
	places := make([]int, len(u.Code)+1)
	for i := 0; i < len(u.Code); i++ {
		if i+2 < len(u.Code) && u.Code[i+2].Operand == 1<<16|1 {
			places[i+1], places[i+2], places[i+3] = len(kept), len(kept), len(kept)
			i += 2
			continue
		}
		kept = append(kept, u.Code[i])
		places[i+1] = len(kept)
	}

	for i, in := range kept {
		switch {
		case in.Op == 0x41:
			steps = append(steps, fmt.Sprint("to ", places[in.Operand+1]))
		case in.Op == 0 && kept[i+1].Operand == 1:
			steps = append(steps, u.Constants[in.Operand])
		default:
			steps = append(steps, fmt.Sprint(in))
		}
	}
	return steps
}

func TestInsertionsKeepJumpsAndStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		s := &nexasbin.Script{Layout: nexasbin.Standard, Main: randomUnit(random)}
		header, code, _ := strings.Cut(disassemble(t, s, all.Profile("baldr-heart")), ".code\n")
		lines := strings.Split(code, "\n")
		at := random.IntN(len(lines))
		for strings.HasPrefix(lines[at], "    arg") {
			at--
		}

		lines = slices.Insert(lines, at, `fn01("new")`)
		got := assemble[*nexasbin.Script](t, header+".code\n"+strings.Join(lines, "\n"), nil)
		wantEqual(t, len(got.Main.Code), len(s.Main.Code)+3)
		wantEqual(t, meaning(got.Main), meaning(s.Main))
	}
}

func TestNeXASVariantsSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		s := &nexasbin.Script{Layout: []nexasbin.Layout{nexasbin.Standard, nexasbin.Global, nexasbin.Early}[random.IntN(3)], Sized: random.IntN(2) == 0, Main: randomUnit(random)}
		if random.IntN(2) == 0 {
			s.Version, s.VersionData = "VER-1.00", []int32{0}
		}
		if s.Layout == nexasbin.Standard {
			s.Main.Startup, s.Main.Banks = randomUnit(random).Code, []nexasbin.Bank{{Number: 3}}
			s.Functions = []nexasbin.Function{{ID: 9, Unit: randomUnit(random)}}
		}

		data, err := s.MarshalBinary()
		if err != nil || !survives(t, data) {
			t.Fatalf("%+v does not parse: %v", s, err)
		}
	}
}
