package listing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/base/charset"
	"github.com/vnkit/vnkit/internal/engine/all"
)

// A playthrough is what a LIN script has done so far. The player always takes the same option.
type playthrough struct {
	Flags, Variables [3]byte
	Option           byte
	Shown            []string
}

// A scene is random source for the first game, together with what it means.
type scene struct {
	text string
	play func(p *playthrough)
}

func randomScene(seed uint64) scene {
	return sceneMaker{rand.New(rand.NewPCG(seed, 0))}.block(3)
}

type sceneMaker struct{ *rand.Rand }

func (m sceneMaker) block(depth int) scene {
	var text string
	var parts []scene
	for range m.IntN(3) + depth/3 {
		part := m.statement(depth)
		text, parts = text+part.text, append(parts, part)
	}

	return scene{text, func(p *playthrough) {
		for _, part := range parts {
			part.play(p)
		}
	}}
}

func (m sceneMaker) statement(depth int) scene {
	id, value := m.IntN(3), byte(m.IntN(2))
	switch kind := m.IntN(3 + 3*min(depth, 1)); kind {
	case 0:
		return scene{fmt.Sprintf("flag7_%d = %d\n", id, value), func(p *playthrough) { p.Flags[id] = value }}
	case 1:
		return scene{fmt.Sprintf("var%d = %d\n", id, value), func(p *playthrough) { p.Variables[id] = value }}
	case 2:
		line := fmt.Sprintf("<CLT 4>%d\n<CLT>", m.Int())
		return scene{fmt.Sprintf("say(%q)\n", line), func(p *playthrough) { p.Shown = append(p.Shown, line) }}
	case 3:
		first, second := m.block(depth-1), m.block(depth-1)
		text := "menu {\noption 1 {\n" + first.text + "}\noption 2 {\n" + second.text + "}\n}\n"
		return scene{text, func(p *playthrough) { []scene{first, second}[p.Option-1].play(p) }}
	}
	return m.condition(depth)
}

func (m sceneMaker) condition(depth int) scene {
	test, holds := m.test()
	then, other := m.block(depth-1), scene{"}\n", func(*playthrough) {}}
	switch m.IntN(3) {
	case 0:
		other = m.block(depth - 1)
		other.text = "} else {\n" + other.text + "}\n"
	case 1:
		other = m.condition(depth)
		other.text = "} else " + other.text
	}

	return scene{"if (" + test + ") {\n" + then.text + other.text, func(p *playthrough) {
		if holds(p) {
			then.play(p)
		} else {
			other.play(p)
		}
	}}
}

func (m sceneMaker) test() (string, func(p *playthrough) bool) {
	prefix, sign := []string{"flag7_", "var"}[m.IntN(2)], []string{"&&", "||"}[m.IntN(2)]
	a, b, x, y := m.IntN(3), m.IntN(3), byte(m.IntN(2)), byte(m.IntN(2))
	return fmt.Sprintf("%s%d == %d %s %s%d == %d", prefix, a, x, sign, prefix, b, y), func(p *playthrough) bool {
		values := p.Flags
		if prefix == "var" {
			values = p.Variables
		}
		if sign == "&&" {
			return values[a] == x && values[b] == y
		}
		return values[a] == x || values[b] == y
	}
}

// run interprets the code by the numbers of its opcodes.
func (p *playthrough) run(s *lin.Script) {
	code, _ := lin.Decode(s.Code, lin.DR1)
	var holds bool
	var menuEnds []int
	for at := 0; at < len(code); at++ {
		switch args := code[at].Args; code[at].Op {
		case lin.OpShow:
			p.Shown = append(p.Shown, charset.UTF16.Decode(s.Strings[int(args[0])<<8|int(args[1])].Text))
		case 0x26:
			p.Flags[args[1]] = args[2]
		case 0x33:
			p.Variables[args[0]] = args[3]
		case 0x35:
			holds = joined(p.Flags[args[1]] == args[3], args[4], p.Flags[args[6]] == args[8])
		case 0x36:
			holds = joined(p.Variables[args[1]] == args[4], args[5], p.Variables[args[7]] == args[10])
		case 0x3C:
			if holds {
				at++
			}
		case 0x2B: // The next option ends the one that was taken.
			at, menuEnds = menuEnds[len(menuEnds)-1], menuEnds[:len(menuEnds)-1]
		case 0x34:
			if opensMenu(code, at) {
				menuEnds = append(menuEnds, jumpTarget(code, at))
				at = optionStart(code, at, p.Option)
			} else {
				at = jumpTarget(code, at)
			}
		}
	}
}

func joined(left bool, joiner byte, right bool) bool {
	return joiner == 6 && left && right || joiner == 7 && (left || right)
}

func jumpTarget(code []lin.Instruction, at int) int {
	return slices.IndexFunc(code, func(in lin.Instruction) bool { return in.Op == 0x2A && slices.Equal(in.Args, code[at].Args) })
}

func opensMenu(code []lin.Instruction, at int) bool {
	return code[at].Op == 0x34 && code[at+1].Op == 0x2B
}

func optionStart(code []lin.Instruction, at int, option byte) int {
	for at++; code[at].Op != 0x2B || code[at].Args[0] != option; at++ {
		if opensMenu(code, at) {
			at = jumpTarget(code, at)
		}
	}
	return at
}

func TestLINCodeDoesWhatItsSourceSays(t *testing.T) {
	for seed := range uint64(150) {
		s := randomScene(seed)
		model := assemble[*lin.Script](t, dr1Header+s.text, nil)
		for option := range byte(2) {
			got, want := playthrough{Option: option + 1}, playthrough{Option: option + 1}
			got.run(model)
			s.play(&want)
			wantEqual(t, got, want)
		}

		text := structure(t, model, all.Profile("dr1"))
		if strings.Contains(text, "  go_to") || strings.Contains(text, "@") {
			t.Fatalf("seed %d has bookkeeping:\n%s", seed, text)
		}
	}
}

func TestShuffledLINCodeHasSource(t *testing.T) {
	for seed := range uint64(150) {
		model := assemble[*lin.Script](t, dr1Header+randomScene(seed).text, nil)
		code, _ := lin.Decode(model.Code, lin.DR1)
		random := rand.New(rand.NewPCG(seed, 1))
		for range 3 {
			a, b := random.IntN(len(code)), random.IntN(len(code))
			code[a], code[b] = code[b], code[a]
		}

		code[random.IntN(len(code))] = code[random.IntN(len(code))]
		model.Code = lin.Encode(code)
		structure(t, model, all.Profile("dr1"))
	}
}
