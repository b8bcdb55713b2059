package relocate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// inThree asks for two more boxes after each text call.
func inThree(s *forcebin.Script) (repeats []Repeat) {
	for i, in := range s.Code {
		if in.Op == forcebin.OpCall+0x53 {
			text := s.Code[i-1].Text()
			repeats = append(repeats, Repeat{i - 3, i + 2, i - 1, []string{text + "2", text + "3"}})
		}
	}
	return repeats
}

// withBoxes returns the trace that a run has once each text call is repeated.
func withBoxes(trace []string) (want []string) {
	for i, step := range trace {
		want = append(want, step)
		if i > 0 && strings.HasPrefix(trace[i-1], "1107 ") { // Opcode 0x453 shows text.
			for _, box := range []string{"2]", "3]"} {
				want = append(want, strings.TrimSuffix(trace[i-1], "]")+box, step)
			}
		}
	}
	return want
}

func TestSplitGamesRunTheSameOrAreRefused(t *testing.T) {
	for _, style := range []string{"absolute", "relative", "relative-end", "instruction"} {
		for _, carrier := range []string{"operand", "argument", "stack", "table"} {
			e := machine{style: style, carrier: carrier}
			if carrier == "table" && strings.HasPrefix(style, "relative") {
				continue
			} else if carrier == "table" {
				e.carrier, e.viaTable = "operand", true
			}

			t.Run(style+" "+carrier, func(t *testing.T) {
				for seed := range uint64(*games) {
					r := rand.New(rand.NewPCG(seed, 3))
					e := e.numbered(r)
					e.checkSplit(t, e.game(r, 8, 12), false)
					e.checkSplit(t, e.game(r, 1, 3), true)
				}
			})
		}
	}
}

func (e machine) checkSplit(t *testing.T, scripts []Named, mayRefuse bool) {
	rules, err := Analyze(scripts, nil).CautiousRules()
	testkit.Must(t, err)

	for _, s := range scripts {
		split, err := rules.Grow(s.Script, nil, inThree(s.Script)...)
		if err != nil && mayRefuse {
			continue
		}
		testkit.Must(t, err)

		for seed := range uint64(4) {
			want, got := withBoxes(e.runFrom(s.Script, seed, 0, 600)), e.runFrom(split, seed, 0, 1800)
			if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
				t.Fatalf("script %s runs differently", s.Name)
			}
		}
	}
}
