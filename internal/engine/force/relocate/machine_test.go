package relocate

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/vnkit/vnkit/format/forcebin"
)

// A machine is a made-up game's secret: how its scripts jump. It shares no code
// with the package, and the analyser is never told of it.
type machine struct {
	style    string // a scheme's name, or another of the cases in base
	viaTable bool   // jumps hold table indexes, and the table holds the places
	// carrier is "operand", "argument" (the second, after a string) or "stack".
	carrier string
	// overloaded is the share of jump opcodes that hold a constant instead, which
	// the opcode before them announces.
	overloaded float64

	jump, announce uint16
	noise          []uint16
	function       uint8
}

func (e machine) numbered(r *rand.Rand) machine {
	ops := r.Perm(200)
	e.jump, e.announce, e.function = uint16(0x10+ops[0]), uint16(0x10+ops[1]), uint8(0x60+r.IntN(100))
	for _, op := range ops[2:10] {
		e.noise = append(e.noise, uint16(0x10+op))
	}
	return e
}

// constant returns the kinds of number that scripts hold besides jumps.
func constant(r *rand.Rand, kind int) int32 {
	return int32([]int{r.IntN(4), r.IntN(40), r.IntN(2000), 100 * r.IntN(30), 6 * r.IntN(30), r.IntN(200) - 100, 900000 + r.IntN(9999), -1}[kind%8])
}

func offsets(code []forcebin.Instruction) []int {
	list := []int{0}
	for _, in := range code {
		list = append(list, list[len(list)-1]+6+len(in.Data))
	}
	return list
}

// base returns what the number at instruction i is added to.
func (e machine) base(s *forcebin.Script, at []int, i int) int {
	switch e.style {
	case "relative":
		return at[i]
	case "relative-end":
		return at[i+1]
	case "operand":
		return at[i] + 2
	case "call":
		return at[i+2]
	case "file":
		return -16 - 4*len(s.Table)
	}
	return 0
}

func (e machine) script(r *rand.Rand, statements, jumps int) *forcebin.Script {
	s := &forcebin.Script{Table: []int32{0, -1}}
	var starts, holders []int
	add := func(code ...forcebin.Instruction) { s.Code = append(s.Code, code...) }
	text := func() forcebin.Instruction { return forcebin.PushString(strings.Repeat("x", 1+r.IntN(60))) }
	for n := range statements {
		starts = append(starts, len(s.Code))
		kind := r.IntN(len(e.noise))
		switch roll := r.IntN(10); {
		case r.IntN(statements-n) < jumps:
			jumps--
			if r.Float64() < e.overloaded {
				add(forcebin.Instruction{Op: e.announce}, forcebin.Instruction{Op: e.jump, Operand: constant(r, 2)})
				continue
			}

			holders = append(holders, len(s.Code))
			add(map[string][]forcebin.Instruction{
				"operand":  {{Op: e.jump}},
				"argument": forcebin.Call(e.function, text(), forcebin.PushInt(0)),
				"stack":    {forcebin.PushInt(0), {Op: e.jump, Operand: -1}},
			}[e.carrier]...)
		case roll < 4:
			add(forcebin.Call(0x53, text(), forcebin.PushInt(int32(r.IntN(20))), forcebin.PushInt(0))...)
		case roll < 5 && r.IntN(2) == 0:
			add(forcebin.Call(0x20, text())...)
		case roll < 7:
			add(forcebin.Call(uint8(0x30+kind), forcebin.PushInt(constant(r, kind)))...)
		default:
			add(forcebin.Instruction{Op: e.noise[kind], Operand: constant(r, kind)})
		}
	}

	add(forcebin.Instruction{Op: 2, Operand: -1})
	starts = append(starts, len(s.Code))
	at := offsets(s.Code)
	for _, i := range holders {
		target := starts[r.IntN(len(starts))]
		value := int32(at[target] - e.base(s, at, i))
		if e.style == "instruction" {
			value = int32(target)
		}
		if e.viaTable {
			s.Table = append(s.Table, value)
			value = int32(len(s.Table) - 1)
		}
		s.Code[i].Operand = value
	}
	return s
}

// run interprets a script, taking each jump on a seeded toss, and lists its calls
// and constants. The plus signs that lengthen a string are left out.
func (e machine) run(s *forcebin.Script, seed uint64) []string {
	return e.runFrom(s, seed, rand.New(rand.NewPCG(seed, 1)).IntN(len(s.Code)), 300)
}

func (e machine) runFrom(s *forcebin.Script, seed uint64, pc, steps int) (trace []string) {
	at, index := offsets(s.Code), map[int]int{}
	for i, offset := range at {
		index[offset] = i
	}

	toss := rand.New(rand.NewPCG(seed, 0))
	var stack []string
	for step := 0; step < steps && pc < len(s.Code); step++ {
		in, holder := s.Code[pc], -1
		switch {
		case in.Op == e.jump && e.carrier == "operand" && (pc == 0 || s.Code[pc-1].Op != e.announce):
			holder = pc
		case in.Op == e.jump && e.carrier == "stack":
			holder = pc - 1
		case in.Op == forcebin.OpCall+uint16(e.function):
			holder = pc - 2
		case in.Op == forcebin.OpPushString:
			stack = append(stack, strings.TrimRight(in.Text(), "+"))
		case in.Op == forcebin.OpPushInt:
			stack = append(stack, fmt.Sprint(in.Operand))
		default:
			trace, stack = append(trace, fmt.Sprint(in.Op, in.Operand, stack)), nil
		}

		pc++
		if holder < 0 {
			continue
		}

		stack = nil
		if toss.IntN(3) == 0 {
			continue
		}

		value := int(s.Code[holder].Operand)
		if e.viaTable {
			value = int(s.Table[value])
		}
		if e.style == "instruction" {
			pc = value
		} else if target, ok := index[e.base(s, at, holder)+value]; ok {
			pc = target
		} else {
			return append(trace, "crash")
		}
	}
	return trace
}
