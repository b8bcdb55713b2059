package danganronpa

import (
	"slices"

	"github.com/vnkit/vnkit/format/lin"
	"github.com/vnkit/vnkit/internal/engine"
)

// breaks counts the line breaks of a string and of its translation.
type breaks struct{ before, after int }

// followBreaks adds or removes a wait-frame for each line break that a string
// gained or lost.
func followBreaks(code []lin.Instruction, changed map[int]breaks, profile *engine.Profile) []lin.Instruction {
	out := make([]lin.Instruction, 0, len(code))
	for i := 0; i < len(code); {
		show := code[i]
		out, i = append(out, show), i+1
		if show.Op != lin.OpShow || changed[shownString(show)] == (breaks{}) {
			continue
		}

		end := textEnd(code, i-1, profile)
		out, i = append(out, adjustFrames(slices.Clone(code[i:end]), changed[shownString(show)], profile)...), end
	}
	return out
}

// textEnd returns where the code that belongs to the string shown at code[at] ends.
func textEnd(code []lin.Instruction, at int, profile *engine.Profile) int {
	end := at + 1
	for end < len(code) && !endsText(code[end], profile) {
		end++
	}
	return end
}

// endsText reports whether what follows can no longer belong to the string before.
func endsText(in lin.Instruction, profile *engine.Profile) bool {
	return in.Op == lin.OpShow || in.Op == lin.OpEnd ||
		slices.ContainsFunc([]string{"wait", "choice", "label", "go_to"}, func(name string) bool { return is(in, profile, name) })
}

// adjustFrames works at the last wait-frame after a string, or right after the
// string if it has none.
func adjustFrames(code []lin.Instruction, n breaks, profile *engine.Profile) []lin.Instruction {
	frame := lin.Instruction{Op: byte(profile.Opcodes["wait_frame"])}
	frames, last := 0, -1
	for i, in := range code {
		if in.Op == frame.Op {
			frames, last = frames+1, i
		}
	}

	if n.after > n.before {
		return slices.Insert(code, last+1, slices.Repeat([]lin.Instruction{frame}, n.after-n.before)...)
	}

	// Mods often have too few frames already; those that a break needs stay.
	keep := max(frames-(n.before-n.after), n.after)
	return slices.DeleteFunc(code, func(in lin.Instruction) bool {
		if in.Op == frame.Op {
			keep--
		}
		return in.Op == frame.Op && keep < 0
	})
}
