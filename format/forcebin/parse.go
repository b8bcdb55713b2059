package forcebin

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// patchMagic starts the block that a Chinese patch adds after the code.
const patchMagic = "BFET"

// Parse reads a script. Check its WalkError before trusting more than strings.
func Parse(data []byte) (*Script, error) {
	if err := binio.CheckScriptSize(int64(len(data))); err != nil {
		return nil, err
	}

	notForce := fault.Unrecognized("not a Baldr Force script")
	in := binio.FromBytes(data)
	zeros, tableLen, codeLen := in.Uint64(), int64(in.Uint32()), int64(in.Uint32())
	if in.Err() != nil || zeros != 0 || codeLen == 0 || 4*tableLen > in.Left() {
		return nil, notForce
	}

	s := &Script{Table: make([]int32, tableLen)}
	for i := range s.Table {
		s.Table[i] = in.Int32()
	}

	start := in.Offset()
	if codeLen > in.Left() {
		if code, _ := walk(data[start:], start); slices.ContainsFunc(code, isPush) {
			return nil, fault.Corrupt(start, "the code ends at byte %d, but the file has %d; was it cut short?", start+codeLen, len(data))
		}
		return nil, notForce
	}

	code := in.Bytes(int(codeLen))
	s.Extra = append(s.Extra, data[in.Offset():]...)
	s.Code, s.WalkError = walk(code, start)
	if s.WalkError != nil {
		// With no clean walk, only an exact length vouches for the format.
		if len(s.Extra) > 0 && !bytes.HasPrefix(s.Extra, []byte(patchMagic)) {
			return nil, notForce
		}
		s.Code = search(code)
	}
	return s, nil
}

func isPush(in Instruction) bool { return in.Op == OpPushInt || in.Op == OpPushString }

// walk returns the instructions up to the first fault. base is code's offset.
func walk(code []byte, base int64) ([]Instruction, error) {
	var list []Instruction
	for at := 0; at < len(code); {
		in, ok := decode(code[at:])
		if !ok {
			offset := base + int64(at)
			return list, fault.Corrupt(offset, "instruction %d, at byte %d, runs past the end of the code or is a string with no NUL", len(list), offset)
		}
		list = append(list, in)
		at += in.Size()
	}
	return list, nil
}

func decode(code []byte) (Instruction, bool) {
	if len(code) < instructionSize {
		return Instruction{}, false
	}

	op, operand := binary.LittleEndian.Uint16(code), binary.LittleEndian.Uint32(code[2:])
	if op != OpPushString {
		return Instruction{Op: op, Operand: int32(operand)}, true
	}

	rest := code[instructionSize:]
	if operand == 0 || uint64(operand) > uint64(len(rest)) || rest[operand-1] != 0 {
		return Instruction{}, false
	}
	return Instruction{Op: op, Data: string(rest[:operand])}, true
}

// search finds the strings of code that cannot be walked.
func search(code []byte) []Instruction {
	var list []Instruction
	done := 0
	for at := 0; at < len(code); at++ {
		if startsString(code[at:]) {
			in, _ := decode(code[at:])
			list = append(appendGap(list, code[done:at]), in)
			done = at + in.Size()
			at = done - 1
		}
	}
	return appendGap(list, code[done:])
}

// startsString is stricter than decode: the number 11 also reads 0B 00, and
// what follows it is seldom text with nothing but NULs after it.
func startsString(code []byte) bool {
	if len(code) <= instructionSize || binary.LittleEndian.Uint16(code) != OpPushString {
		return false
	}

	size, rest := binary.LittleEndian.Uint32(code[2:]), code[instructionSize:]
	if size < 2 || size > 1<<16 || int(size) > len(rest) || rest[size-1] != 0 {
		return false
	}
	end := slices.IndexFunc(rest[:size], func(c byte) bool { return c < ' ' && c != '\n' && c != '\r' && c != '\t' })
	return end > 0 && !slices.ContainsFunc(rest[end:size], func(c byte) bool { return c != 0 })
}

// appendGap splits the bytes between two strings. Odd bytes go in the middle,
// which keeps the call after one string and the pushes before the next in step.
func appendGap(list []Instruction, gap []byte) []Instruction {
	whole, odd := len(gap)/instructionSize, len(gap)%instructionSize
	for k := 0; len(gap) > 0; k++ {
		size := instructionSize
		if k == (whole+1)/2 && odd > 0 {
			size = odd
		}

		in, ok := decode(gap[:size])
		if !ok {
			in = Instruction{Raw: true, Data: string(gap[:size])}
		}
		list = append(list, in)
		gap = gap[size:]
	}
	return list
}
