// Package forcebin reads and writes the scripts (.bin) of Baldr Force EXE.
//
// It follows written descriptions: no real script was at hand. Nobody has
// established which operands are jumps, so code that changes the length of an
// instruction must relocate them itself.
package forcebin

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/vnkit/vnkit/format"
	"github.com/vnkit/vnkit/internal/base/binio"
	"github.com/vnkit/vnkit/internal/base/fault"
)

// The opcodes whose meaning is known.
const (
	OpEndCall    = 0x0008
	OpPushString = 0x000B
	OpPushInt    = 0x000C
	// OpCall plus a function's number, up to 0xFF, calls it. The operand
	// counts the arguments.
	OpCall = 0x0400
)

const (
	headerSize      = 16
	instructionSize = 6
)

// A Script is a parsed file. It is a format.Script.
type Script struct {
	Table []int32 // of unknown meaning
	Code  []Instruction
	Extra []byte // after the code, where the engine does not look
	// WalkError is set when the code is not a clean row of instructions. The
	// strings were then found by searching, and the rest of Code is a guess
	// that holds Raw instructions. It still writes back to the same bytes.
	WalkError error
}

// An Instruction is one step of code.
type Instruction struct {
	Op      uint16
	Operand int32 // unused by OpPushString, whose operand is len(Data)
	// Data is the slot of OpPushString: the text, and at least one NUL.
	Data string
	// Raw marks bytes that are no instruction. They are in Data.
	Raw bool
}

// PushInt returns the instruction that pushes n.
func PushInt(n int32) Instruction { return Instruction{Op: OpPushInt, Operand: n} }

// PushString returns the instruction that pushes text, in the game's encoding.
func PushString(text string) Instruction { return Instruction{Op: OpPushString, Data: text + "\x00"} }

// Call returns the statement that calls a function with the given pushes.
func Call(function uint8, args ...Instruction) []Instruction {
	code := slices.Clone(args)
	slices.Reverse(code)
	return append(code, Instruction{Op: OpCall + uint16(function), Operand: int32(len(args))}, Instruction{Op: OpEndCall, Operand: -1})
}

// Text returns a pushed string's bytes up to the first NUL.
func (in Instruction) Text() string {
	text, _, _ := strings.Cut(in.Data, "\x00")
	return text
}

// Function returns the function that the instruction calls, if it is a call.
func (in Instruction) Function() (function uint8, ok bool) {
	return uint8(in.Op), !in.Raw && in.Op&0xFF00 == OpCall
}

// Size returns the bytes that the instruction takes.
func (in Instruction) Size() int {
	if in.Raw {
		return len(in.Data)
	}
	return instructionSize + len(in.Data)
}

// Arguments returns the pushes directly before the call at Code[i], first
// argument first, so that argument k is Code[i-1-k]. They are fewer than the
// call's operand where an argument is computed.
func (s *Script) Arguments(i int) []Instruction {
	var args []Instruction
	for k := i - 1; k >= 0 && len(args) < int(s.Code[i].Operand); k-- {
		if in := s.Code[k]; in.Raw || in.Op != OpPushInt && in.Op != OpPushString {
			break
		}
		args = append(args, s.Code[k])
	}
	return args
}

// Info says whether the script has been patched or could not be walked.
func (s *Script) Info() format.Info {
	variant := "standard"
	if s.WalkError != nil {
		variant = "irregular code"
	} else if len(s.Extra) > 0 {
		variant = "extra bytes after the code"
	}
	return format.Info{Format: "forcebin", Variant: variant}
}

// MarshalBinary returns the file. It relocates nothing.
func (s *Script) MarshalBinary() ([]byte, error) {
	out := binio.AppendInt32(binio.AppendInt32(nil, 0, 0, int32(len(s.Table)), 0), s.Table...)
	start := len(out)
	for i, in := range s.Code {
		switch {
		case in.Raw:
		case in.Op == OpPushString && strings.HasSuffix(in.Data, "\x00"):
			out = binio.AppendInt32(binary.LittleEndian.AppendUint16(out, in.Op), int32(len(in.Data)))
		case in.Op != OpPushString && in.Data == "":
			out = binio.AppendInt32(binary.LittleEndian.AppendUint16(out, in.Op), in.Operand)
		default:
			return nil, fault.Unsupported("instruction %d: only a string push has data, and that ends in a NUL", i)
		}
		out = append(out, in.Data...)
	}

	if len(out) == start {
		return nil, fault.Unsupported("a Baldr Force script needs at least one instruction")
	}

	binary.LittleEndian.PutUint32(out[headerSize-4:], uint32(len(out)-start))
	out = append(out, s.Extra...)
	return out, binio.CheckScriptSize(int64(len(out)))
}
