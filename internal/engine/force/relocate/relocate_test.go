package relocate

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/forcebin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

var games = flag.Int("games", 6, "how many games of each kind to generate")

func (e machine) game(r *rand.Rand, scripts, jumps int) (list []Named) {
	for i := range scripts {
		list = append(list, Named{fmt.Sprint(i), e.script(r, 150, jumps)})
	}
	return list
}

// lengthen picks about one string in every.
func lengthen(r *rand.Rand, s *forcebin.Script, every int) map[int]string {
	data := map[int]string{}
	for i, in := range s.Code {
		if in.Op == forcebin.OpPushString && r.IntN(every) == 0 {
			data[i] = in.Text() + strings.Repeat("+", 1+r.IntN(40)) + "\x00"
		}
	}
	return data
}

func (e machine) sameRuns(a, b *forcebin.Script) bool {
	for seed := range uint64(4) {
		if !slices.Equal(e.run(a, seed), e.run(b, seed)) {
			return false
		}
	}
	return true
}

func TestGrownGamesRunTheSameOrAreRefused(t *testing.T) {
	type kind struct {
		machine
		scripts, jumps int
		clean          bool
	}

	kinds := map[string]kind{
		"no jumps":       {machine{}, 8, 0, true},
		"table":          {machine{style: "absolute", viaTable: true, carrier: "operand"}, 8, 12, true},
		"table of steps": {machine{style: "instruction", viaTable: true, carrier: "operand"}, 8, 12, true},
		"thin table":     {machine{style: "absolute", viaTable: true, carrier: "operand"}, 1, 3, false},
		"from file":      {machine{style: "file", carrier: "operand"}, 8, 12, false},
		"from operand":   {machine{style: "operand", carrier: "operand"}, 8, 12, false},
		"from call":      {machine{style: "call", carrier: "argument"}, 8, 12, false},
	}

	for _, style := range []string{"absolute", "relative", "relative-end", "instruction"} {
		for _, carrier := range []string{"operand", "argument", "stack"} {
			kinds[style+" "+carrier] = kind{machine{style: style, carrier: carrier}, 8, 12, true}
		}
		kinds["thin "+style] = kind{machine{style: style, carrier: "operand"}, 1, 3, false}
		kinds["mixed "+style] = kind{machine{style: style, carrier: "operand", overloaded: 0.1}, 8, 12, false}
		kinds["half "+style] = kind{machine{style: style, carrier: "operand", overloaded: 0.5}, 8, 12, false}
	}

	for name, k := range kinds {
		t.Run(name, func(t *testing.T) {
			refused := 0
			for seed := range uint64(*games) {
				r := rand.New(rand.NewPCG(seed, 1))
				e := k.numbered(r)
				scripts := e.game(r, k.scripts, k.jumps)
				report := Analyze(scripts, nil)
				if _, err := report.Rules(); err != nil {
					refused++
					if k.clean {
						t.Errorf("seed %d: %v", seed, err)
					}
				}

				rules, err := report.CautiousRules()
				testkit.Must(t, err)
				for i, s := range scripts {
					grown, err := rules.Grow(s.Script, lengthen(r, s.Script, []int{2, 50}[(i+int(seed))%2]))
					if err == nil && !e.sameRuns(s.Script, grown) || err != nil && k.clean {
						t.Errorf("seed %d, script %d: runs differently, or is refused: %v", seed, i, err)
					}
				}
			}
			t.Logf("refused %d of %d", refused, *games)
		})
	}
}

func TestInterpreterNoticesGrowthWithoutRelocation(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	e := machine{style: "relative", carrier: "argument"}.numbered(r)
	s := e.script(r, 150, 12)
	grown, err := Rules{}.Grow(s, lengthen(r, s, 2))
	testkit.Must(t, err)
	if e.sameRuns(s, grown) {
		t.Error("broken jumps went unnoticed")
	}
}

func load(t *testing.T, text string) (*engine.Profile, error) {
	return force.Extend("p.toml", text)
}

func TestPrintedProfileFindsTheSameReferences(t *testing.T) {
	for _, e := range []machine{
		{style: "absolute", carrier: "argument"}, {style: "absolute", carrier: "stack"},
		{style: "instruction", carrier: "operand"}, {style: "absolute", carrier: "operand", viaTable: true},
	} {
		r := rand.New(rand.NewPCG(2, 1))
		scripts := e.numbered(r).game(r, 8, 12)
		profile, err := load(t, Analyze(scripts, nil).Profile())
		testkit.Must(t, err)
		references, err := Pinned(profile).References(scripts[0].Script)
		testkit.Must(t, err)
		want := 12
		if e.viaTable {
			want++ // the entry that holds 0
		}

		if len(references) != want || references[0].Scheme != Scheme(e.style) || references[0].Table != e.viaTable {
			t.Errorf("%+v: found %v", e, references)
		}
	}
	if !Pinned(force.Profile("baldr-force")).Empty() {
		t.Error("a user's pins reached the built-in profile")
	}
}

func TestBadPinsAreRejected(t *testing.T) {
	for line, want := range map[string]string{
		`opcodes.5 = "far"`:      "not a scheme",
		`table = "relative"`:     "jumps.table",
		`opcodes.0x453 = "none"`: "jumps.calls",
		`calls.0x53.0 = "none"`:  "count from 1",
		`opcodes.jump = "none"`:  "not a number",
		`before.0x0B = "none"`:   "cannot jump",
		`calls.0x453.1 = "none"`: "up to 0xFF",
		`opcodes.5 = 1`:          "p.toml",
	} {
		_, err := load(t, "extends = \"baldr-force\"\n[jumps]\n"+line)
		testkit.WantText(t, fmt.Sprint(err), want)
	}
}

func TestDoubtBlocksOnlyTheGrowthThatItBearsOn(t *testing.T) {
	s := &forcebin.Script{Code: []forcebin.Instruction{forcebin.PushString("ab"), {Op: 5, Operand: 9}, forcebin.PushString("abcdef")}}
	rules, err := Analyze([]Named{{"a", s}}, nil).CautiousRules()
	testkit.Must(t, err)
	_, err = rules.Grow(s, map[int]string{2: "after the target\x00"})
	testkit.Must(t, err)
	_, err = rules.Grow(s, map[int]string{0: "before it\x00"})
	testkit.WantText(t, fmt.Sprint(err), "opcode 0x05 (thin)", "opcodes.0x05")
}

func TestSchemesThatAllFitAreNotGuessedAmong(t *testing.T) {
	// Every instruction and string is a multiple of 6 long, so every jump to a
	// multiple of 6 in the plain stretch fits as absolute and as relative.
	s := &forcebin.Script{Code: []forcebin.Instruction{forcebin.PushString("12345")}}
	for i := range int32(200) {
		s.Code = append(s.Code, forcebin.Instruction{Op: 5, Operand: 12 + 6*(i%30)})
	}

	s.Code = append(s.Code, make([]forcebin.Instruction, 40)...)
	report := Analyze([]Named{{"a", s}}, nil)
	rules, err := report.CautiousRules()
	testkit.Must(t, err)
	_, err = rules.Grow(s, map[int]string{0: "123456\x00"})
	testkit.WantText(t, fmt.Sprint(err), "ambiguous", "absolute and relative")
}

func BenchmarkAnalyzeAndGrow(b *testing.B) {
	for _, size := range []int{150_000, 1_500_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			r := rand.New(rand.NewPCG(3, 1))
			s := machine{style: "absolute", carrier: "operand"}.numbered(r).script(r, size/3, size/50)
			data := lengthen(r, s, 2)
			b.ReportAllocs()
			for b.Loop() {
				rules, err := Analyze([]Named{{"a", s}}, nil).Rules()
				testkit.Must(b, err)
				_, err = rules.Grow(s, data)
				testkit.Must(b, err)
			}
			b.ReportMetric(float64(len(s.Code)), "instructions")
		})
	}
}

// force stands in for the engine, which imports this package.
var force = &engine.Engine{
	ID:           "force",
	Games:        []string{"baldr-force"},
	Profiles:     os.DirFS(".."),
	CheckProfile: func(p *engine.Profile) error { return CheckPins(p.Jumps) },
}
