package lin

import (
	"bytes"
	"slices"

	"github.com/vnkit/vnkit/internal/base/fault"
	"github.com/vnkit/vnkit/internal/base/limits"
)

// marker starts every instruction. It also occurs in arguments.
const marker = 0x70

// The opcodes that both games share and that concern text.
const (
	OpCount   = 0x00 // how many OpShow there are; alone in being little-endian
	OpShow    = 0x02 // shows the string with a big-endian index
	OpEnd     = 0x1A
	OpSprite  = 0x1E
	OpSpeaker = 0x21
)

// A Game selects a numbering of the opcodes.
type Game int

// The games.
const (
	DR1 Game = 1
	DR2 Game = 2
)

// An Instruction is one step of code.
type Instruction struct {
	Op   byte
	Args []byte
}

// Lengths that are no plain number.
const (
	flagTest     = -4 // clauses of 4 bytes, joined by "and" or "or"
	variableTest = -5
	optionalByte = -1
)

var lengths = map[Game]map[byte]int{
	DR1: {
		0x00: 2, 0x01: 3, 0x02: 2, 0x03: 1, 0x04: 4, 0x05: 2, 0x06: 8, 0x08: 5, 0x09: 3, 0x0A: 3, 0x0B: 2, 0x0C: 2, 0x0D: 3, 0x0E: 2, 0x0F: 3,
		0x10: 3, 0x11: 4, 0x14: 3, 0x15: 3, 0x19: 3, 0x1A: 0, 0x1B: 3, 0x1C: 0, 0x1E: 5, 0x1F: 7,
		0x20: 5, 0x21: 1, 0x22: 3, 0x23: 5, 0x25: 2, 0x26: 3, 0x27: 1, 0x29: 1, 0x2A: 2, 0x2B: 1, 0x2C: 2, 0x2E: 2, 0x2F: 10,
		0x30: 3, 0x32: 1, 0x33: 4, 0x34: 2, 0x35: flagTest, 0x36: variableTest, 0x38: 5, 0x39: 5, 0x3A: 0, 0x3B: 0, 0x3C: 0,
	},
	DR2: {
		0x00: 2, 0x01: 4, 0x02: 2, 0x03: 1, 0x04: 4, 0x05: 2, 0x06: 8, 0x07: 5, 0x08: 5, 0x09: 3, 0x0A: 3, 0x0B: 2, 0x0C: 2, 0x0D: 3, 0x0E: 2, 0x0F: 3,
		0x10: 3, 0x11: 4, 0x12: 2, 0x13: 2, 0x14: 6, 0x15: 4, 0x16: 2, 0x19: 5, 0x1A: 0, 0x1B: 5, 0x1C: 0, 0x1D: optionalByte, 0x1E: 5, 0x1F: 7,
		0x20: 5, 0x21: 1, 0x22: 3, 0x23: 5, 0x24: 4, 0x25: 2, 0x26: 3, 0x27: 1, 0x28: 4, 0x29: 13, 0x2A: 12, 0x2B: 1, 0x2C: 2, 0x2D: 12, 0x2E: 5, 0x2F: 2,
		0x30: 2, 0x31: 0, 0x32: 1, 0x34: 1, 0x35: 2, 0x37: 3, 0x3A: 4, 0x3B: 2, 0x3D: 5, 0x3E: 2,
		0x46: flagTest, 0x47: variableTest, 0x48: 5, 0x49: 5, 0x4A: 5, 0x4B: 0, 0x4C: 0, 0x4D: 0, 0x64: 0,
	},
}

// Decode splits code into instructions, as far as it can. The rest is nothing
// but zeros if all went well, and otherwise starts at what would not decode.
// Both share code's memory.
func Decode(code []byte, game Game) (list []Instruction, rest []byte) {
	// Each instruction has a marker. So may their arguments, hence the bound.
	list = slices.Grow(list, min(bytes.Count(code, []byte{marker}), 1<<14))
	rest = walk(code, game, func(in Instruction) { list = append(list, in) })
	return list, rest
}

// walk visits the instructions that Decode returns, and returns its rest.
func walk(code []byte, game Game, visit func(Instruction)) []byte {
	table := lengths[game]
	for len(code) >= 2 && code[0] == marker {
		n, known := table[code[1]]
		if n < 0 {
			n = variableLength(n, code[2:])
		}

		// A length is believed only if the end, a marker or padding comes after it.
		end := 2 + n
		if !known || end > len(code) || end < len(code) && code[end] != marker && code[end] != 0 {
			break
		}

		visit(Instruction{code[1], code[2:end:end]})
		code = code[end:]
	}
	return code
}

// checkLength refuses code that has too many instructions in either game.
func checkLength(code []byte) error {
	if bytes.Count(code, []byte{marker}) <= limits.Items {
		return nil
	}

	for game := range lengths {
		count := 0
		walk(code, game, func(Instruction) { count++ })
		if count > limits.Items {
			return fault.Unsupported("the code has more than the limit of %d instructions", limits.Items)
		}
	}
	return nil
}

func variableLength(kind int, args []byte) int {
	if kind == optionalByte {
		if len(args) == 0 || args[0] == marker {
			return 0
		}
		return 1
	}

	const and, or = 6, 7
	n := -kind
	for n < len(args) && (args[n] == and || args[n] == or) {
		n += 1 - kind
	}
	return n
}

// Encode returns the bytes of instructions, with no padding.
func Encode(list []Instruction) []byte {
	code := slices.Grow([]byte(nil), 4*len(list))
	for _, in := range list {
		code = append(append(code, marker, in.Op), in.Args...)
	}
	return code
}
