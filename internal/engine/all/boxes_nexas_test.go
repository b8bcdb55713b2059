package all_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vnkit/vnkit/format/nexasbin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/game"
	"github.com/vnkit/vnkit/internal/test/testkit"
)

// A nexasGame has the numbers that differ between the games.
type nexasGame struct {
	folder, id                  string
	jump, message, more, choice int32
}

var nexasGames = []nexasGame{
	{"divex", "baldr-sky-divex", 0x3F, 0x15C, 0x15D, 0xAA},
	{"heart", "baldr-heart", 0x41, 0x8074, 0x68, 0x60},
}

// An operand is a register's content: a number, or else what was worked out.
type operand struct {
	number int32
	worked string
}

// walk runs a unit from an instruction, and lists its calls, marks and jumps. It
// tosses for each condition or, with no toss, takes no jump at all.
func (g nexasGame) walk(unit *nexasbin.Unit, at int, toss *rand.Rand) (steps []string) {
	text := func(v operand) string {
		if v.worked == "" && v.number >= 0 && int(v.number) < len(unit.Constants) {
			return unit.Constants[v.number]
		}
		return cmp.Or(v.worked, fmt.Sprint(v.number))
	}

	var r [2]operand
	var stack []operand
	var args []string
	speaker := "unknown"
	for jumps := 0; at < len(unit.Code) && (toss == nil || jumps < 200); at++ {
		switch in := unit.Code[at]; {
		case in.Op == 0x00:
			r[0] = operand{number: in.Operand}
		case in.Op == 0x04:
			stack = append(stack, r[in.Operand])
		case in.Op == 0x06:
			r[in.Operand], stack = stack[len(stack)-1], stack[:len(stack)-1]
		case in.Op == 0x05 && in.Operand == 1:
			args = append(args, text(r[0]))
		case in.Op == 0x05:
			args = append(args, fmt.Sprint(r[0]))
		case in.Op == 0x09 && in.Operand == 1:
			r[0] = operand{worked: text(r[1]) + text(r[0])}
		case in.Op == 0x08:
			r[in.Operand] = operand{worked: fmt.Sprint("var", r[in.Operand])}
		case in.Op == 0x07:
			id, first := in.Operand&0xFFFF, len(args)-int(in.Operand>>16)
			taken := args[first:]
			args, r[0] = args[:first], operand{worked: "result"}
			if len(stack) > 0 {
				r[0].worked = fmt.Sprint("call ", id, taken) // It is part of an expression.
				continue
			}
			if id != g.message && id != g.more {
				steps = append(steps, fmt.Sprint("call ", id, taken))
				continue
			}

			opening := "more"
			if id == g.message {
				speaker = fmt.Sprint(taken[:3])
				opening = speaker
			}
			for box := range strings.SplitSeq(taken[len(taken)-1], boxMark) {
				steps = append(steps, opening+box)
				opening = speaker
			}
		case g.jump <= in.Op && in.Op <= g.jump+2:
			jumps++
			steps = append(steps, fmt.Sprint("jump ", in.Op, len(stack), len(args)))
			if toss != nil && (in.Op == g.jump || toss.IntN(2) == 0) {
				at = int(in.Operand)
			}
		case in.Op == 0x1B || in.Op == 0x1C || in.Op == 0x1D || in.Op == 0x2C || in.Op == 0x0E:
			steps = append(steps, fmt.Sprint(in))
		default:
			r[0] = operand{worked: fmt.Sprintf("%.40s", fmt.Sprint(in, r[0], r[1].number))}
		}
	}
	return steps
}

// entries returns where a unit starts, and where each of its banks does.
func entries(unit *nexasbin.Unit) []int {
	list := []int{0}
	for at, in := range unit.Code {
		if in.Op == 0x1B {
			list = append(list, at)
		}
	}
	return list
}

func units(s *nexasbin.Script) []*nexasbin.Unit {
	list := []*nexasbin.Unit{&s.Main}
	for i := range s.Functions {
		list = append(list, &s.Functions[i].Unit)
	}
	return list
}

// checkSplit compares seeded walks, and with straight also one through all the code.
func (g nexasGame) checkSplit(t *testing.T, s *game.Script, straight bool) {
	split, marked := splitInThree(t, s, [3]string{"@v00000001a%s", "b%s", "c%s@k"})
	before := units(marked.(*nexasbin.Script))
	for n, unit := range units(split.(*nexasbin.Script)) {
		name, old := fmt.Sprint(s.File.Where(), " unit ", n), before[n]
		if !slices.Equal(unit.Banks, old.Banks) {
			t.Errorf("%s has other banks", name)
		}
		if straight {
			sameWalk(t, name, g.walk(unit, 0, nil), g.walk(old, 0, nil))
		}

		oldEntries := entries(old)
		for i, at := range entries(unit) {
			for seed := range uint64(4) {
				got := g.walk(unit, at, rand.New(rand.NewPCG(seed, 0)))
				sameWalk(t, name, got, g.walk(old, oldEntries[i], rand.New(rand.NewPCG(seed, 0))))
			}
		}
	}
}

func TestRealNeXASScriptsDoTheSameWhenSplit(t *testing.T) {
	for _, g := range nexasGames {
		t.Run(g.folder, func(t *testing.T) {
			scripts := openScripts(t, testkit.Corpus(t, g.folder), g.id)
			checkShare(t, scripts, 90)
			for _, s := range scripts {
				if slices.ContainsFunc(s.Text.Uses(&s.Reading), func(u engine.Use) bool { return u.Splits }) {
					g.checkSplit(t, s, true)
				}
			}
		})
	}
}

// A compiler writes a unit of random statements, as the games' compiler would.
type compiler struct {
	nexasGame
	nexasbin.Unit
	r     *rand.Rand
	marks int32
}

func (c *compiler) emit(pairs ...int32) (last int32) {
	for pair := range slices.Chunk(pairs, 2) {
		c.Code = append(c.Code, nexasbin.Instruction{Op: pair[0], Operand: pair[1]})
	}
	return int32(len(c.Code) - 1)
}

func (c *compiler) load(text string) {
	if !slices.Contains(c.Constants, text) {
		c.Constants = append(c.Constants, text)
	}
	c.emit(0, int32(slices.Index(c.Constants, text)))
}

// text passes words, joined now and then to others, to a call's result or to a nested join.
func (c *compiler) text() {
	words := func() { c.load(fmt.Sprintf("@v%08d Words.", c.r.IntN(30))) }
	words()
	for c.r.IntN(3) == 0 {
		c.emit(4, 0)
		switch c.r.IntN(5) {
		case 0:
			c.emit(0, 3, 8, 0, 5, 0, 7, 1<<16|0x300)
		case 1:
			words()
			c.emit(4, 0)
			words()
			c.emit(6, 1, 9, 1)
		default:
			words()
		}
		c.emit(6, 1, 9, 1)
	}
	c.emit(5, 1)
}

func (c *compiler) block(depth int) {
	for range 1 + c.r.IntN(6) {
		c.marks++
		c.emit(0x1D, c.marks, 0x2C, c.marks)
		switch kind := c.r.IntN(10); {
		case kind == 0 && depth > 0: // if and else
			test := c.emit(0, 1, 8, 0, c.jump+1, 0)
			c.block(depth - 1)
			leave := c.emit(c.jump, 0)
			c.block(depth - 1)
			c.Code[test].Operand, c.Code[leave].Operand = leave, c.emit()
		case kind == 1 && depth > 0: // while
			before := c.emit()
			test := c.emit(0, 2, 8, 0, c.jump+1, 0)
			c.block(depth - 1)
			leave := c.emit(c.jump, before)
			c.Code[test].Operand = leave
		case kind == 2:
			c.emit(0, 0, 5, 0)
			c.load("An option")
			c.emit(5, 1, 7, 2<<16|c.choice)
		case kind == 3:
			c.emit(7, 0x8001)
		case kind < 6:
			c.text()
			c.emit(7, 1<<16|c.more)
		default:
			c.emit(0, c.r.Int32N(2), 5, 0, 0, 1, 4, 0, 0, -1, 6, 1, 0x0B, 0, 5, 0)
			c.load([]string{"", "Ann", "Bo"}[c.r.IntN(3)])
			c.emit(5, 1)
			c.text()
			c.emit(7, 4<<16|c.message)
		}
	}
}

func (g nexasGame) generate(seed uint64) *nexasbin.Script {
	r := rand.New(rand.NewPCG(seed, 2))
	main, function := &compiler{nexasGame: g, r: r}, &compiler{nexasGame: g, r: r}
	for bank := range int32(3) {
		main.Banks = append(main.Banks, nexasbin.Bank{Number: bank})
		main.emit(0x1B, bank)
		main.block(3)
		main.emit(0x1C, 0)
	}
	function.block(2)
	return &nexasbin.Script{Layout: nexasbin.Standard, Main: main.Unit, Functions: []nexasbin.Function{{ID: 1, Unit: function.Unit}}}
}

func TestGeneratedNeXASScriptsDoTheSameWhenSplit(t *testing.T) {
	for _, g := range nexasGames {
		t.Run(g.folder, func(t *testing.T) {
			dir := t.TempDir()
			for seed := range uint64(40) {
				data, err := g.generate(seed).MarshalBinary()
				testkit.Must(t, err)
				testkit.WriteFile(t, filepath.Join(dir, fmt.Sprint(seed, ".bin")), string(data))
			}

			// Many a "more" here follows messages of two speakers, or none.
			scripts := openScripts(t, dir, g.id)
			checkShare(t, scripts, 60)
			for _, s := range scripts {
				g.checkSplit(t, s, false)
			}
		})
	}
}
