package listing_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine/all"
)

// A machine runs code of Baldr Sky DiveX. A register
// holds a number, or a string that has been computed.
type machine struct {
	world
	unit        *nexasbin.Unit
	registers   [2]any
	stack, args []any
}

func (m *machine) number(register int) int32 { return m.registers[register].(int32) }

func (m *machine) text(register int) string {
	n, isNumber := m.registers[register].(int32)
	switch {
	case !isNumber:
		return m.registers[register].(string)
	case n < 0:
		return m.Text
	}
	return m.unit.Constants[n]
}

func (m *machine) run(t *testing.T) {
	for at := 0; at < len(m.unit.Code); at++ {
		switch in := m.unit.Code[at]; in.Op {
		case 0x1C, 0x3E:
			at = len(m.unit.Code)
		case 0x3F:
			at = int(in.Operand)
		case 0x40, 0x41:
			if (m.number(0) == 0) == (in.Op == 0x40) {
				at = int(in.Operand)
			}
		default:
			m.step(t, in)
		}
	}
	wantEqual(t, len(m.stack)+len(m.args), 0)
}

func (m *machine) step(t *testing.T, in nexasbin.Instruction) {
	r := &m.registers
	switch op, operand := in.Op, in.Operand; {
	case op == 0x1B || op == 0x1D || op == 0x2C:
	case op == 0x00:
		r[0] = operand
	case op == 0x04:
		m.stack = append(m.stack, r[operand])
	case op == 0x06:
		r[operand], m.stack = m.stack[len(m.stack)-1], m.stack[:len(m.stack)-1]
	case op == 0x05 && operand == 1:
		m.args = append(m.args, m.text(0))
	case op == 0x05:
		m.args = append(m.args, m.number(0))
	case op == 0x07:
		first := len(m.args) - int(operand>>16)
		r[0], m.args = m.call(m.args[first:]...), m.args[:first]
	case op == 0x08:
		r[0] = m.Numbers[m.number(0)]
	case op == 0x0E && operand == -1:
		m.Numbers[m.number(0)] = m.number(1)
	case op == 0x0E:
		m.Numbers[operand] = m.number(0)
	case op == 0x22:
		m.Numbers[operand]++
	case op == 0x23:
		m.Numbers[operand]--
	case op == 0x14:
		r[0] = ^m.number(0)
	case op == 0x2B:
		r[0] = truth(m.number(0) == 0)
	case op == 0x09 && operand == 1:
		r[0] = m.text(1) + m.text(0)
	case op == 0x19 && operand == 1:
		r[0] = truth(m.text(1) == m.text(0))
	case op == 0x2F && operand < 0:
		m.Text += m.text(0)
	default:
		i := slices.IndexFunc(operators, func(o operator) bool { return o.op == op || o.assignmentOp == op })
		switch {
		case i < 0:
			t.Fatalf("the machine has no instruction %+v", in)
		case operators[i].op == op:
			r[0] = operators[i].apply(m.number(1), m.number(0))
		default:
			m.Numbers[operand] = operators[i].apply(m.Numbers[operand], m.number(0))
		}
	}
}

func TestCodeDoesWhatItsSourceSays(t *testing.T) {
	leftOver := regexp.MustCompile(`(?m)^ *(val|push|pop|eval|store|jump_zero|jump_nonzero) `)
	calls, withJumps := 0, 0
	const programs = 1000
	for seed := range uint64(programs) {
		program := randomProgram(seed)
		var want world
		program.run(&want)
		calls += len(want.Calls)

		model := compile(t, program.source())
		m := machine{unit: &model.Main}
		m.run(t)
		wantEqual(t, m.world, want)

		text := structure(t, model, all.Profile("baldr-sky-divex"))
		if t.Failed() || leftOver.MatchString(text) {
			t.Fatalf("seed %d:\n%s\ncame back as\n%s", seed, program.source(), text)
		}
		if strings.Contains(text, " jump L") {
			withJumps++
		}
	}

	// The end of a switch is not marked in the code, so a rare one is misjudged.
	t.Logf("%d calls ran, and %d programs kept a jump", calls, withJumps)
	if calls < programs || withJumps > programs/40 {
		t.Error("the programs did too little, or too many kept a jump")
	}
}

// Whatever is done to compiled code, its source gives the same bytes.
func TestDamagedCodeHasSource(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for seed := range uint64(1000) {
		model := compile(t, randomProgram(seed).source())
		code := model.Main.Code
		for range 1 + random.IntN(6) {
			in, other := &code[random.IntN(len(code))], code[random.IntN(len(code))]
			switch random.IntN(5) {
			case 0:
				*in = other
			case 1:
				in.Operand = []int32{-1, 0, 1, 2, -1 << 31, 1 << 30}[random.IntN(6)]
			case 2:
				in.Op = random.Int32N(0x42)
			case 3:
				*in = nexasbin.Instruction{Op: 0x2C, Operand: random.Int32N(3)}
			default:
				*in = nexasbin.Instruction{Op: 0x3F + random.Int32N(3), Operand: random.Int32N(int32(len(code)))}
			}
		}
		structure(t, model, all.Profile("baldr-sky-divex"))
		conditionsOf(t, model)
	}
}
