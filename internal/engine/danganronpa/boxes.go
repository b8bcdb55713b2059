package danganronpa

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
	"github.com/vnkit/vnkit/internal/engine/danganronpa/linasm"
)

// statementOps holds the opcode that numbers a debate's statements. Outside a
// debate, that of the first game shakes the camera.
var statementOps = map[lin.Game]byte{lin.DR1: 0x2E, lin.DR2: 0x35}

// isStatement reports whether the string shown at code[at] is said in a debate:
// it stands between two statement numbers, and nothing waits for the player.
func isStatement(code []lin.Instruction, at int, profile *engine.Profile) bool {
	start, end := at, textEnd(code, at, profile)
	for start > 0 && !endsText(code[start-1], profile) {
		start--
	}

	op := statementOps[linasm.Numbering(profile)]
	numbers := func(in lin.Instruction) bool { return in.Op == op }
	waits := end < len(code) && is(code[end], profile, "wait")
	return !waits && slices.ContainsFunc(code[start:at], numbers) && slices.ContainsFunc(code[at:end], numbers)
}

// takesBoxes reports whether more boxes can go in where code[at] shows a string.
// A test governs just the one instruction after it.
func takesBoxes(code []lin.Instruction, at int, profile *engine.Profile) bool {
	start := len(withoutOpeningStyles(code[:at], profile))
	tested := start > 0 && is(code[start-1], profile, "then")
	return !tested && !followsChoice(code[:at], profile) && !isStatement(code, at, profile)
}

// withoutOpeningStyles cuts off the styles that open the string shown after code.
func withoutOpeningStyles(code []lin.Instruction, profile *engine.Profile) []lin.Instruction {
	for len(code) > 0 && styleAfter(code[len(code)-1:], 0, profile) != 0 {
		code = code[:len(code)-1]
	}
	return code
}

// styleAfter returns the style that code leaves, if it starts in the given one.
func styleAfter(code []lin.Instruction, style byte, profile *engine.Profile) byte {
	for _, in := range code {
		if is(in, profile, "style") && len(in.Args) == 1 {
			style = in.Args[0]
		}
	}
	return style
}

// A box is one of the strings that a line was split into.
type box struct {
	index int // in the table
	text  string
}

// storeBoxes puts an edit's further boxes at the end of the table, so that no other
// string's index changes.
func storeBoxes(s *lin.Script, r *engine.Reading, edit engine.Edit) []box {
	boxes := []box{{edit.Stored.Index, r.Charset.Decode(edit.Boxes[0])}}
	for _, raw := range edit.Boxes[1:] {
		boxes = append(boxes, box{len(s.Strings), r.Charset.Decode(raw)})
		s.Strings = append(s.Strings, lin.String{Text: raw})
	}
	return boxes
}

// code shows the box, with the styles and wait-frames that its text needs.
func (b box) code(profile *engine.Profile) []lin.Instruction {
	before, after := linasm.Mirror(b.text, byte(profile.Opcodes["style"]), byte(profile.Opcodes["wait_frame"]))
	show := lin.Instruction{Op: lin.OpShow, Args: binary.BigEndian.AppendUint16(nil, uint16(b.index))}
	return slices.Concat(before, []lin.Instruction{show}, after)
}

func named(profile *engine.Profile, name string, args ...byte) lin.Instruction {
	return lin.Instruction{Op: byte(profile.Opcodes[name]), Args: args}
}

// addBoxes shows each split string as its boxes, with a wait for the player between
// them. What came before the string, such as a voice, goes with the first box. What
// came after it goes with the last.
func addBoxes(code []lin.Instruction, split map[int][]box, profile *engine.Profile) []lin.Instruction {
	var out []lin.Instruction
	var style byte // as the original code has it
	for i := 0; i < len(code); {
		in := code[i]
		if in.Op != lin.OpShow || split[shownString(in)] == nil {
			style = styleAfter(code[i:i+1], style, profile)
			out = append(out, in)
			i++
			continue
		}

		out = withoutOpeningStyles(out, profile)
		start := len(out)
		for n, b := range split[shownString(in)] {
			if n > 0 {
				out = append(out, named(profile, "wait"))
			}
			out = append(out, b.code(profile)...)
		}

		end := textEnd(code, i, profile)
		if end < len(code) && code[end].Op == lin.OpShow {
			end = len(withoutOpeningStyles(code[:end], profile))
		}
		after := code[i+1 : end]

		// A style that the old code closed must not stay open, even if no tag opened it.
		left := styleAfter(out[start:], openBefore(code, i, style, profile), profile)
		style = styleAfter(after, style, profile)
		if style == 0 && left != 0 {
			out = append(out, named(profile, "style", 0))
		}

		for _, in := range after {
			if !is(in, profile, "style") && !is(in, profile, "wait_frame") {
				out = append(out, in)
			}
		}
		i = end
	}
	return out
}

// openBefore returns the style in force at code[at], unless the string opens it itself.
func openBefore(code []lin.Instruction, at int, style byte, profile *engine.Profile) byte {
	if len(withoutOpeningStyles(code[:at], profile)) < at {
		return 0
	}
	return style
}

// recount makes the count at the head of the code true. It fails if that count, or
// the index of one of the strings, would not fit in its 16 bits.
func recount(code []lin.Instruction, strings int) error {
	shows := 0
	for _, in := range code {
		if in.Op == lin.OpShow {
			shows++
		}
	}
	if most := max(shows, strings); most > math.MaxUint16 {
		return fmt.Errorf("the script would have %d text boxes, and the limit is %d; split fewer lines", most, math.MaxUint16)
	}

	if code[0].Op == lin.OpCount {
		code[0].Args = binary.LittleEndian.AppendUint16(nil, uint16(shows))
	}
	return nil
}
